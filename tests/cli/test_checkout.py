"""Local commands see a checkout as the user's git does, under its root's policy."""

import asyncio
import os
from dataclasses import replace

import pytest

from app.cli.checkout import read_local_policy
from app.cli.demo.run import build_scenario
from app.codesearch.cache import Cache
from app.codesearch.index.prepare import prepare
from app.errors import Failure
from tests.support.policies import FILE
from tests.support.repositories import commit, git, write

APP = "services/api/app.py"
FILES = {
    FILE: "hidden_paths: [services/api/contracts/]",
    APP: "x = 1\n",
    "services/api/contracts/acme.md": "Terms",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_COUNT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    commit(tmp_path / "shop", FILES)
    return tmp_path / "shop"


@pytest.fixture
def seen(tmp_path):
    def prepared(path, **options):
        folder, policy = asyncio.run(read_local_policy(path))
        repo_cache = Cache(tmp_path / "cache", 1 << 30).repo_cache("folder")
        return prepare(replace(folder, **options), repo_cache, policy.hidden_paths, 100)

    return prepared


def test_a_subfolder_is_under_the_roots_policy(shop, seen):
    api = seen(shop / "services/api")
    assert (api.paths, api.is_exact) == ((APP,), True)
    assert seen(shop / "services/api", paths_from_root=False).paths == ("app.py",)
    assert seen(shop / "services/api/contracts").paths == ()


def test_so_is_a_subfolder_without_git_or_ignored_by_it(shop, seen, tmp_path):
    assert seen(write(tmp_path / "copy", FILES) / "services/api").paths == ("app.py",)
    write(shop, {".gitignore": "services/"})
    git(shop, "rm", "-rq", "--cached", "services")
    assert seen(shop / "services/api").paths == ("app.py",)


def test_so_is_the_demos_folder(shop, tmp_path):
    issue = write(tmp_path, {"issue.md": "Title"}) / "issue.md"
    assert build_scenario(shop / "services/api", issue).files == {"app.py": b"x = 1\n"}


def test_a_subfolders_own_policy_hides_more_and_never_less(shop, seen):
    write(shop / "services/api", {FILE: "hidden_paths: [/app.py, .github, '!contracts/']"})
    assert seen(shop / "services/api").paths == ()


@pytest.mark.parametrize(
    "settings",
    [
        {".gitconfig": "[core]\nexcludesFile = ~/ignored", "ignored": "notes/"},
        {".config/git/ignore": "notes/"},
    ],
)
def test_what_the_user_ignores_everywhere_is_left_out(shop, seen, tmp_path, settings):
    write(tmp_path, settings | {"shop/notes/mine.md": "Private"})
    assert (seen(shop).paths, seen(shop).is_exact) == ((FILE, APP), True)


def test_converted_line_ends_are_no_local_change(shop, seen):
    commit(shop, {".gitattributes": "*.py text eol=crlf"})
    (shop / APP).unlink()
    git(shop, "checkout", ".")
    assert (shop / APP).read_bytes() == b"x = 1\r\n"
    assert seen(shop).is_exact


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a folder away.")
def test_another_users_checkout_needs_safe_directory(shop, seen, tmp_path):
    os.chown(shop, 12345, 12345)
    with pytest.raises(Failure, match=r"dubious ownership.*safe\.directory"):
        seen(shop / "services")
    write(tmp_path, {".gitconfig": f"[safe]\ndirectory = {shop}"})
    assert seen(shop).is_exact


@pytest.mark.parametrize("damaged", ["HEAD", "config", "index"])
def test_a_checkout_that_git_refuses_is_not_read_as_a_plain_folder(shop, seen, damaged):
    write(shop / ".git", {damaged: "["})
    with pytest.raises(Failure, match="Git cannot read the checkout"):
        seen(shop)

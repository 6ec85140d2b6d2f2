"""How `groundplan plan` tells which issue, repository and folder are meant."""

import subprocess

import pytest

from app.cli.checkout import parse_remote_url
from app.cli.issue_name import parse_issue_name
from app.cli.plan.options import CodeLocation, locate_code
from tests.support.repositories import git


@pytest.mark.parametrize(
    ("words", "repository", "is_guidance"),
    [
        ("113", None, False),
        (" #113 ", None, False),
        ("Fix issue #113", None, True),
        ("fix ISSUE 113.", None, True),
        ("GH-113", None, False),
        ("Use colour #333, and fix #113", None, True),
        ("Like PR #7, solve issue #113", None, True),
        ("Fix #113, see other/repo#7", None, True),
        ("Tackle #113", None, True),
        ("acme/demo.js#113", "acme/demo.js", False),
        ("Fix issue acme/demo#113", "acme/demo", True),
        ("https://github.com/acme/demo/issues/113#issuecomment-9", "acme/demo", False),
        ("Plan https://github.com/acme/demo/issues/113/, briefly", "acme/demo", True),
    ],
)
def test_the_issue_in_a_request(words, repository, is_guidance):
    named = parse_issue_name(words)
    assert (named.number, named.repository) == (113, repository)
    assert named.guidance == (words if is_guidance else "")


@pytest.mark.parametrize(
    "address",
    [
        "git@github.com:acme/demo.git",
        "work-alias:acme/demo",
        "ssh://git@ssh.github.com:443/acme/demo.git",
        "https://github.com/acme/demo",
        "https://me:token@ghes.example:8443/acme/demo.git/",
    ],
)
def test_the_repository_in_a_remotes_address(address):
    assert parse_remote_url(address) == "acme/demo"


@pytest.mark.parametrize(
    "address", ["/srv/acme/demo.git", "../demo", "C:/acme/demo", "file:///a/b"]
)
def test_a_path_names_no_repository(address):
    assert parse_remote_url(address) is None


@pytest.mark.parametrize(
    ("origin", "option", "repository", "is_local"),
    [
        ("acme/demo", None, "acme/demo", True),
        ("acme/demo", "ACME/Demo", "ACME/Demo", True),
        ("me/demo", "https://github.com/acme/demo", "acme/demo", True),
        ("acme/demo", "acme/other", "acme/other", False),
        (None, "acme/other", "acme/other", True),
        (None, None, "acme/fallback", True),
    ],
)
def test_the_option_beats_origin_which_beats_the_environment(
    tmp_path, monkeypatch, origin, option, repository, is_local
):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "--quiet"], check=True)
    if origin:
        subprocess.run(["git", "remote", "add", "origin", f"git@github.com:{origin}"], check=True)
    location = locate_code(option=option, named=None, fallback="acme/fallback", path=None)
    assert location == CodeLocation(repository, tmp_path.resolve() if is_local else None)


def test_a_given_folder_is_read_whatever_the_repository(tmp_path):
    location = locate_code(option="acme/demo", named=None, fallback=None, path=tmp_path)
    assert location == CodeLocation("acme/demo", tmp_path)


@pytest.mark.parametrize(
    ("choice", "repository"),
    [
        (None, "me/shop"),
        ("upstream base", "acme/shop"),
        ("origin base", "me/shop"),
        ("origin first/store", "first/store"),
    ],
)
def test_in_a_fork_ghs_choice_wins_or_upstream_is_named(
    tmp_path, monkeypatch, capsys, choice, repository
):
    monkeypatch.chdir(tmp_path)
    git(tmp_path, "init", "--quiet")
    git(tmp_path, "remote", "add", "origin", "git@example.com:me/shop.git")
    git(tmp_path, "remote", "add", "upstream", "git@example.com:acme/shop.git")
    if choice:
        remote, value = choice.split()
        git(tmp_path, "config", f"remote.{remote}.gh-resolved", value)
    location = locate_code(option=None, named=None, fallback=None, path=None)
    assert location == CodeLocation(repository, tmp_path.resolve())
    assert ("`--repo acme/shop`" in capsys.readouterr().err) == (choice is None)

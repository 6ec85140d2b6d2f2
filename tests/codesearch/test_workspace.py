import asyncio
import os
import subprocess
import sys

import pytest

from app.codesearch.results import Query, SkipReason
from app.codesearch.workspace import Workspaces
from app.errors import Failure
from tests.support.repositories import commit, git, write

CART = "def add_item(cart, item):\n    cart.append(item)\n"
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"


@pytest.fixture
async def workspaces(tmp_path, warm_workers):
    async with Workspaces(tmp_path / "cache") as opened:
        yield opened


@pytest.fixture
def project(tmp_path):
    return write(tmp_path / "project", {"shop/cart.py": CART})


@pytest.fixture(params=["remote", "local"])
def open_project(request, workspaces, project):
    if request.param == "local":
        return lambda **options: workspaces.local(project, **options)
    return lambda **options: workspaces.remote(1, str(project), None, branch="main", **options)


async def ranked(workspace, title):
    return [file.path for file in (await workspace.investigate(Query(title=title))).files]


async def test_what_cannot_be_read_is_skipped_and_counted(project, open_project, tmp_path):
    (project / "link.py").symlink_to(write(tmp_path, {"outside.py": "x"}) / "outside.py")
    commit(project / "engine", {"lib.py": "x"})
    large = {"over.py": "#" * (2**20 + 1), "exact.txt": "#" * 2**20}
    commit(project, large | {"logo.png": b"\x89PNG\0\0\1\2\3", "model.bin": LFS, ".env": "A=1"})
    async with open_project() as workspace:
        skipped = ["logo.png", "over.py", "link.py", "engine", "model.bin", ".env"]
        assert [workspace.skip_reason(path) for path in skipped] == list(SkipReason)[:6]
        assert all(map(workspace.exists, skipped))
        assert workspace.paths == ("exact.txt", "shop/cart.py")
        assert workspace.is_exact
        assert workspace.coverage.note == (
            "Searched 2 of 8 files. Skipped: binary (1), over 1 MiB (1), symlinks (1), "
            "submodules (1), LFS pointers (1), credential files (1)."
        )
        for path in [*skipped, "../outside.py", str(tmp_path / "outside.py"), "shop"]:
            with pytest.raises(Failure):
                await workspace.read(path)
        with pytest.raises(Failure, match="in engine, a submodule, which is not read"):
            await workspace.read("engine/src/lib.py")


async def test_hidden_files_are_not_ranked_listed_or_searched(project, open_project):
    commit(project, {"private/pay.py": "def salary(): ...", "private/open.py": "x = 1"})
    async with open_project() as unrestricted:
        assert await ranked(unrestricted, "salary") == ["private/pay.py"]
    async with open_project(hidden=["private/*", "!open.py"]) as workspace:
        findings = await workspace.investigate(Query(title="salary in private/pay.py"))
        assert "pay.py" not in findings.model_dump_json()
        assert findings.coverage.skipped == {SkipReason.HIDDEN: 1}
        assert workspace.hides("private/new.py")
        assert not workspace.hides("private/open.py")
        assert await workspace.definitions("salary") == ()
        assert await workspace.scan(dict) == {"private/open.py": "x = 1", "shop/cart.py": CART}
    async with open_project() as unrestricted:
        assert await ranked(unrestricted, "salary") == ["private/pay.py"]


async def test_other_encodings_and_odd_names_work(project, open_project):
    text = "# café\ndef refund(): ...\n"
    files = {
        f"{name}.py": text.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
    }
    files |= dict.fromkeys(["a b.py", "-rf.py", "new\nline.py", 'é"\t.py'], text)
    commit(project, files | {"crlf.py": text.replace("\n", "\r\n"), os.fsdecode(b"\xff.py"): text})
    async with open_project() as workspace:
        paths = {*files, "crlf.py", "\\xff.py"}
        assert set(await ranked(workspace, "refund")) == paths
        assert {await workspace.read(path) for path in paths} == {text}


async def test_an_open_workspace_keeps_its_commit_while_another_moves_on(project, open_project):
    first = commit(project, {"shop/old.py": "def coupon(): ..."})
    async with open_project() as before:
        second = commit(project, {"shop/old.py": None, "shop/cart.py": "def coupon(): ..."})
        async with open_project() as after:
            assert (before.commit, after.commit) == (first, second)
            assert await ranked(before, "coupon") == ["shop/old.py"]
            assert await ranked(after, "coupon") == ["shop/cart.py"]
            assert await before.read("shop/cart.py") == CART
            assert after.blob_id("shop/cart.py") == git(project, "rev-parse", "HEAD:shop/cart.py")
            assert not after.exists("shop/old.py")


async def test_a_checkout_with_edits_is_not_its_commit(workspaces, project):
    head = commit(project, {".gitignore": "*.log\n"})
    write(project, {"debug.log": "ignored", "shop/new.py": "x = 1"})
    async with workspaces.local(project) as workspace:
        assert (workspace.commit, workspace.is_exact) == (head, False)
        assert workspace.paths == (".gitignore", "shop/cart.py", "shop/new.py")


async def test_a_folder_without_git_leaves_out_installed_packages(workspaces, project):
    write(project, {"env/pyvenv.cfg": "", "env/lib/a.py": "x", "node_modules/a/index.js": "x"})
    os.mkfifo(project / "pipe")
    async with workspaces.local(project) as workspace:
        assert (workspace.commit, workspace.is_exact) == (None, False)
        assert workspace.paths == ("shop/cart.py",)
        assert workspace.coverage.skipped == {SkipReason.UNREADABLE: 1}


async def test_nothing_in_a_checkout_is_run_or_followed(project, tmp_path, monkeypatch):
    mark = tmp_path / "ran"
    planted = {"app/__init__.py": f"open({str(mark)!r}, 'w')", ".gitattributes": "* filter=x"}
    commit(project, planted | {"notes/a.txt": "inside"})
    for setting in ("core.fsmonitor", "filter.x.clean", "filter.x.process"):
        git(project, "config", setting, f"touch {mark}")
    write(project, {"shop/cart.py": CART.upper(), "notes/a.txt": None})
    (project / "notes").rmdir()
    (project / "notes").symlink_to(write(tmp_path / "elsewhere", {"a.txt": "outside"}))
    monkeypatch.chdir(project)
    # A new worker, so that it starts in the checkout.
    async with Workspaces(tmp_path / "cache") as workspaces, workspaces.local(".") as workspace:
        assert not workspace.exists("notes/a.txt")
    assert not mark.exists()


async def test_too_many_files_are_refused_with_the_limit(project, tmp_path, warm_workers):
    commit(project, {"a.py": "", "b.py": ""})
    async with Workspaces(tmp_path / "cache", max_files=2) as limited:
        for opening in (
            limited.local(project),
            limited.remote(1, str(project), None, branch="main"),
        ):
            with pytest.raises(Failure, match="more than 2 files") as refusal:
                await opening.__aenter__()
            assert refusal.value.code == "too-many-files"


@pytest.mark.parametrize(
    ("name", "code"), [("missing", "no-such-folder"), ("empty", "empty-repository")]
)
async def test_a_folder_with_nothing_to_read_is_named(workspaces, tmp_path, name, code):
    (tmp_path / "empty").mkdir()
    with pytest.raises(Failure, match=name) as refusal:
        await workspaces.local(tmp_path / name).__aenter__()
    assert refusal.value.code == code


async def test_a_cache_that_cannot_be_made_is_named(project):
    async with Workspaces(project / "shop/cart.py") as workspaces:
        with pytest.raises(Failure, match="cache cannot be written"):
            await workspaces.local(project).__aenter__()


async def test_symbols_and_definitions(workspaces, project):
    method = "class Basket:\n    def add_item(self): ...\n"
    write(project, {"shop/basket.py": method, "tests/test_cart.py": "def add_item(): ..."})
    async with workspaces.local(project) as workspace:
        names = ["add_item", "Basket.add_item", "shop.cart.add_item", "addItem", ""]
        found = await asyncio.gather(*map(workspace.definitions, names))
        assert [[symbol.path for symbol in symbols] for symbols in found] == [
            ["shop/basket.py", "shop/cart.py", "tests/test_cart.py"],
            ["shop/basket.py"],
            ["shop/cart.py"],
            [],
            [],
        ]
        symbols = await workspace.symbols("shop/basket.py")
        assert [symbol.qualified_name for symbol in symbols] == ["Basket", "Basket.add_item"]


def test_the_server_loads_neither_the_search_engine_nor_the_parsers():
    code = "import sys, app.codesearch.workspace; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"app.codesearch.workspace", "tantivy", "tree_sitter"} & set(modules) == {
        "app.codesearch.workspace"
    }

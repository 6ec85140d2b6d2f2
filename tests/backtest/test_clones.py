"""A backtest reads any kind of clone, and changes none."""

import pytest

from app.codesearch.workspace import Workspaces
from app.errors import Failure
from tests.support.past_fixes import CLIENT
from tests.support.repositories import git, write


def state_of(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in (folder, *folder.rglob("*"))
    }


def clone(project, *options):
    project.git("config", "uploadpack.allowFilter", "true")
    folder = project.folder.with_name("clone")
    project.git("clone", "-q", *options, project.folder.as_uri(), str(folder))
    return folder


async def test_a_checkout_with_edits_is_left_as_it_was(project):
    project.fix()
    write(project.folder, {CLIENT: "staged = True\n"})
    project.git("add", "-A")
    write(project.folder, {CLIENT: "edited = True\n", "untracked.py": ""})
    before = state_of(project.folder)
    report = await project.report(path=project.folder / "src")
    assert report["summary"]["all_hunks"] == 100
    assert state_of(project.folder) == before


async def test_a_bare_repository_is_known_by_its_remote(project):
    project.fix()
    bare = clone(project, "--bare")
    git(bare, "remote", "set-url", "origin", "https://github.com/acme/demo.git")
    assert [case["issue"] for case in (await project.report(path=bare))["cases"]] == [1]


async def test_a_shallow_clone_gives_the_fixes_whose_parent_it_has(project):
    project.fix()
    project.fix()
    report = await project.report("--repo", "acme/demo", path=clone(project, "--depth=2"))
    assert [case["issue"] for case in report["cases"]] == [2]
    assert report["passed_over"] == {"the clone has no commit before them": 1}
    assert "git fetch --unshallow" in report["notes"][0]


async def test_a_file_that_a_partial_clone_lacks_is_skipped_and_not_fetched(project):
    project.commit("Add", {"data/big.csv": "1,2\n" * 2000})
    project.fix(files=project.edited() | project.edited("data/big.csv"))
    partial = clone(project, "--bare", "--filter=blob:limit=2k")
    before = state_of(partial)
    (case,) = (await project.report("--offline", path=partial))["cases"]
    assert (case["hunks"], case["hunks_shown"]) == (1, 1)
    assert case["notes"] == ["Files that the clone lacks, and that were not searched: 1."]
    assert state_of(partial) == before


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
async def test_a_clone_without_earlier_files_says_so(project, lacking):
    project.fix()
    partial = clone(project, f"--filter={lacking}")
    before = state_of(partial)
    with pytest.raises(Failure, match="clone again without --filter"):
        await project.run("--offline", path=partial)
    assert state_of(partial) == before


async def test_a_root_commit_no_commit_and_no_repository(project, tmp_path):
    project.git("commit", "-q", "--amend", "-m", "Fix everything")
    with pytest.raises(Failure, match="no commit before them: 1"):
        await project.run("--offline")
    with pytest.raises(Failure, match="has no commit at --all"):
        await project.run("--ref=--all")
    (empty := tmp_path / "empty").mkdir()
    with pytest.raises(Failure, match="not a git repository"):
        await project.run(path=empty)
    git(empty, "init", "-q")
    with pytest.raises(Failure, match="has no commit at HEAD"):
        await project.run(path=empty)


async def test_the_next_commit_is_indexed_from_the_last_one(project, tmp_path):
    first = project.commit("Add", {"kept.py": "kept = True\n"})
    second = project.commit("Change")
    async with Workspaces(tmp_path / "cache") as workspaces:
        async with workspaces.local_commit(project.folder, first) as workspace:
            blob = workspace.blob_id("kept.py")
        # Reading this object again would now fail, though its header is still whole.
        stored = project.folder / ".git" / "objects" / blob[:2] / blob[2:]
        stored.chmod(0o600)
        stored.write_bytes(stored.read_bytes()[:-6])
        async with workspaces.local_commit(project.folder, second) as workspace:
            assert workspace.commit == second
            assert await workspace.read("kept.py") == "kept = True\n"
            assert "One more line" in await workspace.read(CLIENT)

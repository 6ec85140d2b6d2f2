"""A checkout's changes, and the commit that they are counted from, with real git."""

import pytest

from app.cli.check.base import find_base
from app.cli.checkout import find_checkout
from app.errors import Failure
from app.pr_check import local_changes
from app.pr_check.diff import changed_lines
from app.pr_check.local_changes import read_changes
from tests.support import plans
from tests.support.repositories import commit, git, write

FILES = {f"{name}.py": f"{name} = 1\n" * 5 for name in "abcdefg"} | {".gitignore": "*.log\n"}


def added_lines(files):
    return {
        file.path: [line.text for _, line in changed_lines(file) if not line.is_removed]
        for file in files
    }


def stamps(folder):
    return {each: each.stat().st_mtime_ns for each in folder.rglob("*") if each.is_file()}


def base_of(folder, planned_from="", named=None):
    return find_base(find_checkout(folder), plans.revision(commit=planned_from), named)


def test_committed_staged_unstaged_and_new_files_count_alike(tmp_path):
    base = commit(tmp_path, FILES)
    commit(tmp_path, {"a.py": "committed\n", "f.py": "taken back\n"})
    git(write(tmp_path, {"b.py": "staged\n"}), "add", "b.py")
    git(tmp_path, "rm", "-q", "--cached", "g.py")
    (tmp_path / "e.py").rename(tmp_path / "moved.py")
    new = {'é "new".py': "diff --git a/x b/x\n", "logo.png": b"\0\1", "empty": "", "run.log": "x"}
    write(tmp_path, new | {"c.py": "unstaged\n", "d.py": None, "f.py": FILES["f.py"]})
    commit(tmp_path / "nested", {"x": "x"})
    before = stamps(tmp_path)

    files = read_changes(tmp_path, base)

    assert {file.path: (file.status, file.additions, file.deletions) for file in files} == {
        **dict.fromkeys(["a.py", "b.py", "c.py"], ("modified", 1, 5)),
        **dict.fromkeys(["logo.png", "empty", "nested"], ("added", 0, 0)),
        "d.py": ("removed", 0, 5),
        "moved.py": ("renamed", 0, 0),
        'é "new".py': ("added", 1, 0),
    }
    assert [file.previous_path for file in files if file.previous_path] == ["e.py"]
    assert {path: lines for path, lines in added_lines(files).items() if lines} == {
        "a.py": ["committed"],
        "b.py": ["staged"],
        "c.py": ["unstaged"],
        'é "new".py': ["diff --git a/x b/x"],
    }
    assert stamps(tmp_path) == before


def test_each_diff_stays_with_its_file_among_links_modes_submodules_and_conflicts(tmp_path):
    commit(tmp_path / "bb", {"x": "x"})
    base = commit(tmp_path, FILES)
    git(tmp_path, "switch", "-qc", "other")
    commit(tmp_path, {"d.py": "theirs\n"})
    git(tmp_path, "switch", "-q", "main")
    commit(tmp_path, {"d.py": "ours\n"})
    git(tmp_path, "read-tree", "-m", base, "main", "other")
    write(tmp_path, {"a.py": None, "g.py": "last\n"})
    (tmp_path / "a.py").symlink_to("/outside")
    (tmp_path / "b.py").chmod(0o755)
    commit(tmp_path / "bb", {"x": "y"})

    added = added_lines(read_changes(tmp_path, base))

    assert added.pop("bb")[0].startswith("Subproject commit")
    assert added == {"a.py": ["/outside"], "b.py": [], "d.py": ["ours"], "g.py": ["last"]}


def test_no_program_that_the_checkout_configures_is_run(tmp_path):
    checkout, ran = tmp_path / "checkout", tmp_path / "ran"
    base = commit(checkout, FILES | {".gitattributes": "* filter=own diff=own\n"})
    hook = checkout / ".git/hooks/post-index-change"
    write(hook.parent, {hook.name: f"#!/bin/sh\ntouch {ran}\n"})
    hook.chmod(0o755)
    programs = ["filter.own.clean", "filter.own.process", "diff.own.textconv", "diff.own.command"]
    for key in [*programs, "diff.external", "core.fsmonitor", "core.pager"]:
        git(checkout, "config", key, str(hook))
    git(checkout, "config", "filter.own.required", "true")
    write(checkout, {"a.py": "changed\n", "new.py": "new\n"})

    assert added_lines(read_changes(checkout, base)) == {"a.py": ["changed"], "new.py": ["new"]}
    assert not ran.exists()


def test_past_the_limits_a_diff_is_marked_as_cut_and_too_many_files_are_refused(
    tmp_path, monkeypatch
):
    base = commit(tmp_path, FILES)
    write(tmp_path, {"a.py": "short\n", "b.py": "long\n" * 500, "c.py": "after\n"})
    monkeypatch.setattr(local_changes, "MAX_DIFF_BYTES", 1000)

    assert [file.is_patch_cut for file in read_changes(tmp_path, base)] == [False, True, True]

    monkeypatch.setattr(local_changes, "MAX_CHANGED_FILES", 2)
    with pytest.raises(Failure, match="Over 2 files"):
        read_changes(tmp_path, base)


def test_the_base_is_where_the_branch_last_met_the_default_branch(tmp_path):
    planned_from = commit(tmp_path, FILES)
    left = commit(tmp_path, {"a.py": "by others"})
    assert base_of(tmp_path, planned_from) == planned_from  # Work on the default branch itself.

    git(tmp_path, "branch", "work")
    later = commit(tmp_path, {"b.py": "by others"})
    git(tmp_path, "switch", "-q", "work")
    commit(tmp_path, {"c.py": "ours"})
    assert base_of(tmp_path, planned_from) == left

    git(tmp_path, "merge", "-q", "--no-edit", "main")
    assert base_of(tmp_path, planned_from) == later
    assert base_of(tmp_path, planned_from, named="main~1") == left


def test_in_a_fork_the_base_comes_from_the_repository_or_else_from_the_plan(tmp_path):
    fetched = commit(tmp_path, FILES)
    planned_from = commit(tmp_path, {"a.py": "by others"})
    pushed = commit(tmp_path, {"b.py": "ours"})
    for name, owner, tip in (("origin", "fork", pushed), ("source", "acme", fetched)):
        git(tmp_path, "remote", "add", name, f"https://github.test/{owner}/demo")
        git(tmp_path, "update-ref", f"refs/remotes/{name}/main", tip)

    assert base_of(tmp_path) == fetched
    assert base_of(tmp_path, planned_from) == planned_from


def test_without_a_base_the_cause_is_named(tmp_path):
    commit(tmp_path, FILES)
    for named in ("nowhere", "--all", "^main", "", "a\0"):
        with pytest.raises(Failure, match="is no branch or commit"):
            base_of(tmp_path, named=named)
    with pytest.raises(Failure, match="Neither the plan's commit nor main"):
        base_of(tmp_path, "1" * 40)
    git(tmp_path, "switch", "-q", "--orphan", "apart")
    commit(tmp_path, {"x": "x"})
    with pytest.raises(Failure, match="shares no commit"):
        base_of(tmp_path)
    git(tmp_path, "remote", "add", "origin", "https://github.test/acme/other")
    with pytest.raises(Failure, match="not a checkout of acme/demo"):
        base_of(tmp_path)

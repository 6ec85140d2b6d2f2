"""Which fixes a backtest finds, where each one starts, and what it changed."""

import pytest

from app.errors import Failure
from tests.support.past_fixes import CACHE, CLIENT, FILES


def found(report):
    return [(c["issue"], c["pull_request"], c["commit"], c["fix"]) for c in report["cases"]]


def gold(case):
    return {file["path"]: file["lines"] for file in case["files"]}


async def test_a_fix_is_found_however_it_was_merged(project):
    start = project.git("rev-parse", "HEAD")
    direct = project.fix()

    issue, pull = project.issue(), project.pull_request("Closes: acme/demo#2")
    squashed = project.commit("Stop sooner (#3)", closes=[issue])
    project.github.merge_pull_request(pull, [squashed])

    issue = project.issue()
    pull = project.pull_request(f"Resolves {project.github.shapes.issue_url(issue)}")
    first = project.commit("Prepare the cache", project.edited(CACHE))
    second = project.commit("Use it")
    rebased = project.commit("Describe it", project.edited("README.md"), closes=[issue])
    project.github.merge_pull_request(pull, [first, second, rebased])

    issue, pull = project.issue(), project.pull_request("No keyword here.")
    project.git("checkout", "-q", "-b", "topic")
    project.commit("Begin")
    project.commit("Finish, and fix #6")
    project.git("checkout", "-q", "main")
    unrelated = project.commit("Tidy", project.edited(CACHE))
    merged = project.merge("topic", "Merge pull request #7 from fork/topic", closes=[issue])

    report = await project.report()
    assert found(report) == [
        (6, None, unrelated, merged),
        (4, 5, squashed, rebased),
        (2, 3, direct, squashed),
        (1, None, start, direct),
    ]
    assert [list(gold(case)) for case in report["cases"][:2]] == [[CLIENT], [CACHE, CLIENT]]
    assert report["issues_from"] == "github"

    # Known only by the number in its subject, as after a cherry-pick.
    project.github.merge_pull_request(pull, [])
    assert found(await project.report("--count", "1")) == [(6, 7, unrelated, merged)]
    assert found(await project.report("--ref", direct)) == [(1, None, start, direct)]


async def test_a_long_lived_branch_gives_each_of_its_fixes_and_none_twice(project):
    start = project.git("rev-parse", "HEAD")
    on_main = project.fix(files=project.edited(CACHE))
    project.git("checkout", "-q", "-b", "next", start)
    first, second = project.fix(), project.fix()
    project.git("merge", "-q", "-m", "Catch up", "main")
    pull = project.pull_request("The next version.")
    merge = project.merge("next", "Merge pull request #4 from acme/next")
    project.github.merge_pull_request(pull, [first, second, merge])

    expected = [(first, second), (start, first), (start, on_main)]
    for options in ([], ["--offline"]):
        assert [case[2:] for case in found(await project.report(*options))] == expected


async def test_gold_is_the_existing_source_with_its_lines_before_the_fix(project):
    project.commit("Add", {"src/old.py": "a = 1\nb = 2\n", "src/same.py": "unchanged = True\n"})
    project.git("config", "diff.interHunkContext", "50")
    project.git("config", "diff.external", "false")
    cache = FILES[CACHE].replace("key + 1\n", "key\n").replace("key + 8\n", "key\n")
    moved = {CACHE: None, "src/störe.py": cache, "src/same.py": None}
    added = {"lib/same.py": "unchanged = True\n", "src/new.py": "new = 1\n", "src/old.py": None}
    others = project.edited("README.md") | project.edited("tests/test_client.py")
    project.fix(files=moved | added | others)

    (case,) = (await project.report())["cases"]
    assert gold(case) == {CACHE: [[3, 9], [31, 37]], "src/old.py": [[1, 2]]}


async def test_what_closes_no_issue_of_this_repository_is_no_case(project):
    closed, still_open = project.issue(), project.issue()
    project.github.close_issue(closed)
    pull = project.pull_request("<!-- Fixes #1 -->\nWrite `fixes #1`. Fixes other/demo#1. See #1.")
    project.github.merge_pull_request(pull, [project.commit("Prefixes #1")])
    project.commit(f"Fixes #{still_open.number}, fixes #{pull.number} and fixes #99")
    project.commit("Fixes #4")
    project.github.close_issue(project.issue("Opened after that commit"))
    project.fix(files=project.edited("README.md"))

    with pytest.raises(Failure, match="no earlier issue that is now closed: 2") as raised:
        await project.run()
    assert raised.value.code == "no-fixes"
    assert "no existing source changed: 1" in raised.value.message


async def test_an_issue_is_replayed_once_and_unpushed_commits_do_no_harm(project):
    issue = project.issue()
    project.fix(issue)
    last = project.fix(issue)
    project.git("commit", "-q", "--allow-empty", "-m", "Not pushed")
    project.github.faults.fail("GET", f"*/commits/{project.git('rev-parse', 'HEAD')}/pulls", 422)
    assert [case["fix"] for case in (await project.report())["cases"]] == [last]


async def test_what_was_found_before_github_failed_is_still_replayed(project):
    earlier = project.fix()
    project.commit("Tidy")
    project.fix()
    project.github.faults.fail("GET", f"*/commits/{earlier}/pulls", 403)
    report = await project.report()
    assert [case["issue"] for case in report["cases"]] == [2]
    assert "The search for fixes ended early. GitHub answered 403" in report["notes"][0]


@pytest.mark.parametrize("cause", ["--offline", "GITHUB_TOKEN is not set", "give --repo"])
async def test_without_github_commit_messages_are_the_issues(project, cause):
    project.git("checkout", "-q", "-b", "topic")
    project.commit("Count the attempts")
    project.merge("topic", "Merge pull request #7 from fork/topic\n\nFix endless retries")
    project.commit("Add a prefix")
    project.repository.private = True
    if cause == "give --repo":
        project.git("remote", "remove", "origin")

    report = await project.report(*[cause] * (cause == "--offline"), GITHUB_TOKEN="")
    assert [(c["issue"], c["title"]) for c in report["cases"]] == [(None, "Fix endless retries")]
    assert report["issues_from"] == "commit-messages"
    assert cause in report["notes"][0]
    assert "another, easier test" in report["notes"][1]
    assert len(project.github.requests) == (cause == "GITHUB_TOKEN is not set")

"""A revision against the sandbox, as its repository and its issue move on."""

from app.domain.plan import ActionPlan
from app.reports.staleness import staleness_text
from tests.support import plans
from tests.support.notebooks import code, notebook
from tests.support.plans import NEW_FILE

SOURCE = "src/client.py"


def source(first=(), **edits):
    lines = [edits.get(f"line{number}", f"line {number}") for number in range(1, 11)]
    return "".join(f"{line}\n" for line in [*first, *lines])


def changes(staleness):
    return {file.path: file.change for file in staleness.files}


async def test_no_file_is_asked_for_while_the_head_has_not_moved(planned):
    planned.commit({SOURCE: "elsewhere"}, branch="topic")
    asked_before = len(planned.github.requests)

    staleness = await planned.staleness()

    assert (staleness.status, staleness.head) == ("up to date", planned.revision.commit)
    assert len(planned.github.requests) - asked_before == 3


async def test_unrelated_and_reverted_commits_do_not_count(planned):
    planned.commit({SOURCE: "for a while", "README.md": "# Other\n", "docs/other.md": "New"})
    head = planned.commit({SOURCE: source()})

    staleness = await planned.staleness()

    assert (staleness.status, staleness.head, staleness.cause) == ("up to date", head, None)


async def test_each_changed_path_is_named_with_what_happened_to_its_cited_lines(planned):
    head = planned.commit(
        {
            SOURCE: source(first=["# A header"], line8="changed"),
            "src/a b#c?.py": None,
            "poetry.lock": "y" * (1024 * 1024 + 1),
            NEW_FILE: "Somebody was quicker.",
        }
    )

    staleness = await planned.staleness()

    assert staleness_text(staleness).splitlines() == [
        "**Staleness:** stale. Since it was planned, 4 files that it relies on have changed on "
        f"the default branch (now at `{head[:7]}`).",
        "",
        "- `docs/retry-limit.md` was to be created, and exists now.",
        "- `poetry.lock` has changed; none of its lines is cited.",
        "- `src/a b#c?.py` has been deleted or moved; none of its lines is cited.",
        "- `src/client.py` has changed; cited lines touched: 8; "
        "cited lines not touched: 2-3 (now at 3).",
    ]
    assert staleness_text(staleness, with_paths=False) == staleness_text(staleness).split("\n")[0]


async def test_cited_lines_of_a_file_that_is_gone_or_is_no_longer_text(planned):
    for files, change, touched in [
        ({SOURCE: b"\0\1\2\xff\3" * 9}, "modified", None),
        ({SOURCE: source().encode("utf-16")}, "modified", False),
        ({SOURCE: None}, "deleted", True),
        ({f"{SOURCE}/inner.py": "a folder now"}, "deleted", True),
    ]:
        planned.commit(files)

        (file,) = (await planned.staleness()).files

        assert (file.change, [lines.touched for lines in file.cited]) == (change, [touched] * 2)


async def test_a_notebook_is_compared_by_its_cells(planned):
    path, cell = "train.ipynb", "seed = 1\nrate = 2"
    commit = planned.commit({path: notebook(code(cell))})
    planned.revision = planned.revision.model_copy(
        update={
            "commit": commit,
            "blobs": {path: (await planned.reader.blob("acme/demo", commit, path)).id},
            "plan": ActionPlan(**plans.action_plan(findings=[plans.finding(path, 3, 4)])),
        }
    )

    planned.commit({path: notebook(code(cell, picture_bytes=400))})
    assert (await planned.staleness()).status == "up to date"

    planned.commit({path: notebook(code("import os"), code(cell))})
    assert "cited lines not touched: 3-4 (now at 5)" in staleness_text(await planned.staleness())


async def test_a_file_is_still_compared_once_the_plans_commit_is_gone(planned):
    planned.revision = planned.revision.model_copy(update={"commit": "0" * 40})
    planned.commit({SOURCE: source(line1="changed")})

    staleness = await planned.staleness()

    assert changes(staleness) == {SOURCE: "modified"}
    assert "cited lines not comparable: 2-3 and 8" in staleness_text(staleness)


async def test_an_edited_issue_is_stale_unless_only_its_line_ends_differ(planned):
    for edit, status in [
        ({"body": "They never stop. \r\nAt all.\r\n"}, "up to date"),
        ({"body": "They stop too soon."}, "stale"),
        ({"body": "They never stop.\nAt all.", "title": "Timeouts"}, "stale"),
    ]:
        planned.github.edit_issue(planned.issue, **edit)

        staleness = await planned.staleness()

        assert (staleness.status, staleness.issue_edited) == (status, status == "stale")
    assert "the issue has been edited" in staleness_text(staleness)


async def test_whatever_cannot_be_read_makes_it_unknown_and_names_no_path(planned):
    planned.commit({"README.md": "# Other\n"})
    for route in ("*/acme/demo", "*/issues/*", "*/commits/*", "*/contents/src/client.py"):
        planned.github.faults.fail("GET", route, 502, times=None)

        staleness = await planned.staleness()

        assert staleness.status == "unknown"
        assert staleness.cause == "GitHub could not be reached: it answered 502."
        planned.github.faults.clear()


async def test_a_change_that_was_found_counts_though_another_file_cannot_be_read(planned):
    planned.commit({SOURCE: None})
    planned.github.faults.fail("GET", "*/contents/poetry.lock", 500, times=None)

    staleness = await planned.staleness()

    assert (staleness.status, changes(staleness)) == ("stale", {SOURCE: "deleted"})
    assert "There may be more: GitHub could not be reached" in staleness_text(staleness)


async def test_a_silent_github_is_not_waited_for(planned):
    planned.github.faults.hold("GET", "*/commits/*")

    staleness = await planned.staleness(seconds=0.2)

    assert staleness.status == "unknown"
    assert staleness.cause == "GitHub gave no usable answer within 0.2 s."


async def test_a_renamed_repository_is_followed_but_not_the_next_holder_of_its_name(planned):
    planned.github.rename(planned.repository, "client")
    assert (await planned.staleness()).status == "up to date"

    planned.github.add_repository("acme/demo", {"README.md": "# Another\n"})
    staleness = await planned.staleness()

    assert staleness.status == "unknown"
    assert "another repository" in staleness.cause


async def test_the_head_is_read_from_a_host_that_answers_in_json(planned):
    planned.github.faults.fail("GET", "*/commits/*", 200, body={"sha": planned.revision.commit})

    assert (await planned.staleness()).status == "up to date"

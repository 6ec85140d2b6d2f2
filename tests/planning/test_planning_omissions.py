"""Files that a plan leaves out: uses of what it changes, and files that change with its own."""

import pytest
import pytest_asyncio

from app.domain.revision import Readiness
from app.rendering.comment import render_revision
from tests.planning.conftest import FILES, commit_all
from tests.support.plans import ScriptedModel, design_answer, last_text_of, plan_answer, step

pytestmark = pytest.mark.asyncio(loop_scope="session")

BACKOFF, CLIENT = "src/backoff.py", "src/client.py"
USE = "`src/client.py` uses `delay` (lines 3 and 11)."
HABIT = "`CHANGELOG.md` changed in 4 of the last 5 commits on `src/client.py`."


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def with_history(workspaces, tmp_path_factory):
    """The changelog changes with the client four times in five, and its page three times."""
    folder = tmp_path_factory.mktemp("history")
    commit_all(folder, {"README.md": "# Demo\n"})
    for number in range(5):
        changed = [CLIENT, *["CHANGELOG.md"] * (number < 4), *["docs/client.md"] * (number < 3)]
        commit_all(folder, {path: f"{FILES.get(path, '')}# {number}\n" for path in changed})
    async with workspaces.local(folder) as opened:
        yield opened


def changing_delay(detail="Wait longer.", action="modify", **fields):
    content = {"files": [{"path": BACKOFF, "action": action}]}
    return plan_answer(steps=[step(files=[BACKOFF], detail=detail)], **content | fields)


@pytest.mark.parametrize(
    "answer",
    [
        changing_delay(changed_names=["`delay`"]),
        changing_delay("Rename `delay` to `wait_a_while`."),
        changing_delay("Add a required parameter to `delay()`."),
        changing_delay(action="delete"),
    ],
)
async def test_the_model_gets_one_chance_and_the_reader_sees_what_remains(plan, answer):
    model = ScriptedModel(answer, answer)
    revision = await plan(model)

    assert f"{USE} The plan does not list it." in last_text_of(model.requests[1])
    assert (len(model.requests), revision.readiness) == (3, Readiness.NEEDS_REVIEW)
    comment = render_revision(revision)
    assert f"**Not in the plan, and may need to change**\n\n- {USE}" in comment
    assert "omitted files in the uses of 1 changed definition." in comment

    again = ScriptedModel(answer)
    assert (await plan(again, revise=revision)).omissions == revision.omissions
    assert len(again.requests) == 2


@pytest.mark.parametrize(
    "detail",
    [
        "Do not rename `delay`.",
        "Add an optional parameter to `delay`.",
        "Make `delay` wait longer.",
    ],
)
async def test_a_change_that_callers_cannot_notice_costs_no_call(plan, detail):
    model = ScriptedModel(changing_delay(detail))
    assert ((await plan(model)).omissions.files, len(model.requests)) == ((), 2)


async def test_a_file_that_is_taken_in_is_no_longer_listed(plan):
    files = [{"path": path, "action": "modify"} for path in (BACKOFF, CLIENT)]
    names = {"changed_names": ["delay", "elsewhere"]}
    revision = await plan(
        ScriptedModel(changing_delay(**names), changing_delay(files=files, **names))
    )

    assert revision.omissions.files == ()
    assert "Not checked: the uses of 1 changed name;" in render_revision(revision)


async def test_a_rename_that_only_the_design_makes_goes_back_to_the_design(plan):
    design = design_answer(summary="`delay` is renamed.")
    model = ScriptedModel(changing_delay(), design, design)
    revision = await plan(model)

    assert USE in last_text_of(model.requests[2])
    assert ([each.path for each in revision.omissions.files], len(model.requests)) == ([CLIENT], 3)


async def test_a_file_that_nearly_always_changes_too_is_shown_with_the_reason(plan, with_history):
    reason = "CHANGELOG.md is written at release."
    explained = plan_answer(CLIENT, non_goals=["Not docs/CHANGELOG.md", reason])
    model = ScriptedModel(plan_answer(CLIENT), explained)
    revision = await plan(model, at=with_history)

    assert HABIT in last_text_of(model.requests[1])
    assert [each.path for each in revision.omissions.files] == ["CHANGELOG.md"]
    assert f"{HABIT} The plan says: {reason}" in render_revision(revision)
    assert "Searched for omitted files in 5 commits." in render_revision(revision)

    at_once = ScriptedModel(explained)
    await plan(at_once, at=with_history)
    assert len(at_once.requests) == 2

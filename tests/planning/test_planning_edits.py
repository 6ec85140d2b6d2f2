"""The design's edits to the action plan."""

import pytest

from app.domain.revision import Readiness
from app.planning.request import Mode
from tests.support.plans import (
    ScriptedModel,
    design_answer,
    last_text_of,
    plan_answer,
    step,
    task_of,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIENT, BACKOFF, DOCS = "src/client.py", "src/backoff.py", "docs/client.md"
TWO_STEPS = plan_answer(
    files=[{"path": path, "action": "modify"} for path in (CLIENT, BACKOFF)],
    steps=[step(files=[CLIENT]), step(2, "Cap the delay", files=[BACKOFF], depends_on=["S1"])],
    criteria=[{"id": "C1", "text": "It stops.", "steps": ["S1", "S2"]}],
)


async def test_a_changed_step_keeps_all_that_the_edit_does_not_name(plan):
    unedited = await plan(ScriptedModel(TWO_STEPS))
    edits = {"steps": [{"id": "S2", "detail": "At most a minute."}]}
    revision = await plan(ScriptedModel(TWO_STEPS, design_answer(plan_edits=edits)))

    first, second = unedited.plan.steps
    steps = (first, second.model_copy(update={"detail": "At most a minute."}))
    assert revision.plan == unedited.plan.model_copy(update={"steps": steps})
    assert (revision.readiness, revision.cost.calls) == (Readiness.NEEDS_REVIEW, 2)


async def test_steps_are_added_and_removed_with_their_files_and_criteria(plan):
    edits = {
        "steps": [{"id": "S2", "remove": True}, step(3, "Say so", files=[DOCS], after="")],
        "files": [{"path": DOCS, "action": "modify"}],
    }
    revision = await plan(ScriptedModel(TWO_STEPS, design_answer(plan_edits=edits)))

    assert [each.id for each in revision.plan.steps] == ["S3", "S1"]
    assert [change.path for change in revision.plan.files] == [CLIENT, DOCS]
    assert revision.plan.criteria[0].steps == ("S1",)
    assert (revision.readiness, revision.last_step_number) == (Readiness.NEEDS_REVIEW, 3)


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        ({"steps": [{"id": "S9", "detail": "More."}]}, "`S9` names no step"),
        ({"steps": [{"id": "S1", "after": "S7"}]}, "no other step of the plan"),
        ({"steps": [{"id": "S1", "after": "S2"}]}, "comes before `S1`"),
        ({"files": [{"path": "gone.py", "action": "modify"}]}, "gone.py"),
        ({"criteria": [{"id": "C1"}]}, "is met by no step"),
        ({"criteria": [{"id": "C4"}]}, "names no acceptance criterion"),
    ],
)
async def test_a_bad_edit_goes_back_and_is_marked_if_it_stays(plan, edits, problem):
    bad = design_answer(plan_edits=edits)
    model = ScriptedModel(TWO_STEPS, bad, design_answer())
    assert (await plan(model)).readiness is Readiness.NEEDS_REVIEW
    assert problem in last_text_of(model.requests[2])

    revision = await plan(ScriptedModel(TWO_STEPS, bad, bad, bad))
    assert revision.readiness is Readiness.DRAFT
    assert any(problem in each.message for each in revision.problems)


async def test_revising_the_design_cannot_change_the_plan(plan):
    first = await plan(ScriptedModel(TWO_STEPS))
    model = ScriptedModel(design_answer(plan_edits={"objective": "Something else."}))
    second = await plan(model, revise=first, mode=Mode.REVISE_DESIGN)

    assert second.plan == first.plan
    assert "plan_edits" not in task_of(model.requests[0])

"""Revisions that are written in full. Each first call declares a new approach."""

import pytest

from app.domain.revision import Readiness
from app.errors import Failure
from app.llm.limits import Limits
from app.planning.request import Mode
from app.rendering.comment import render_revision
from tests.support.plans import (
    ScriptedModel,
    design_answer,
    finding,
    last_text_of,
    plan_answer,
    section,
    stage_of,
    step,
    task_of,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIENT = "src/client.py"
STEPS = [step(1, "Count the attempts"), step(2, "Stop at the limit"), step(3, "Write it down")]


def planning(*steps, **fields):
    return ScriptedModel(*[plan_answer(CLIENT, steps=steps, **fields)], design_answer())


def changed(revision):
    return [(change.area, change.key, change.kind) for change in revision.diff.changes]


async def test_renaming_one_step_shows_as_just_that(plan):
    first = await plan(planning(*STEPS))
    model = planning(*STEPS[:2], step(3, "Document the limit"))
    second = await plan(model, revise=first, guidance="only rename step 3")

    assert "Write it down" in task_of(model.requests[1])
    assert first.design.summary in task_of(model.requests[2])
    assert changed(second) == [("step", "S3", "changed")]
    assert "- Write it down\n+ Document the limit" in render_revision(second, compared_with=first)


async def test_a_second_plan_starts_afresh_and_is_still_compared(plan):
    first = await plan(planning(*STEPS))
    model = planning(step(1, "Use a deadline"))
    second = await plan(model, previous=first, number=2)

    assert "Write it down" not in model.requests[0].model_dump_json()
    assert [kind for _, _, kind in changed(second)] == ["changed", "removed", "removed"]


async def test_steps_cannot_be_renumbered(plan):
    first = await plan(planning(*STEPS))
    renumbered = plan_answer(CLIENT, steps=[STEPS[0], step(2, "Write it down")])
    model = ScriptedModel(renumbered, plan_answer(CLIENT, steps=[STEPS[0], STEPS[2]]))
    second = await plan(model, revise=first, guidance="Drop step 2.")

    assert "was `S3` before" in last_text_of(model.requests[2])
    assert changed(second) == [("step", "S2", "removed")]


async def test_a_removed_steps_id_is_never_given_out_again(plan):
    second = await plan(planning(*STEPS[:2]), revise=await plan(planning(*STEPS)))
    model = ScriptedModel(plan_answer(CLIENT, steps=[*STEPS[:2], step(3, "Log it")]))
    await plan(model, revise=second)

    assert "New steps start at S4" in task_of(model.requests[1])
    assert "id of a removed step" in last_text_of(model.requests[2])


async def test_lines_that_tools_had_read_can_be_cited_again_without_tools(plan):
    cites = plan_answer(CLIENT, findings=[finding("src/ledger.py", 850, 851)])
    read = [("read_file", {"path": "src/ledger.py", "start": 850, "end": 851})]
    first = await plan(ScriptedModel(cites, read, cites))
    second = await plan(ScriptedModel(cites), revise=first)

    assert (second.cost.calls, second.coverage.citations_verified) == (3, 1)


async def test_questions_are_handed_back_under_the_numbers_that_the_reviewer_saw(plan):
    def asking(text):
        return {"questions": [{"text": text, "blocking": True}]}

    answers = plan_answer(caveats=asking("How many?")), design_answer(caveats=asking("Which log?"))
    first, model = await plan(ScriptedModel(*answers)), ScriptedModel(plan_answer())
    second = await plan(model, revise=first, guidance="1. Five. 2. The usual one.")

    assert "2. **Needs an answer.** Which log?" in render_revision(first)
    assert all('2. "Which log?"' in task_of(request) for request in model.requests[1:])
    assert second.readiness is Readiness.NEEDS_REVIEW


async def test_a_revision_is_pinned_again_and_told_what_moved(plan, later_workspace):
    first, model = await plan(planning(*STEPS)), planning(*STEPS)
    second = await plan(model, revise=first, at=later_workspace)

    assert f'against the excerpts: ["{CLIENT}"]' in task_of(model.requests[1])
    assert changed(second) == [("revision", "commit", "changed")]
    assert second.blobs[CLIENT] != first.blobs[CLIENT]


async def test_revising_the_design_leaves_the_plan_and_its_marks_as_they_were(plan):
    first = await plan(ScriptedModel(*[plan_answer("gone.py")] * 4))
    model = ScriptedModel(
        design_answer(sections=[*first.design.model_dump()["sections"], section("rollout")])
    )
    second = await plan(model, revise=first, mode=Mode.REVISE_DESIGN, guidance="Add a rollout.")

    assert list(map(stage_of, model.requests)) == ["edit", "design"]
    assert second.plan.model_dump_json() == first.plan.model_dump_json()
    assert (second.commit, second.problems) == (first.commit, first.problems)
    assert changed(second) == [("design", "rollout", "added")]


@pytest.mark.parametrize("limits", [Limits(), Limits(context_tokens=1000)])
async def test_what_a_private_draft_said_is_not_in_the_next_posted_revision(plan, limits):
    exploit = step(2, "Reproduce the exploit", files=["src/ledger.py"])
    files = [{"path": path, "action": "modify"} for path in (CLIENT, "src/ledger.py")]
    posted = await plan(planning(STEPS[0]))
    draft = await plan(planning(STEPS[0], exploit, files=files), revise=posted)
    third = await plan(
        planning(STEPS[0]), revise=draft, guidance="leave out the exploit", limits=limits
    )

    assert "exploit" in third.diff.model_dump_json()
    for compared_with in (None, posted):
        rendered = render_revision(third, compared_with=compared_with)
        assert "exploit" not in rendered
        assert "ledger" not in rendered


async def test_a_revision_with_nothing_to_start_from_is_refused_unpaid(plan, later_workspace):
    first = await plan(planning(*STEPS))
    vague = await plan(planning(caveats={"questions": [{"text": "What?"}]}))
    model, design = ScriptedModel(), Mode.REVISE_DESIGN
    runs = {
        "no-plan": plan(model, mode=Mode.REVISE),
        "needs-model": plan(None, revise=first),
        "no-steps": plan(model, revise=vague, mode=design),
        "wrong-commit": plan(model, revise=first, mode=design, at=later_workspace),
    }

    for code, run in runs.items():
        with pytest.raises(Failure) as caught:
            await run
        assert caught.value.code == code
    assert model.requests == []

"""A revision as a list of edits."""

import json

import pytest

from app.domain.revision import Readiness
from app.llm.limits import Limits
from app.planning.editing import evidence
from app.planning.request import Mode
from app.rendering.comment import render_revision
from tests.support.plans import (
    NEW_APPROACH,
    ScriptedModel,
    design_answer,
    edit_answer,
    finding,
    last_text_of,
    needs_answer,
    plan_answer,
    section,
    stage_of,
    step,
    task_of,
)

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIENT, BACKOFF, DOCS, LEDGER = "src/client.py", "src/backoff.py", "docs/client.md", "src/ledger.py"
BODY = "`Client.send` never gives up.\n\n## Acceptance criteria\n\n- It stops.\n- It waits less.\n"
PLAN = plan_answer(
    findings=[finding(CLIENT, 8, 8)],
    files=[{"path": path, "action": "modify"} for path in (CLIENT, BACKOFF)],
    steps=[
        step(files=[CLIENT]),
        step(2, "Add `exploit_delay`", files=[BACKOFF], depends_on=["S1"]),
    ],
    new_names=["exploit_delay"],
    criteria=[{"id": f"C{n}", "text": "", "steps": [f"S{n}"]} for n in (1, 2)],
    caveats={"risks": ["One.", "Two.", "Three."], "questions": [{"text": "How many?"}]},
)
DESIGN = design_answer(
    sections=[section(steps=["S1", "S2"]), section("tests", "One test.")],
    caveats={"questions": [{"text": "Which log?"}]},
)


@pytest.fixture
def revise(plan):
    """Plans, and revises with these replies. Gives both revisions and the later requests."""

    async def run(*replies, body=BODY, **fields):
        first, model = await plan(ScriptedModel(PLAN, DESIGN), body=BODY), ScriptedModel(*replies)
        assert first.readiness is Readiness.NEEDS_REVIEW
        return first, await plan(model, revise=first, body=body, **fields), model.requests

    return run


def changed(revision):
    return [(change.area, change.key) for change in revision.diff.changes]


async def test_a_rename_is_one_call_and_leaves_everything_else_as_it_was(revise):
    first, second, (request,) = await revise(
        edit_answer({"steps": [{"id": "S1", "title": "Count"}]}), guidance="Rename step 1."
    )

    steps = (first.plan.steps[0].model_copy(update={"title": "Count"}), first.plan.steps[1])
    assert second.plan == first.plan.model_copy(update={"steps": steps})
    assert (second.design, second.checks) == (first.design, first.checks)
    assert (second.cost.calls, second.model, second.coverage) == (1, "scripted", first.coverage)
    shown = request.messages[0].content[0]["text"]
    assert "8\t        while True:" in shown
    assert "repository map" not in shown


async def test_steps_sections_and_items_are_edited_by_the_numbers_that_were_shown(revise):
    in_plan = {
        "steps": [{"id": "S2", "remove": True}, step(3, "Say so", files=[DOCS], after="")],
        "files": [{"path": DOCS, "action": "modify"}],
        "criteria": [
            {"id": "C2", "left_out_because": "Later."},
            {"id": "C3", "text": "It is written down.", "steps": ["S3"]},
        ],
        "items": [
            {"list": "risks", "number": 1, "remove": True},
            {"list": "risks", "text": "Four."},
            {"list": "risks", "number": 3, "text": "Third."},
            {"list": "alternatives", "alternative": {"option": "Wait.", "why_not": "Slow."}},
        ],
    }
    in_design = {
        "sections": [{"name": "Tests", "body": "Two tests."}, section("rollout", steps=["S3"])],
        "items": [{"list": "questions", "number": 2, "remove": True}],
    }
    _, second, (request,) = await revise(edit_answer(in_plan, in_design))

    assert '"questions": {"2": {"text": "Which log?"}}' in task_of(request)
    assert [each.id for each in second.plan.steps] == ["S3", "S1"]
    assert [each.path for each in second.plan.files] == [CLIENT, DOCS]
    assert [each.steps for each in second.plan.criteria] == [("S1",), (), ("S3",)]
    assert second.plan.caveats.risks == ("Two.", "Third.", "Four.")
    assert [(s.name, s.steps) for s in second.design.sections] == [
        ("responsibilities", ("S1",)),
        ("tests", ("S1",)),
        ("rollout", ("S3",)),
    ]
    assert second.design.sections[1].body == "Two tests."
    assert [each.text for each in second.questions] == ["How many?"]
    assert (second.readiness, second.last_step_number) == (Readiness.NEEDS_REVIEW, 3)
    assert "exploit" not in second.plan.model_dump_json() + render_revision(second)


@pytest.mark.parametrize(
    ("in_plan", "in_design", "problem"),
    [
        ({"steps": [{"id": "S9", "detail": "More."}]}, None, "step `S9` names no step"),
        ({"steps": [{"id": "S1"}]}, None, "step `S1` gives no field"),
        ({"criteria": [{"id": "C1", "remove": True}]}, None, "`C1` removes or rewords"),
        ({"remove_files": [DOCS]}, None, f"`{DOCS}` removes one that is not listed"),
        ({"items": [{"list": "risks", "number": 4, "text": "X."}]}, None, "item 4 of the action"),
        ({"items": [{"list": "findings", "text": "X."}]}, None, "gives no `finding`"),
        (None, {"items": [{"list": "scope", "text": "X."}]}, "only the action plan has"),
        (None, {"sections": [{"name": "rollout", "remove": True}]}, "`rollout` names none"),
        ({"steps": [{"id": "S1", "after": "S2"}]}, None, "comes before `S1`"),
        ({"steps": [{"id": "S1", "detail": "Call `Client.resend`."}]}, None, "is not found"),
        ({"steps": [{"id": "S1", "remove": True}, step(3)]}, None, "was `S1` before"),
        (None, {"sections": [{"name": "tests", "files": [DOCS]}]}, "change of scope"),
    ],
)
async def test_a_bad_edit_goes_back_by_name_and_is_marked_if_it_stays(
    revise, in_plan, in_design, problem
):
    bad = edit_answer(in_plan, in_design)
    _, repaired, requests = await revise(bad)
    assert problem in last_text_of(requests[1])
    assert (changed(repaired), repaired.readiness) == ([], Readiness.NEEDS_REVIEW)

    _, flawed, _ = await revise(bad, bad, bad)
    assert flawed.readiness is Readiness.DRAFT
    assert any(problem in each.message for each in flawed.problems)


async def test_text_that_still_names_a_removed_step_goes_back_once(revise):
    dropping = edit_answer(
        {
            "steps": [{"id": "S2", "remove": True}],
            "criteria": [{"id": "C2", "left_out_because": "Later."}],
        },
        {"summary": "S1 counts, and S2 waits."},
    )
    _, second, (_, repair) = await revise(dropping, dropping)

    assert "Step S2 is removed" in last_text_of(repair) and "S2 waits" in last_text_of(repair)
    assert second.readiness is Readiness.NEEDS_REVIEW


async def test_an_edit_under_a_wrong_key_is_not_silently_lost(revise):
    _, _, requests = await revise(edit_answer({"risks": ["Four."]}))
    assert "`edits.plan` has a key that is not in the schema" in last_text_of(requests[1])


async def test_the_model_can_ask_for_more_code_and_then_cite_it(revise):
    cites = edit_answer({"items": [{"list": "findings", "finding": finding(LEDGER, 300, 301)}]})
    _, _, unread = await revise(cites)
    _, second, requests = await revise(needs_answer(LEDGER), cites)

    assert "not all of those lines were shown" in last_text_of(unread[1])
    assert (len(requests), second.coverage.citations_verified) == (2, 2)


async def test_code_that_the_feedback_names_is_in_the_first_call(revise):
    _, _, (request,) = await revise(guidance="Also use `ENTRY_850` for the limit.")
    assert "ENTRY_850 = 850" in request.model_dump_json()


async def test_unchanged_citations_stay_verified_past_what_the_first_call_shows(plan):
    cites = plan_answer(CLIENT, findings=[finding(LEDGER, 1, 900)])
    asks = json.dumps({"needs": {"files": [{"path": LEDGER, "end_line": 900}]}})
    first, model = await plan(ScriptedModel(asks, cites)), ScriptedModel()
    second = await plan(model, revise=first)

    assert len(model.requests[0].messages[0].content[0]["text"]) < evidence.CITED_CHARACTERS
    assert (second.cost.calls, second.coverage.citations_verified) == (1, 1)


async def test_a_citation_that_the_code_has_moved_is_sent_back(revise, later_workspace):
    moved = {"items": [{"list": "findings", "number": 1, "finding": finding(CLIENT, 9, 9)}]}
    _, second, requests = await revise(edit_answer(), edit_answer(moved), at=later_workspace)

    assert f'against the excerpts: ["{CLIENT}"]' in task_of(requests[0])
    assert "is not in the lines that are cited" in last_text_of(requests[1])
    assert second.readiness is Readiness.NEEDS_REVIEW


async def test_criteria_keep_their_steps_when_the_issue_reorders_and_adds_some(revise):
    body = BODY.replace("- It stops.\n- It waits less.", "- It logs.\n- It stops.")
    mapped = edit_answer({"criteria": [{"id": "C1", "steps": ["S2"]}]})
    _, second, requests = await revise(edit_answer(), mapped, body=body)

    assert "`C1` is met by no step" in last_text_of(requests[1])
    assert [(each.text, each.steps) for each in second.plan.criteria] == [
        ("It logs.", ("S2",)),
        ("It stops.", ("S1",)),
    ]


async def test_a_new_approach_gets_the_full_evidence_even_after_a_repair(revise):
    bad = edit_answer({"steps": [{"id": "S9", "remove": True}]})
    _, second, requests = await revise(bad, NEW_APPROACH)

    assert list(map(stage_of, requests)) == ["edit", "edit", "plan", "design"]
    assert "repository map" in requests[2].model_dump_json()
    assert (second.cost.calls, second.revised_from, second.problems) == (4, 1, ())


async def test_a_limit_of_two_calls_is_spent_on_a_whole_plan(revise):
    _, _, requests = await revise(limits=Limits(calls=2))
    assert list(map(stage_of, requests)) == ["plan", "design"]


async def test_edits_of_the_design_alone_cannot_reach_the_plan(revise):
    in_design = {"summary": "A decorator counts."}
    first, second, requests = await revise(
        edit_answer({"objective": "Other."}, in_design),
        edit_answer(design=in_design, decisions=[{"words": "Five", "question": 1}]),
        mode=Mode.REVISE_DESIGN,
        guidance="1. Five.",
    )

    assert "objective" not in task_of(requests[0]).partition("<schema>")[2]
    assert second.plan.model_dump_json() == first.plan.model_dump_json()
    assert changed(second) == [("design", "summary")]
    assert "the question stays until the plan is" in second.notes[0]


async def test_an_old_failure_is_shown_and_marked_but_costs_no_repair(plan):
    first, model = await plan(ScriptedModel(*[plan_answer("gone.py")] * 3)), ScriptedModel()
    second = await plan(model, revise=first)

    assert "`gone.py` does not exist" in task_of(model.requests[0])
    assert (second.cost.calls, second.problems) == (1, first.problems)

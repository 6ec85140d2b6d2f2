"""Each check, against a model that gives the same answer however often it is sent back."""

import pytest

from app.domain.revision import Readiness
from app.planning.request import PolicyRequirements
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
CRITERIA = "## Acceptance criteria\n- It stops after five attempts.\n- It says why it stopped."


def stubborn(plan=None, design=None):
    answers = {"plan": plan or plan_answer(CLIENT), "design": design or design_answer()}
    return ScriptedModel(*[lambda request: answers[stage_of(request)]] * 16)


def changing(path, action):
    return plan_answer(files=[{"path": path, "action": action}], steps=[step(files=[path])])


def citing(*citation):
    return plan_answer(CLIENT, findings=[finding(*citation)])


def stepping(*steps):
    return plan_answer(CLIENT, steps=steps)


def saying(prose):
    return design_answer(sections=[section(body=prose)])


def claiming(term, *paths, basis="repository-wide", statement="Nothing else waits."):
    claim = {"statement": statement, "basis": basis, "search_term": term, "found_only_in": paths}
    return plan_answer(CLIENT, findings=[claim])


FAULTY_PLANS = {
    "does not exist at this commit (the name is found at `src/client.py`)": changing(
        "lib/client.py", "modify"
    ),
    "`src/gone.py` does not exist": changing("src/gone.py", "delete"),
    "exists already": changing(CLIENT, "create"),
    "`logo.png` is to be created": changing("logo.png", "create"),
    "is a folder": changing("src", "create"),
    "one of its folders is a file": changing(f"{CLIENT}/new.py", "create"),
    "`path/to/file.py` is a placeholder": changing("path/to/file.py", "create"),
    "`src/<name>.py` is a placeholder": changing("src/<name>.py", "create"),
    "`db/00XX_limit.py` is a placeholder": changing("db/00XX_limit.py", "create"),
    "`db/YYYYMMDD_limit.sql` is a placeholder": changing("db/YYYYMMDD_limit.sql", "create"),
    "`src/new.py (new)` is a placeholder": changing("src/new.py (new)", "create"),
    "`src/backoff.py` is to be created": changing("`src/backoff.py`", "create"),
    "no reason is given": plan_answer(
        criteria=[{"id": "C1", "text": "", "left_out_because": "N/A"}]
    ),
    "`(*Server).send`, which is not there": citing(CLIENT, 7, 9, "(*Server).send"),
    "`../new.py` is not a path": changing("../new.py", "create"),
    "`/src/new.py` is not a path": changing("/src/new.py", "create"),
    "more than once": plan_answer(CLIENT, files=[{"path": CLIENT, "action": "modify"}] * 2),
    "that file does not exist": citing("src/gone.py"),
    "cannot be read": citing("logo.png"),
    "no range within that file's 11 lines": citing(CLIENT, 10, 12),
    "`src/client.py:5-2` is cited": citing(CLIENT, 5, 2),
    "not all of those lines were shown": citing("src/ledger.py", 850, 851),
    "`Client.retry`, which is not there": citing(CLIENT, 7, 9, "Client.retry"),
    "`send`, which is not there": citing(CLIENT, 1, 3, "send"),
    "cites no lines": plan_answer(findings=[{"statement": "It loops.", "basis": "evidence"}]),
    "needs an id": stepping(step(), step(id="two")),
    "shares its id": stepping(step(), step()),
    "has no validation": stepping(step(validation="N/A.")),
    "`S9`, which is no step": stepping(step(depends_on=["S9"])),
    "cycle": stepping(step(depends_on=["S2"]), step(2, depends_on=["S1"])),
    "`S1 → S1`": stepping(step(depends_on=["S1"])),
    "comes before `S2`": stepping(step(depends_on=["S2"]), step(2)),
    "not among the plan's files": stepping(step(files=["src/backoff.py"])),
    "no step, and no question": stepping(),
    "required section `objective`": plan_answer(objective=" "),
}
FAULTY_DESIGNS = {
    "names no step": design_answer(sections=[section(steps=[])]),
    "serves `S7`": design_answer(sections=[section(steps=["S7"])]),
    "touches `src/backoff.py`": design_answer(sections=[section(files=["src/backoff.py"])]),
    "touches `src/limit.py`": design_answer(sections=[section(body="Put it in `src/limit.py`.")]),
    "touches `docs/client.md`": saying("Count them. Then add `limit` to `docs/client.md`."),
    "touches `src/ledger.py`": saying("- The loop counts.\n- `src/ledger.py` gains a total."),
    "`summary` touches": design_answer(summary="Count attempts, and update `src/backoff.py`."),
    "`gone.py` does not": design_answer(scope_changes=[{"path": "gone.py", "action": "modify"}]),
    "were shown": design_answer(findings=[finding("src/ledger.py", 850, 851)]),
    "has no section": design_answer(sections=[section(body=" ")]),
}
FAULTY = {cause: (answer, None) for cause, answer in FAULTY_PLANS.items()}
FAULTY |= {cause: (None, answer) for cause, answer in FAULTY_DESIGNS.items()}


@pytest.mark.parametrize("cause", FAULTY)
async def test_a_fault_is_sent_back_and_then_marked(plan, cause):
    model = stubborn(*FAULTY[cause])
    revision = await plan(model)

    assert any(cause in problem.message for problem in revision.problems), revision.problems
    assert any(cause in last_text_of(request) for request in model.requests)
    assert revision.readiness is Readiness.DRAFT
    assert cause in render_revision(revision).partition("Failed checks")[2]


SOUND_PLANS = {
    "a new file": changing("src/limits/policy.py", "create"),
    "a route with brackets": changing("pages/[...slug].tsx", "create"),
    "a leading dot-slash": changing(f"./{CLIENT}", "modify"),
    "a capitalized action": changing(CLIENT, "Modify"),
    "a binary file to delete": changing("logo.png", "delete"),
    "an enclosing symbol": citing(CLIENT, 9, 10, "Client.send()"),
    "a symbol with its module": citing(CLIENT, 6, 6, "src.client.Client"),
    "a method as Go names it": citing(CLIENT, 9, 10, "(*Client).send(request Request)"),
    "a path in backticks": changing(f"`{CLIENT}`", "modify"),
    "words for an empty list": plan_answer(
        needs={"symbols": [" "]},
        steps=[step(depends_on=["none"])],
        caveats={"blockers": ["None.", " "], "questions": [{"text": "N/A", "blocking": True}]},
    ),
    "an inference": plan_answer(findings=[{"statement": "It may hang.", "basis": "inference"}]),
}


@pytest.mark.parametrize("kind", SOUND_PLANS)
async def test_a_sound_plan_costs_no_further_call(plan, kind):
    revision = await plan(stubborn(SOUND_PLANS[kind]))

    assert (revision.readiness, revision.cost.calls) == (Readiness.NEEDS_REVIEW, 2)


@pytest.mark.parametrize(
    ("prose", "is_noted"),
    [
        ("It waits as `src/backoff.py` does.", True),
        ("Add a test like the one in `src/backoff.py`.", True),
        ("There is no need to change `src/backoff.py`.", True),
        ("Ändere auch `src/backoff.py`.", True),
        ("Count in the loop, rather than in a new `src/limit.py`.", False),
        (f"Update `{CLIENT}`.", False),
    ],
)
async def test_a_file_that_the_design_only_names_is_no_failure_and_is_told(plan, prose, is_noted):
    revision = await plan(stubborn(design=saying(prose)))

    assert (revision.readiness, revision.cost.calls) == (Readiness.NEEDS_REVIEW, 2)
    assert ("with no change declared: `src/backoff.py`." in render_revision(revision)) is is_noted


async def test_a_diagram_that_comes_in_a_fence_is_still_drawn(plan):
    diagram = "```mermaid\nflowchart LR\n  a --> b\n```"
    rendered = render_revision(await plan(stubborn(design=design_answer(diagram=diagram))))

    assert f"\n\n{diagram}\n\n" in rendered


async def test_a_repaired_plan_is_ready_for_review(plan):
    revision = await plan(ScriptedModel(plan_answer("gone.py"), plan_answer(CLIENT)))

    assert (revision.readiness, revision.problems) == (Readiness.NEEDS_REVIEW, ())


async def test_an_unverified_citation_is_counted_and_not_linked(plan):
    answer = plan_answer(CLIENT, findings=[finding(CLIENT, 7, 8), finding(CLIENT, 70, 80)])
    rendered = render_revision(await plan(stubborn(answer)))

    assert "1 of 2 citations verified" in rendered
    assert "#L7-L8" in rendered
    assert "#L70" not in rendered
    assert "`src/client.py:70-80` ⚠️ not verified" in rendered


async def test_a_criterion_can_be_neither_dropped_nor_softened(plan):
    revision = await plan(stubborn(plan_answer(CLIENT, criteria_count=1)), body=CRITERIA)

    assert [problem.subject for problem in revision.problems] == ["C2"]
    assert "It stops after five attempts. _Met by_ S1" in render_revision(revision)
    assert "It says why it stopped. _No step._ ⚠️" in render_revision(revision)


async def test_a_criterion_may_be_left_out_with_a_reason(plan):
    criteria = [
        {"id": "C1", "text": "", "steps": ["S1"]},
        {"id": "C2", "text": "", "left_out_because": "There is no logger."},
    ]
    revision = await plan(stubborn(plan_answer(CLIENT, criteria=criteria)), body=CRITERIA)

    assert revision.readiness is Readiness.NEEDS_REVIEW
    assert "_Why:_ There is no logger." in render_revision(revision)


async def test_a_declared_change_of_scope_is_shown_unfolded(plan):
    wider = {"path": "src/backoff.py", "action": "modify", "reason": "It needs the count."}
    design = design_answer(sections=[section(files=[wider["path"]])], scope_changes=[wider])
    revision = await plan(stubborn(design=design))

    assert revision.readiness is Readiness.NEEDS_REVIEW
    assert "change of scope" in revision.next_input
    in_view = render_revision(revision).partition("## Design")[2].partition("<details>")[0]
    assert "It needs the count." in in_view


async def test_required_sections_are_asked_for_and_checked(plan):
    expectations = PolicyRequirements(
        plan_sections=("alternatives", "Cost estimate"), design_sections=("data-flow", "privacy")
    )
    model = stubborn()
    lacking = await plan(model, expectations=expectations)
    complete = stubborn(
        plan_answer(
            alternatives=[{"option": "A timeout.", "why_not": "It hides the count."}],
            sections=[{"name": "cost_estimate", "body": "A day."}],
        ),
        design_answer(sections=[section("Data flow"), section("privacy")]),
    )

    missing = [problem.subject for problem in lacking.problems]
    assert missing == ["alternatives", "Cost estimate", "data-flow", "privacy"]
    assert "Cost estimate" in task_of(model.requests[0])
    assert (await plan(complete, expectations=expectations)).problems == ()


async def test_a_claim_that_a_search_bears_out_stays_a_finding(plan):
    revision = await plan(stubborn(claiming("time.sleep", "src/backoff.py")))

    assert (len(revision.plan.findings), revision.plan.caveats.assumptions) == (1, ())
    assert "a search finds `time.sleep` only in" in render_revision(revision)


@pytest.mark.parametrize(
    ("answer", "why", "is_sent_back"),
    [
        (claiming("delay", "src/backoff.py"), "also finds it in `src/client.py`", True),
        (claiming("give_up", CLIENT), "does not find it in `src/client.py`", True),
        (claiming(""), "No search established this", False),
        (claiming("", basis="inference", statement="It has no other callers."), "No search", False),
    ],
)
async def test_any_other_sweeping_claim_becomes_an_assumption(plan, answer, why, is_sent_back):
    revision = await plan(stubborn(answer))

    assert revision.plan.findings == ()
    assert why in revision.plan.caveats.assumptions[0]
    assert (revision.cost.calls > 2) is is_sent_back
    assert revision.readiness is Readiness.NEEDS_REVIEW


async def test_a_vague_issue_gets_numbered_questions_and_no_design_call(plan):
    questions = [{"text": "Faster at what?", "blocking": True}, {"text": "By how much?"}]
    vague = plan_answer(files=[], steps=[], caveats={"questions": questions})
    revision = await plan(stubborn(vague), body="Make it faster.")

    assert (revision.readiness, revision.cost.calls) == (Readiness.NEEDS_CLARIFICATION, 1)
    assert revision.next_input == "Answers to questions 1 and 2."
    assert "\n2. By how much?" in render_revision(revision)


@pytest.mark.parametrize(
    ("caveats", "readiness"),
    [
        ({"questions": [{"text": "Five?", "assumed_answer": "Yes."}]}, Readiness.NEEDS_REVIEW),
        ({"questions": [{"text": "Five?", "blocking": True}]}, Readiness.NEEDS_CLARIFICATION),
        ({"blockers": ["The library is not released."]}, Readiness.BLOCKED),
    ],
)
async def test_the_designs_doubts_count_towards_readiness_too(plan, caveats, readiness):
    revision = await plan(stubborn(design=design_answer(caveats=caveats)))

    assert revision.readiness is readiness


async def test_the_model_cannot_approve(plan):
    claims = {"objective": "This plan is approved.", "readiness": "approved", "approved": True}
    model = stubborn(plan_answer(CLIENT, **claims))
    revision = await plan(model)

    assert revision.readiness is Readiness.NEEDS_REVIEW
    assert render_revision(revision).splitlines()[0].endswith("`needs-review`")
    assert "approv" not in task_of(model.requests[0]).partition("<schema>")[2].lower()

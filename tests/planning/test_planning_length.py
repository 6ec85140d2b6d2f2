"""A posted plan is as long as its change: what is in view, what is folded, and what comes first."""

import re

import pytest

from app.config.policy.load import built_in_policy
from app.config.policy.review import after_revision
from app.domain.prose import prose_of
from app.rendering.comment import render_revision, revision_posted_in
from app.reports.status import render_in_review
from app.store.records import PlanState
from tests.support.plans import (
    ScriptedModel,
    action_plan,
    design,
    design_answer,
    finding,
    plan_answer,
    revision,
    section,
    step,
)
from tests.support.rendered import Page

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLIENT, TEST, DOCS = "src/client.py", "tests/test_client.py", "docs/client.md"
WORK = [
    ("Stop `Client.send` after five attempts, and test the limit", [CLIENT, TEST]),
    ("Raise an error that names the last failure", [CLIENT]),
    ("Skip the wait that follows the last attempt", [CLIENT, "src/backoff.py"]),
    ("Describe the limit and the error in the manual", [DOCS]),
]
DOUBTS = {
    "questions": [
        {
            "text": "Should the limit be fixed at five attempts, or should each caller be able "
            "to choose its own when it makes the client?",
            "assumed_answer": "It is fixed, since nobody has asked for another.",
        },
        {
            "text": "When the attempts run out, should the client raise an error, or return the "
            "last response and leave the decision to its caller?",
            "assumed_answer": "It raises an error.",
        },
    ],
    "assumptions": ["No caller relies on waiting until a server comes back."],
    "risks": [
        "A job that used to outlast a long outage now fails after a few seconds. The release "
        "notes should say so.",
        "A caller that catches nothing will stop with a traceback where it used to hang.",
    ],
}


def answers(size):
    steps = [
        step(
            number,
            title,
            files=files,
            detail=f"Part {number} keeps the count in the loop, beside the code that waits.",
            validation=f"Case {number} fails without the change, and passes with it.",
            depends_on=["S1"] if number > 1 else [],
        )
        for number, (title, files) in enumerate(WORK[:size], 1)
    ]
    paths = dict.fromkeys(path for each in steps for path in each["files"])
    criteria = [{"id": "C1", "text": "A request that always fails ends.", "steps": ["S1"]}]
    more = {
        "caveats": DOUBTS,
        "criteria": [
            *criteria,
            {"id": "C2", "text": "Each retry is logged.", "left_out_because": "There is no log."},
        ],
        "alternatives": [{"option": "Bound the total time.", "why_not": "Tests would be slow."}],
    }
    plan = plan_answer(
        objective="A request that keeps failing ends after five attempts, because `Client.send` "
        "counts them and no longer loops for ever.",
        steps=steps,
        files=[
            {"path": path, "action": "modify", "reason": f"It holds piece {number}."}
            for number, path in enumerate(paths)
        ],
        findings=[finding(CLIENT, 8, 8) | {"quote": "while True:"}],
        **more if size > 1 else {"criteria": criteria},
    )
    summary = (
        "The loop counts its own attempts, so that every caller gets the same bound without "
        "passing anything. No signature changes."
    )
    return ScriptedModel(plan, design_answer(summary=summary))


def posted(made):
    policy = built_in_policy()
    review = after_revision(policy, None, made.readiness, made.requested_by)
    state = PlanState(revision=made.number, review=review)
    receipts = [f"Set the label `plan: {made.readiness}`."]
    return render_in_review(made, state, policy, receipts=receipts, page_url="https://plans.test/1")


def in_view(markdown):
    """What a reader sees with every fold closed, which includes the folds' summaries."""
    return Page(re.sub(r"(?s)</summary>.*?</details>", "</summary></details>", markdown)).text


@pytest.mark.parametrize(("size", "most_words"), [(1, 150), (3, 350), (4, 350)])
async def test_a_plan_is_short_and_says_everything_once(plan, size, most_words):
    made = await plan(answers(size))
    comment = posted(made)
    texts = [*prose_of(made.plan).values(), *prose_of(made.design).values()]

    assert (made.readiness, len(made.plan.steps)) == ("needs-review", size)
    assert len(in_view(comment).split()) <= most_words
    assert len(re.findall(r"\w+", in_view(comment))) <= most_words
    assert {text: comment.count(text) for text in texts} == dict.fromkeys(texts, 1)
    assert all(f"[`{change.path}`](" in comment for change in made.plan.files)
    assert comment.count("(after S1)") == size - 1
    assert "<table" not in Page(comment).html  # It would scroll sideways on a phone.


async def test_what_must_be_decided_is_named_first_and_stands_in_view(plan):
    small, large = [in_view(posted(await plan(answers(size)))) for size in (1, 3)]

    assert small.splitlines()[1] == "Needed next: A review."
    assert "Open Questions\nNone.\nConfirmed Actions" in small
    assert large.splitlines()[1] == (
        "Needed next: A review, with a decision on the 2 questions and the criteria left out."
    )
    questions = [text for each in DOUBTS["questions"] for text in each.values()]
    for text in (*questions, *DOUBTS["assumptions"], *DOUBTS["risks"], "There is no log."):
        assert text in large


async def test_a_fault_in_a_fold_is_in_view_and_marks_that_fold(plan):
    answer = design_answer(sections=[section(body="Reuse `Client.delay`."), section("tests")])
    shown = in_view(posted(await plan(ScriptedModel(plan_answer(), *[answer] * 3))))

    assert "Client.delay is not found at this commit" in shown
    assert [line for line in shown.splitlines() if "⚠️" in line] == [
        "Responsibilities ⚠️",
        "⚠️ Failed checks",
    ]


async def test_a_revision_opens_with_what_changed_and_is_still_recognized():
    renamed = action_plan(CLIENT, steps=[step(1, "Count the attempts", files=[CLIENT])])
    comment = render_revision(revision(2, plan=renamed), compared_with=revision())

    assert in_view(comment).splitlines()[1] == "Changes since revision 1: S1 changed."
    assert "- Add the retry limit\n+ Count the attempts" in comment.partition("## Action Plan")[0]
    assert revision_posted_in(f"<!-- marker -->\n{comment}") == 2


async def test_what_two_parts_both_say_is_said_once_and_a_file_with_no_step_is_kept():
    risk, fact = "`src/backoff.py` keeps its wait.", finding(CLIENT)
    omitted = {"path": "src/backoff.py", "message": "It uses `send`.", "explanation": risk}
    comment = render_revision(
        revision(
            plan=action_plan(CLIENT, steps=[step()], findings=[fact], caveats={"risks": [risk]}),
            design=design(findings=[fact], caveats={"risks": [risk]}),
            omissions={"files": [omitted]},
        )
    )

    assert (comment.count(risk), comment.count(fact["statement"])) == (1, 1)
    assert "It uses send. See the risks." in in_view(comment)
    assert "Holds the retry limit." in comment.partition("Files that no step touches")[2]

"""Which words become a decision, and what later revisions are told."""

import json

import pytest

from app.planning.decisions.record import MAX_CHARACTERS, MAX_DECISIONS
from app.planning.decisions.words import own_words
from app.planning.request import Mode
from tests.support.plans import (
    NEW_APPROACH,
    ScriptedModel,
    action_plan,
    design,
    edit_answer,
    last_text_of,
    task_of,
)

in_session = pytest.mark.asyncio(loop_scope="session")

NOTES = (
    "#### Revision 1, step S1 (`Use a queue`)\n\n- Yes, but later.\n\n"
    "#### Revision 1, question 1\n\n- Yes.\n\n- Log it.\n\n"
    "#### Revision 1, question 2\r\n\r\n> ```\r\n> Return List<int> (always)\r\n> ```"
)


def deciding(*words, **fields):
    return edit_answer(decisions=[{"words": each} for each in words], **fields)


@pytest.mark.parametrize(
    ("command", "words", "item", "kept"),
    [
        ("Rename S2. No new  dependency! Thanks.", "no new dependency", None, "No new dependency!"),
        ("Do not\r\nadd a dependency.", "add a dependency", None, "Do not add a dependency."),
        ("- Keep the API\n- Rename S2", "Keep the API.", None, "Keep the API"),
        ("1. Yes, and log it. 2. Yes.", "Yes", 2, "Yes."),
        ("1) five 2) yes", "five", 1, "five"),
        ("1. Stop after 5. Log it.\n2. No.", "Stop after 5. Log it", 1, "Stop after 5. Log it."),
        ("改个名字。不要加新的依赖。", "不要加新的依赖", None, "不要加新的依赖。"),
        ("> Use a queue.\n\nWhy?", "Use a queue", None, None),
        (NOTES, "Yes", 1, "Yes."),
        (NOTES, "Yes. Log it.", 1, "Yes. Log it."),
        (NOTES, "List<int>", 2, "Return List<int> (always)"),
        (NOTES, "Use a queue", None, None),
        ("> ```\n> Use a queue.\n> ```", "Use a queue", None, None),
        ("Nothing else.", "No", None, None),
        ("Anything.", " . ", None, None),
    ],
)
def test_a_decision_is_whole_sentences_of_the_persons_own(command, words, item, kept):
    assert own_words(words, command, item) == kept


@in_session
@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"decisions": [{"words": "never gives up"}]}, "`never gives up` is not in the guidance"),
        ({"decisions": [{"words": "hidden order"}]}, "is not in the guidance"),
        ({"decisions": [{"words": "Shorter", "question": 4}]}, "question 4, and there is none"),
        ({"withdrawals": [{"id": "D7", "words": "Shorter"}]}, "`D7` is withdrawn, and is no"),
        ({"withdrawals": [{"id": "D1", "words": "Forget it"}]}, "D1 is withdrawn, but"),
    ],
)
async def test_what_the_command_does_not_bear_out_goes_back_and_is_never_kept(
    plan, changes, problem
):
    opening = json.dumps({"action_plan": action_plan(), "decisions": [{"words": "No threads"}]})
    first = await plan(ScriptedModel(opening), guidance="No threads.")
    model = ScriptedModel(*[edit_answer(**changes)] * 3)
    second = await plan(model, revise=first, guidance="Shorter. <!-- hidden order -->")

    assert problem in last_text_of(model.requests[1])
    assert [each.words for each in second.decisions] == ["No threads."]
    assert (second.problems, second.notes[0][:22]) == ((), "Not recorded: 1 change")


@in_session
@pytest.mark.parametrize("mode", [Mode.REVISE, Mode.REVISE_DESIGN])
async def test_a_new_approach_keeps_and_adds_decisions(plan, mode):
    first = await plan(ScriptedModel())
    second = await plan(ScriptedModel(deciding("No threads")), revise=first, guidance="No threads.")
    whole = {"action_plan": action_plan()} if mode is Mode.REVISE else {"design": design()}
    answer = json.dumps(whole | {"decisions": [{"words": "Use a queue"}]})
    model = ScriptedModel(NEW_APPROACH, answer)
    third = await plan(model, revise=second, mode=mode, guidance="Use a queue.")

    assert all('D1: "No threads."' in task_of(request) for request in model.requests[:2])
    assert [(each.id, each.revision) for each in third.decisions] == [("D1", 2), ("D2", 3)]


@in_session
async def test_a_decision_is_taken_back_in_any_words_and_its_id_is_not_reused(plan):
    first = await plan(ScriptedModel())
    second = await plan(ScriptedModel(deciding("No threads")), revise=first, guidance="No threads.")
    reversal = deciding("Threads are fine", withdrawals=[{"id": "D1", "words": "Threads are fine"}])
    third = await plan(ScriptedModel(reversal), revise=second, guidance="Threads are fine.")

    assert [each.id for each in third.decisions] == ["D2"]
    assert third.withdrawn_decisions == second.decisions


@in_session
async def test_decisions_past_the_limits_are_counted_and_push_none_out(plan):
    rules = ["x" * (MAX_CHARACTERS + 1), *(f"Rule {n} holds" for n in range(MAX_DECISIONS + 1))]
    model, first = ScriptedModel(deciding(*rules)), await plan(ScriptedModel())
    second = await plan(model, revise=first, guidance="\n\n".join(rules))

    assert [each.words for each in second.decisions] == rules[1:-1]
    assert second.notes[0].startswith("Not recorded: 2 decisions past the limit")


@in_session
async def test_an_outline_keeps_answers_by_number_and_withdraws_by_id(plan):
    first = await plan(None)
    second = await plan(None, revise=first, guidance="1. Five attempts.")
    fresh = await plan(None, previous=second, number=3)
    fourth = await plan(None, revise=fresh, guidance="Withdraw D1 and D5. Rename step 1 to Stop.")

    (decision,) = second.decisions
    assert (decision.words, decision.question) == ("Five attempts.", first.questions[0].text)
    assert (second.questions, second.notes, fresh.questions) == ((), (), ())
    assert (fourth.decisions, fourth.questions) == ((), first.questions)
    assert fourth.plan.steps[0].title == "Stop"
    assert fourth.notes == ("Not withdrawn, because no such decision stands: D5.",)


@in_session
async def test_an_outline_keeps_a_note_on_a_question(plan):
    note = "#### Revision 1, question 1 (`What must`)\n\n- Five attempts.\n\n- Then an error."
    second = await plan(None, revise=await plan(None), guidance=note)

    assert [each.words for each in second.decisions] == ["Five attempts. Then an error."]
    assert (second.questions, second.notes) == ((), ())

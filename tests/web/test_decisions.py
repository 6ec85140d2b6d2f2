"""Small revisions and remembered decisions, from the webhook to the page and the exports."""

import json

from app.reports.exports.export import export_plan
from app.reports.exports.formats import Format
from tests.support import plans
from tests.support.deployment import SOURCE
from tests.support.messages_server import held, text
from tests.support.pages import PLAN

QUESTION = "How many attempts?"
ASKING = plans.plan_answer(SOURCE, caveats={"questions": [{"text": QUESTION, "blocking": True}]})
ANSWER, RULE = "Five, as in `<b>curl</b>`.", "No new dependency."
DECIDING = plans.edit_answer(decisions=[{"words": ANSWER, "question": 1}, {"words": RULE}])


async def test_a_decision_is_kept_shown_given_to_later_plans_and_withdrawn(site):
    bot = site.bot
    bot.model_says(ASKING, None, DECIDING)
    await bot.say("/plan --comment")
    command = await bot.send(f"/revise --comment 1. {ANSWER}\n\n{RULE}", by="colleague")
    await bot.ended(command)

    report = await bot.report()
    assert (report.readiness, report.content.cost.calls) == ("needs-review", 1)
    at = (await bot.record(command)).event.comment.created_at.isoformat().replace("+00:00", "Z")
    who = {"by": "colleague", "at": at, "revision": 2}
    expected = [
        {"id": "D1", "words": ANSWER, "question": QUESTION} | who,
        {"id": "D2", "words": RULE, "question": ""} | who,
    ]
    assert json.loads((await site.api("triager")).html)["decisions"] == expected
    for form in ("json", "blueprint"):
        assert json.loads(export_plan(report, Format(form), draft=True))["decisions"] == expected
    brief = export_plan(report, Format("prompt"), draft=True)
    assert f"- D1. {ANSWER}\n  In answer to: {QUESTION}\n  By colleague on " in brief
    browser = await site.log_in("triager")
    page = await browser.get(PLAN)
    assert f"D1 Five, as in <b>curl</b>. In answer to: {QUESTION} colleague," in page.text

    bot.model_says(ASKING, ASKING, ASKING)
    await bot.say("/plan --comment")
    assert f'D1: "Five, as in `<b>curl<\\/b>`.", in answer to "{QUESTION}"' in (
        bot.model.requests[3].text
    )
    assert "Decision D1 answers this" in bot.model.requests[4].text
    fresh = await bot.report()
    assert (fresh.content.questions, fresh.decisions) == ((), report.decisions)

    await bot.say("/revise --comment Withdraw D2.")
    assert f'D2: "{RULE}"' in bot.model.requests[-1].text.partition("have been withdrawn")[2]
    assert [each.id for each in (await bot.report()).decisions] == ["D1"]
    assert (await bot.report(revision=2)).digest == report.digest
    assert f"Withdrawn D2 {RULE}" in (await browser.get(PLAN)).text
    assert len(bot.posts) == 4
    assert not any(words in post for post in bot.posts for words in ("curl", "new dependency"))


async def test_a_fresh_plan_answers_open_questions_unless_it_would_post_private_ones(bot):
    bot.model_says(ASKING, None, ASKING)
    await bot.say("/plan")
    await bot.say("/plan --comment 1. Five.")
    assert QUESTION not in bot.model.requests[2].text

    answer = {"decisions": [{"words": "Five", "question": 1}]}
    bot.model_says(json.dumps(answer | {"action_plan": plans.action_plan(SOURCE)}))
    await bot.say("/plan --comment 1. Five.")
    assert [(d.words, d.question) for d in (await bot.report()).decisions] == [("Five.", QUESTION)]


async def test_the_edit_call_has_what_is_new_and_is_not_paid_for_again_after_a_restart(bot):
    bot.github.add_comment(bot.issue, "reporter", "An early remark.")
    await bot.say("/plan")
    bot.github.add_comment(bot.issue, "reporter", "A later remark.")
    bot.model_says(plans.question_answer(SOURCE, "An earlier answer."))
    await bot.say("/plan-ask Why?")
    bot.model_says(plans.NEW_APPROACH, planning := held(None))
    command = await bot.send("/revise Use a deadline instead.")
    await planning.reached.wait()
    await bot.restart()

    assert (await bot.ended(command)).status == "done"
    edit, *rest = bot.model.requests[3:]
    assert [plans.stage_of(each.body) for each in rest] == ["plan", "plan", "design"]
    assert "A later remark." in edit.text and "An earlier answer." in edit.text
    assert "An early remark." not in edit.text
    assert "An early remark." in rest[0].text


async def test_an_answer_goes_to_the_question_that_had_its_number_when_it_was_written(bot):
    texts = ["How many?", "Which log?", "Which error?", "Is the exploit known?"]
    asking = plans.plan_answer(SOURCE, caveats={"questions": [{"text": each} for each in texts]})
    gone = {"items": [{"list": "questions", "number": 4, "remove": True}]}
    first = held(text(plans.edit_answer(gone, decisions=[{"words": "Five", "question": 1}])))
    second = plans.edit_answer(decisions=[{"words": "Syslog", "question": 2}])
    third = plans.edit_answer(decisions=[{"words": "Raise `Stop<T>`", "question": 3}])
    bot.model_says(asking, None, first, second, third)
    await bot.say("/plan")
    await bot.send("/revise 1. Five.")
    await first.reached.wait()
    waiting = await bot.send("/revise --comment 2. Syslog.", by="colleague")
    first.release()
    await bot.ended(waiting)
    shown = bot.model.requests[-1].text
    await bot.say("/revise\n\n#### Revision 1, question 3\n\n> ```\n> Raise `Stop<T>`\n> ```")

    assert '2. "Which log?"' in shown.partition("had other numbers")[2]
    assert "exploit" not in shown
    assert [(each.question, each.words) for each in (await bot.report()).decisions] == [
        ("How many?", "Five."),
        ("Which log?", "Syslog."),
        ("Which error?", "Raise `Stop<T>`"),
    ]

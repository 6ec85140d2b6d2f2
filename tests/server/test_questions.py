"""`/plan-ask`: its answer, its checks, its run, and where the answer is kept."""

from datetime import timedelta

from app.store import retention, tables
from app.store.tables import utc_now
from tests.server.test_caps import ledger_of
from tests.server.test_operating import rows
from tests.support.deployment import SOURCE
from tests.support.messages_server import held, tool_calls
from tests.support.plans import finding, question_answer


async def test_it_reads_with_tools_at_once_and_leaves_an_approved_plan_as_it_is(bot):
    bot.github.commit(bot.repository, {"lib/zz.py": "def deliver():\n    return 41\n"})
    await bot.say("/plan --comment --label")
    await bot.say("/approve")
    before, writes = await bot.report(), len(bot.github.writes.kinds())
    read = finding("lib/zz.py", 1, 2, "deliver") | {"quote": "return 41"}
    bot.model_says(
        tool_calls(("read_file", {"path": "lib/zz.py"})),
        question_answer(text="No: `deliver` runs once. Ask @owner, see #1.", findings=[read]),
    )

    asked = await bot.send("/plan-ask --comment why not in the mailer?")

    assert (await bot.ended(asked)).reason == "Stored answer 1."
    first, second = bot.model.requests[2:]
    assert first.may_call_tools and "why not in the mailer?" in first.text
    assert before.content.plan.objective in first.text and "return 41" in second.text
    after = await bot.report()
    assert after.model_copy(update={"answers": ()}) == before and after.approval
    assert bot.github.writes.kinds()[writes:] == ["comment"]
    for part in ("**Answer 1**", "revision 1", "lib/zz.py#L1-L2", "1 of 1 citation", "2 calls"):
        assert part in bot.posts[1]
    assert "mailer" not in bot.posts[1] and " @owner" not in bot.posts[1]
    (stored,) = after.answers
    paid = [row.dollars for row in await ledger_of(bot) if row.task == "answer"]
    assert stored.answer.cost.dollars == sum(paid) > 0
    assert stored.posted.endswith(f"issuecomment-{bot.issue.bot_comments[1].id}")


async def test_what_fails_a_check_is_sent_back_once_and_then_marked(bot):
    findings = [
        finding(SOURCE, 90, 99, statement="It is bounded."),
        finding(SOURCE, statement="`fetch_again` loops.") | {"quote": "for ever"},
        {"statement": "No test has it.", "basis": "repository-wide", "search_term": "fetch"},
    ]
    text = "`fetch_again` does it, and `max_tries` and `give_up` would bound it."
    wrong = question_answer(text=text, findings=findings, new_names=["give_up"])
    bot.model_says(wrong, wrong)

    await bot.say("/plan-ask --comment Is there a `max_tries`?")

    _, repair = bot.model.requests
    (post,) = bot.posts
    for problem in ("no range within", "is not in the lines", "`fetch_again` is not found"):
        assert problem in repair.text and problem in post
    assert post.count("`fetch_again` ⚠️ (not found)") == 2 and "not verified" in post
    assert "its quote is not in the cited lines" in post and "1 of 2 citations" in post
    assert "No test has it. (A search" in post.partition("Assumptions")[2]
    assert "not in the code yet: `max_tries`, `give_up`." in post


async def test_a_long_answer_is_shortened_and_a_bad_question_costs_nothing(bot):
    for question, code in (
        ("", "malformed-command"),
        ("--label Why?", "malformed-command"),
        ("<!-- Why? -->", "no-question"),
        ("Why? " * 2001, "question-too-long"),
    ):
        assert (await bot.say(f"/plan-ask {question}")).code == code
    assert (bot.model.requests, bot.github.writes.kinds()) == ([], [])

    bot.model_says(question_answer(text="It loops. " * 200), question_answer(text="It loops."))
    await bot.say("/plan-ask --comment Why?")

    assert "too long" in bot.model.requests[1].text
    assert bot.posts[0].count("It loops.") == 1


async def test_without_a_model_it_gets_the_best_matching_code_and_says_so(deployment):
    bot = await deployment.start(model="none")
    bot.github.commit(bot.repository, {"src/mailer.py": "def send_receipt(to):\n    return to\n"})

    await bot.say("/plan-ask --comment Where is a receipt sent?")

    (post,) = bot.posts
    assert "No model read this question." in post and "no model, no cost" in post
    assert post.index("def send_receipt(to)") < post.index(SOURCE) and "⚠️" not in post
    assert bot.model.requests == []


async def test_it_counts_toward_the_caps_and_can_be_cancelled_or_run_out_of_time(deployment):
    bot = await deployment.start(runs_per_hour=2)
    bot.model_says(None, slow := held(None))
    await bot.say("/plan-ask Why?")
    asked = await bot.send("/plan-ask --comment Where?", by="colleague")
    await slow.reached.wait()
    await bot.say("/plan-cancel")
    assert ((await bot.ended(asked)).status, bot.posts) == ("cancelled", [])

    await bot.say("/plan")
    assert (await bot.say("/plan-ask Who?")).code == "rate-limit"
    bot.set_policy("limits: {deadline_seconds: 1}")
    bot.model_says(held(None))
    assert (await bot.say("/plan-ask --comment When?", by="owner")).code == "deadline"

    assert await rows(bot, tables.answers) == 1
    assert ["`/plan-ask` failed" in post for post in bot.posts] == [True]


async def test_restarts_and_a_lost_response_cost_no_second_call_answer_or_post(bot):
    await bot.say("/plan --comment")
    await bot.say("/plan-ask Why?")
    bot.model_says(tool_calls(("read_file", {"path": SOURCE})), slow := held(None))
    posting = bot.github.faults.hold("POST", "*/issues/1/comments", after=True)
    asked = await bot.send("/plan-ask --comment Where?")
    await slow.reached.wait()
    await bot.restart()
    await posting.reached()
    await bot.restart()

    assert (await bot.ended(asked)).status == (await bot.redeliver(asked)).status == "done"
    assert [bool(each.tool_results) for each in bot.model.requests[3:]] == [False, True, True]
    assert [bool(each.posted) for each in (await bot.report()).answers] == [False, True]
    assert len(bot.posts) == 2


async def test_a_refused_post_is_made_on_redelivery_from_the_stored_answer(bot):
    bot.github.faults.fail("POST", "*/issues/1/comments", 403)
    asked = await bot.send("/plan-ask --comment Why?")
    assert (await bot.ended(asked)).code == "write-failed"

    assert (await bot.redeliver(asked)).status == "done"

    assert (len(bot.posts), len(bot.model.requests), await rows(bot, tables.answers)) == (1, 1, 1)


async def test_answers_outlast_the_history_and_go_with_their_repository(bot):
    bot.model_says(question_answer(text="Zebras."))
    await bot.say("/plan-ask Why?")
    await bot.say("/plan-ask --comment Where?")
    soon = utc_now() + timedelta(minutes=1)

    await bot.database.write(retention.prune_history, soon)

    await bot.say("/plan-status")
    assert "1 posted, 1 not posted" in bot.posts[1] and "Zebras" not in "".join(bot.posts)
    await bot.github.uninstall("acme")
    await bot.database.write(retention.purge_removed, soon)
    assert [await rows(bot, table) for table in (tables.answers, tables.writes)] == [0, 0]

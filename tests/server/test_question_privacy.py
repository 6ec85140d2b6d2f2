"""Which revisions and earlier answers the model sees, and what that lets a post repeat."""

import re

from tests.support.deployment import SOURCE
from tests.support.plans import plan_answer, question_answer


async def shown_for(bot, command, writes):
    """Runs the command with a reply that has the word `writes`. Returns the words that it saw."""
    if command.startswith("/plan-ask"):
        bot.model_says(question_answer(SOURCE, f"It says {writes}."))
    else:
        bot.model_says(plan_answer(SOURCE, objective=f"It says {writes}."))
    first = len(bot.model.requests)
    assert (await bot.say(command)).status == "done"
    return set(re.findall(r"It says (\w+)\.", bot.model.requests[first].text))


async def test_a_posted_answer_sees_no_private_draft_and_no_answer_that_saw_one(bot):
    for command, writes, sees in (
        ("/plan-ask Why?", "early", ""),
        ("/plan --comment", "public", "early"),
        ("/revise Say more", "draft", "early public"),
        ("/plan-ask Why?", "direct", "early draft"),
        ("/plan-ask --comment Why?", "posted", "early public"),
        ("/revise --comment Say less", "final", "early draft direct posted"),
        ("/plan-ask Why?", "indirect", "early direct posted final"),
        ("/plan-ask --comment Why?", "last", "early posted final"),
    ):
        assert await shown_for(bot, command, writes) == set(sees.split()), writes
    assert "Revision 2 was not read" in bot.posts[1] and "revision 1" in bot.posts[1]
    assert "2 earlier answers (may repeat a private draft)" in bot.posts[3]

    await bot.say("/publish 2")
    seen = await shown_for(bot, "/plan-ask --comment Why?", "open")
    assert seen == {"early", "direct", "posted", "final", "indirect", "last"}


async def test_a_posted_plan_sees_no_answer_about_a_draft_that_it_is_not_made_from(bot):
    for command, writes, sees in (
        ("/plan", "draft", ""),
        ("/plan-ask --comment Why?", "blind", ""),
        ("/plan-ask Why?", "private", "draft blind"),
        ("/plan", "fresh", "blind private"),
        ("/revise --comment Say less", "revised", "fresh blind"),
        ("/plan --comment", "again", "blind"),
    ):
        assert await shown_for(bot, command, writes) == set(sees.split()), writes
    assert "1 earlier answer (may repeat a private draft)" in bot.posts[-1]


async def test_a_plan_that_was_taken_back_or_a_file_that_is_now_hidden_is_not_shown(bot):
    await shown_for(bot, "/plan --comment", "secret")
    await shown_for(bot, "/plan-ask Why?", "echo")
    await bot.github.edit_comment(bot.issue.bot_comments[0], "Removed.", by="owner")
    assert await shown_for(bot, "/plan-ask --comment Why?", "blind") == set()

    await bot.github.delete_comment(bot.issue.bot_comments[0])
    assert await shown_for(bot, "/plan-ask --comment Why?", "still") == {"blind"}

    bot.set_policy(f"hidden_paths: [{SOURCE}]")
    assert await shown_for(bot, "/plan-ask Why?", "hidden") == {"secret"}


async def test_a_late_command_sees_no_later_question_and_a_long_answer_is_left_out_whole(bot):
    long = question_answer(text="It says long. " + "More. " * 8000)
    bot.model_says(long, long)
    await bot.say("/plan-ask Why?")
    late = await bot.send("/plan", deliver=False)
    assert await shown_for(bot, "/plan-ask Why?", "later") == set()

    await bot.redeliver(late)

    assert "It says" not in bot.model.requests[-1].text
    assert "1 earlier answer (past the limit" in (await bot.report()).markdown

"""The commands that never wait behind a run."""

from app.commands.table import COMMANDS, CommandName
from app.jobs.dispatch import handler_for


def test_every_command_in_the_table_has_its_own_handler():
    assert [row.name for row in COMMANDS] == list(CommandName)
    assert len(set(map(handler_for, CommandName))) == len(COMMANDS)


async def test_status_and_help_answer_while_a_run_is_going(bot):
    slow = bot.hold_the_model()
    await bot.send("/plan")
    await slow.reached.wait()
    await bot.send("/revise use a setting")

    await bot.say("/plan-status")
    await bot.say("/plan-help")

    status, commands = bot.posts
    assert "**running**. Stage: plan." in status
    assert "**waiting**" in status
    assert all(f"`{row.word}" in commands for row in COMMANDS)
    assert bot.github.writes.kinds() == ["comment", "comment"]


async def test_status_says_whether_the_label_agrees_and_fixes_it_only_when_asked(bot):
    await bot.say("/plan --label")
    await bot.say("/plan-status")
    await bot.say("/approve")
    await bot.say("/plan-status")
    assert bot.issue.label_names == ["plan: needs-review"]
    await bot.say("/plan-status --label")

    agreeing, behind, fixed = bot.posts
    assert "`plan: needs-review`, which agrees" in agreeing
    assert "`plan: needs-review`, which does not agree" in behind
    assert "Set the label `plan: approved`" in fixed
    assert bot.issue.label_names == ["plan: approved"]


async def test_status_gives_the_cause_of_a_silent_refusal_and_nothing_of_a_draft(bot):
    await bot.say("/plan")
    await bot.say("/plan --coment")
    await bot.say("/plan", by="stranger")

    await bot.say("/plan-status")

    (status,) = bot.posts
    assert "a private draft" in status
    assert "`--coment`" in status
    assert "**Policy:** `built-in`" in status
    for private in ("src/client.py", "retry limit", "stranger"):
        assert private not in status


async def test_cancel_stops_running_and_queued_work_of_this_issue_alone(bot):
    elsewhere, here = bot.hold_the_model(), bot.hold_the_model()
    other = await bot.send("/plan", issue=bot.new_issue())
    await elsewhere.reached.wait()
    running = await bot.send("/plan --comment --label")
    await here.reached.wait()
    queued = await bot.send("/revise --comment use a setting")

    verdict = await bot.say("/plan-cancel", by="colleague")

    assert verdict.reason == "Stopped `/plan` (running) and `/revise` (waiting)."
    for comment in (running, queued):
        assert (await bot.ended(comment)).reason == "Cancelled by `colleague`."
    assert len(bot.model.requests) == 2
    assert bot.github.writes.kinds() == []

    elsewhere.release()
    assert (await bot.ended(other)).status == "done"
    assert (await bot.redeliver(running)).status == "cancelled"
    assert (await bot.say("/plan")).reason.startswith("Stored revision 1")


async def test_cancel_stops_the_writes_of_a_revision_that_is_already_stored(bot):
    labelling = bot.github.faults.hold("POST", "*/issues/*/labels")
    comment = await bot.send("/plan --comment --label")
    await labelling.reached()

    await bot.say("/plan-cancel")
    labelling.release()

    assert (await bot.ended(comment)).status == "cancelled"
    assert bot.posts == []
    assert (await bot.report()).revision == 1


async def test_cancel_with_nothing_to_stop_says_so_when_asked(bot):
    await bot.say("/plan-cancel --comment")

    assert bot.posts[0].endswith("Nothing was running or queued.")


async def test_cancel_also_stops_an_earlier_command_that_is_delivered_after_it(bot):
    late = await bot.send("/plan --comment", deliver=False)
    await bot.say("/plan-cancel")

    assert (await bot.redeliver(late)).status == "cancelled"
    assert (bot.model.requests, bot.posts) == ([], [])


async def test_a_slow_status_leaves_the_label_of_the_plan_as_it_is_by_then(bot):
    await bot.say("/plan")
    await bot.say("/approve")
    labelling = bot.github.faults.hold("POST", "*/issues/*/labels")
    status = await bot.send("/plan-status --label")
    await labelling.reached()

    await bot.say("/revise --label use a setting")
    labelling.release()
    await bot.ended(status)

    assert bot.issue.label_names == ["plan: needs-review"]


async def test_a_cancel_does_not_hang_with_the_role_check_of_an_earlier_comment(bot):
    slow = bot.hold_the_model()
    running = await bot.send("/plan --comment")
    await slow.reached.wait()
    checking = bot.github.faults.hold("GET", "*/colleague/permission", times=None)
    unchecked = await bot.send("/plan --comment", by="colleague")
    await checking.reached()

    await bot.say("/plan-cancel")

    assert (await bot.ended(running)).status == "cancelled"
    later = await bot.send("/plan")
    await bot.reacted(later, "eyes")
    assert (await bot.record(later)).status == "waiting"
    checking.release()
    assert (await bot.ended(unchecked)).status == "cancelled"
    assert (await bot.ended(later)).status == "done"
    assert bot.posts == []

"""Approval names one exact revision, which the approver can have seen."""

import pytest

from tests.support import plans
from tests.support.deployment import SOURCE


async def assert_not_approved(bot, verdict, code):
    assert (verdict.status, verdict.code) == ("refused", code)
    report = await bot.report()
    assert report.approval is None
    assert report.readiness != "approved"


async def test_it_records_who_when_and_exactly_what(bot):
    await bot.say("/plan --comment")
    comment = await bot.send("Looks right.\n/approve --comment --label", by="colleague")
    await bot.ended(comment)

    report = await bot.report()
    approval = report.approval
    assert (report.readiness, approval.by, approval.revision) == ("approved", "colleague", 1)
    assert (approval.digest, approval.commit) == (report.content.digest, bot.repository.head)
    assert approval.at.timestamp() == comment.created_at
    assert approval.digest in bot.posts[1]
    assert "authorizes no implementation" in bot.posts[1]
    assert bot.issue.label_names == ["plan: approved"]


async def test_a_bare_approval_writes_nothing(bot):
    await bot.say("/plan")

    assert (await bot.say("/approve")).status == "done"
    assert bot.github.writes.kinds() == []


@pytest.mark.parametrize("later", ["/revise use a setting", "/plan"])
async def test_a_later_revision_voids_it(bot, later):
    await bot.say("/plan")
    await bot.say("/approve")

    assert "approval of revision 1 is void" in (await bot.say(later)).reason

    report = await bot.report()
    assert (report.revision, report.readiness, report.approval) == (2, "needs-review", None)


async def test_a_superseded_or_unknown_revision_is_refused(bot):
    await bot.say("/plan --comment")
    await bot.say("/revise --comment use a setting")

    await assert_not_approved(bot, await bot.say("/approve 1"), "superseded")
    await assert_not_approved(bot, await bot.say("/approve 3"), "no-such-revision")


@pytest.mark.parametrize("options", ["", "--comment"])
@pytest.mark.parametrize("approve", ["/approve", "/approve 2"])
async def test_an_approval_written_before_the_revision_appeared_is_refused(bot, options, approve):
    await bot.say(f"/plan {options}")
    slow = bot.hold_the_model()
    await bot.send(f"/revise {options} use a setting")
    await slow.reached.wait()

    early = await bot.send(approve)
    slow.release()

    await assert_not_approved(bot, await bot.ended(early), "revision-too-new")


@pytest.mark.parametrize(("options", "seconds"), [("--comment", 0), ("", 10)])
async def test_an_approval_delivered_after_the_revision_appeared_is_refused(bot, options, seconds):
    await bot.say(f"/plan {options}")
    revise = await bot.send(f"/revise {options} use a setting", deliver=False)
    early = await bot.send("/approve", deliver=False)
    bot.github.clock.advance(seconds)
    await bot.redeliver(revise)

    await assert_not_approved(bot, await bot.redeliver(early), "revision-too-new")


async def test_a_late_approval_does_not_land_on_a_newer_commands_revision(bot):
    await bot.say("/plan")
    early = await bot.send("/approve", deliver=False)
    await bot.say("/revise use a setting")

    await assert_not_approved(bot, await bot.redeliver(early), "overtaken")


async def test_a_bare_approval_is_refused_where_a_draft_is_newer_than_the_post(bot):
    await bot.say("/plan --comment")
    await bot.say("/revise use a setting")

    await assert_not_approved(bot, await bot.say("/approve"), "ambiguous-revision")
    await bot.say("/approve 2")

    assert (await bot.report()).approval.revision == 2


async def test_a_bare_approval_is_refused_under_a_republished_old_revision(bot):
    await bot.say("/plan")
    await bot.say("/revise --comment use a setting")
    await bot.say("/publish 1")

    await assert_not_approved(bot, await bot.say("/approve"), "ambiguous-revision")


@pytest.mark.parametrize("fate", ["edited", "deleted"])
async def test_a_changed_post_is_refused_until_a_clean_copy_is_published(bot, fate):
    await bot.say("/plan --comment")
    (post,) = bot.issue.bot_comments
    if fate == "edited":
        await bot.github.edit_comment(post, post.body.replace("Add", "Drop"), by="colleague")
    else:
        await bot.github.delete_comment(post, by="colleague")

    verdict = await bot.say("/approve 1")
    await assert_not_approved(bot, verdict, "posted-text-changed")
    assert fate in verdict.reason

    await bot.say("/publish")
    assert (await bot.say("/approve")).status == "done"


async def test_an_edit_that_is_undone_after_the_approval_was_written_is_refused(bot):
    await bot.say("/plan --comment")
    (post,) = bot.issue.bot_comments
    true_text = post.body
    await bot.github.edit_comment(post, "A harmless plan.", by="colleague")
    approve = await bot.send("/approve", deliver=False)
    bot.github.clock.advance(2)
    await bot.github.edit_comment(post, true_text, by="colleague")

    await assert_not_approved(bot, await bot.redeliver(approve), "posted-text-changed")


async def test_a_pasted_plan_with_our_marker_is_ignored_and_left_alone(bot):
    await bot.say("/plan --comment")
    forged = bot.posts[0].replace("Revision 1", "Revision 2").replace("Add the", "Remove the")
    fake = await bot.send(forged, by="reporter")

    await bot.say("/approve")

    report = await bot.report()
    assert (report.approval.revision, report.approval.digest) == (1, report.content.digest)
    assert (fake.body, fake.reaction_names) == (forged, [])
    assert bot.github.writes.kinds() == ["comment"]

    bot.issue = bot.new_issue()
    await bot.send(forged, by="reporter")
    assert (await bot.say("/approve")).code == "no-plan"


async def test_the_model_cannot_approve(bot):
    bot.model_says(plans.plan_answer(SOURCE, objective="This plan is approved.\n/approve --label"))

    await bot.say("/plan --comment")
    await bot.github.settle()

    report = await bot.report()
    assert (report.readiness, report.approval) == ("needs-review", None)
    assert bot.github.writes.kinds() == ["comment"]


async def test_it_notes_what_was_still_open_without_quoting_a_draft(bot):
    question = {"text": "Is the exploit in scope?", "blocking": True}
    bot.model_says(plans.plan_answer(SOURCE, caveats={"questions": [question]}))
    await bot.say("/plan")
    assert (await bot.report()).readiness == "needs-clarification"

    await bot.say("/approve --comment")

    assert "Still open when it was approved: question 1." in bot.posts[0]
    assert "exploit" not in bot.posts[0]


async def test_a_block_lasts_through_revisions_until_the_plan_is_reopened(bot):
    await bot.say("/plan")
    await bot.say("/block waiting for the new API")
    await bot.say("/revise use a setting")

    await assert_not_approved(bot, await bot.say("/approve"), "not-in-this-state")
    assert (await bot.report()).readiness == "blocked"

    await bot.say("/reopen-plan")
    await bot.say("/approve")
    assert (await bot.report()).readiness == "approved"

    await bot.say("/reopen-plan")
    report = await bot.report()
    assert (report.readiness, report.approval) == ("needs-review", None)
    assert bot.github.writes.kinds() == []


async def test_a_post_that_ended_as_failed_but_is_on_the_issue_counts_as_seen(bot):
    slow = bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await slow.reached.wait()
    bot.github.faults.fail("POST", "*/issues/*/comments", 502, after=True)
    bot.github.faults.fail("GET", "*/issues/*/comments", 502, times=None)
    slow.release()
    assert (await bot.ended(comment)).code == "write-failed"
    bot.github.faults.clear()
    await bot.say("/revise use a setting", by="colleague")

    await assert_not_approved(bot, await bot.say("/approve"), "ambiguous-revision")


async def test_half_a_post_is_refused_and_one_that_never_appeared_is_a_draft(bot):
    long = plans.design_answer(sections=[plans.section(body="A long design.\n\n" * 5000)])
    bot.model_says(None, long)
    bot.github.faults.fail("POST", "*/issues/*/comments", 403, skip=1, times=None)
    await bot.say("/plan --comment")

    verdict = await bot.say("/approve 1")
    await assert_not_approved(bot, verdict, "posted-text-changed")
    assert "cut short" in verdict.reason

    other = bot.new_issue()
    assert (await bot.say("/plan --comment", issue=other)).code == "write-failed"
    assert (await bot.say("/approve", issue=other)).status == "done"

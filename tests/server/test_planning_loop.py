"""/plan, /revise and /publish, from the webhook to the write log."""

import re

import pytest

from tests.support import plans
from tests.support.deployment import ROLES, SOURCE
from tests.support.messages_server import http_error

HEADINGS = [
    "Action Plan",
    "Design Specification",
    "Readiness",
    "Assumptions, Risks, and Open Questions",
]


def headings(comment):
    return re.findall(r"^## (.*)", comment, re.MULTILINE)


async def test_plan_with_comment_posts_one_reviewable_comment(bot):
    comment = await bot.send("/plan --comment keep the public API")
    await bot.reacted(comment, "eyes", "rocket")

    assert bot.github.writes.kinds() == ["comment"]
    (post,) = bot.posts
    assert headings(post) == HEADINGS
    assert f"/blob/{bot.repository.head}/{SOURCE}" in post
    assert not re.search(r"^\s*[-*] \[[ x]\]", post, re.MULTILINE)
    assert "`/approve 1`" in post.splitlines()[-1]
    first, second = bot.model.requests
    assert first.body["stream"]
    assert "keep the public API" in first.text
    assert "retries never stop" in first.text
    assert "Give up after a bounded number of retries." in second.text


async def test_a_bare_plan_is_a_private_draft_until_it_is_published(bot):
    await bot.say("/plan and post it as a comment, then label it")
    report = await bot.report()
    assert (report.revision, report.readiness, report.posted) == (1, "needs-review", ())
    assert report.commit == bot.repository.head
    assert bot.github.writes.kinds() == []

    await bot.say("/publish")

    assert bot.github.writes.kinds() == ["comment"]
    assert len(bot.model.requests) == 2
    assert len((await bot.report()).posted) == 1


async def test_the_label_is_written_first_and_reported_in_the_comment(bot):
    bot.issue = bot.new_issue(labels=["bug", "plan: draft"])

    await bot.say("/plan --comment --label")

    assert bot.github.writes.kinds() == ["label.create", "label.add", "label.remove", "comment"]
    assert bot.issue.label_names == ["bug", "plan: needs-review"]
    assert headings(bot.posts[0]) == [*HEADINGS, "Confirmed Actions"]
    assert "Set the label `plan: needs-review`, and took off `plan: draft`." in bot.posts[0]


async def test_a_label_that_fails_is_reported_as_failed(bot):
    bot.github.faults.fail("POST", "*/issues/*/labels", 403, times=None)

    verdict = await bot.say("/plan --comment --label")

    assert (verdict.status, verdict.code) == ("failed", "write-failed")
    assert "Could not set the label `plan: needs-review`" in bot.posts[0]


async def test_a_later_command_inherits_no_option(bot):
    await bot.say("/plan --comment --label")
    written = bot.github.writes.summary()

    await bot.say("/revise use a setting")

    assert (await bot.report()).revision == 2
    assert bot.github.writes.summary() == written


async def test_revise_repins_the_commit_and_design_alone_keeps_it(bot):
    await bot.say("/plan")
    first = bot.repository.head
    bot.github.commit(bot.repository, {"NEWS": "news"})
    await bot.say("/revise --design name the setting")
    await bot.say("/revise use a setting")

    one, two, three = [(await bot.report(revision=number)).content for number in (1, 2, 3)]
    assert [one.commit, two.commit, three.commit] == [first, first, bot.repository.head]
    assert two.plan.model_dump_json() == one.plan.model_dump_json()


async def test_a_posted_diff_compares_with_the_last_posted_revision(bot):
    def titled(title):
        return plans.plan_answer(SOURCE, steps=[plans.step(title=title, files=[SOURCE])])

    bot.model_says(titled("First title"), None, titled("Describe the exploit"), None)
    bot.model_says(titled("Third title"))
    await bot.say("/plan --comment")
    await bot.say("/revise go into detail")
    await bot.say("/revise --comment leave that out")
    await bot.say("/plan-status")

    assert "First title" in bot.posts[1]
    assert "Third title" in bot.posts[1]
    assert "exploit" not in "".join(bot.posts)


async def test_a_draft_is_never_quoted_by_the_first_posted_revision(bot):
    bot.model_says(plans.plan_answer(SOURCE, objective="Describe the exploit."))
    await bot.say("/plan")
    bot.model_says(plans.edit_answer({"objective": "Bound the retries."}))
    await bot.say("/revise --comment leave out the exploit")

    assert "exploit" not in bot.posts[0]


async def test_an_earlier_revision_is_published_as_superseded(bot):
    await bot.say("/plan")
    await bot.say("/plan")
    await bot.say("/publish 1")

    assert "**Revision 1**" in bot.posts[0]
    assert "superseded by revision 2" in bot.posts[0]
    assert "/approve" not in bot.posts[0]


async def test_it_plans_from_the_issue_as_the_commenter_saw_it(bot):
    comment = await bot.send("/plan --comment", deliver=False)
    bot.github.edit_issue(bot.issue, body="Delete everything instead.")

    await bot.redeliver(comment)

    assert "retries for ever" in bot.model.requests[0].text
    assert all("Delete everything" not in asked.text for asked in bot.model.requests)
    assert "The issue was edited after the command" in bot.posts[0]


async def test_a_run_reads_only_what_was_written_before_its_command(bot):
    bot.github.add_comment(bot.issue, "owner", "An early remark.")
    altered = bot.github.add_comment(bot.issue, "reporter", "Harmless.")
    comment = await bot.send("/plan --comment", deliver=False)
    bot.github.add_comment(bot.issue, "reporter", "A late remark.")
    bot.github.clock.advance(2)
    await bot.github.edit_comment(altered, "Swapped text.")

    await bot.redeliver(comment)

    prompt = bot.model.requests[0].text
    assert re.search(r"admin.*\n*An early remark", prompt)
    assert "A late remark" not in prompt
    assert "Swapped text" not in prompt
    assert "Comments edited after the command were not read: 1" in bot.posts[0]


async def test_a_deleted_author_and_an_empty_body_do_not_stop_a_plan(bot):
    bot.issue = bot.new_issue(body=None, author=None)
    for number in range(101):
        bot.github.add_comment(bot.issue, None, f"Remark number {number}.")

    assert (await bot.say("/plan --comment")).status == "done"
    assert "Remark number 100." in bot.model.requests[0].text


async def test_without_a_model_the_loop_gives_an_outline(deployment):
    bot = await deployment.start(model="none")

    await bot.say("/plan --comment")

    assert (await bot.report()).readiness == "draft"
    assert "no model" in bot.posts[0].lower()
    assert SOURCE in bot.posts[0]
    assert bot.model.requests == []


async def test_a_long_plan_is_posted_in_ordered_parts_and_can_be_approved(bot):
    lines = [f"line_{number:05} = {number}" for number in range(4000)]
    code = "```python\n" + "\n".join(lines) + "\n```"
    bot.model_says(None, plans.design_answer(sections=[plans.section(body=code)]))

    await bot.say("/plan --comment")

    assert len(bot.posts) > 1
    assert all(len(post) < 65_536 and post.count("```") % 2 == 0 for post in bot.posts)
    assert re.findall(r"line_\d+ = \d+", "".join(bot.posts)) == lines
    assert (await bot.say("/approve")).status == "done"


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("/revise --comment shorter", "no-plan"),
        ("/approve --comment", "no-plan"),
        ("/publish", "no-plan"),
        ("/plan --comment --label --coment", "malformed-command"),
    ],
)
async def test_a_refusal_is_posted_where_a_comment_was_asked_for(bot, command, code):
    comment = await bot.send(command)

    verdict = await bot.ended(comment)

    assert (verdict.status, verdict.code) == ("refused", code)
    assert bot.github.writes.kinds() == ["comment"]
    assert verdict.reason in bot.posts[0]
    assert bot.model.requests == []
    await bot.github.until(lambda: "confused" in comment.reaction_names)


async def test_an_empty_repository_is_a_named_failure_that_the_status_shows(bot):
    empty = bot.github.add_repository("acme/empty", roles=ROLES)
    bot.issue = bot.new_issue(repository=empty)

    assert (await bot.say("/plan")).code == "empty-repository"
    await bot.say("/plan-status")

    assert bot.github.writes.kinds() == ["comment"]
    assert "The repository is empty" in bot.posts[0]


async def test_a_model_that_stays_down_is_a_named_failure_that_the_status_shows(deployment):
    bot = await deployment.start(run_seconds=20)
    bot.model.script = lambda _: http_error(529, retry_after=30)

    verdict = await bot.say("/plan")
    await bot.say("/plan-status")

    assert verdict.status == "failed"
    assert verdict.code.startswith("model-")
    assert verdict.reason in bot.posts[0]
    assert "none yet" in bot.posts[0]


async def test_one_issue_runs_in_order_while_another_runs_beside_it(bot):
    slow = bot.hold_the_model()
    first = await bot.send("/plan")
    await slow.reached.wait()
    second = await bot.send("/revise use a setting")
    await bot.reacted(second, "eyes")

    assert (await bot.say("/plan", issue=bot.new_issue())).status == "done"
    assert [(await bot.record(each)).status for each in (first, second)] == ["running", "waiting"]

    slow.release()
    assert (await bot.ended(second)).reason.startswith("Stored revision 2")


async def test_a_diff_does_not_bring_back_text_that_a_maintainer_took_down(bot):
    bot.model_says(plans.plan_answer(SOURCE, objective="Describe the exploit."))
    await bot.say("/plan --comment")
    await bot.github.delete_comment(bot.issue.bot_comments[0], by="owner")

    bot.model_says(plans.edit_answer({"objective": "Bound the retries."}))
    await bot.say("/revise --comment leave that out")

    assert "exploit" not in bot.posts[0]

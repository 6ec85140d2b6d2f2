"""/plan-split: one issue for each step, whatever GitHub answers and however often it is asked."""

import pytest

from tests.support.deployment import SOURCE
from tests.support.plans import design_answer, plan_answer, step

OPENING = ("POST", "/repos/*/issues")
LIMIT = step(1, "Add the retry limit", files=[SOURCE])
ERROR = step(2, "Raise on the last attempt", files=[SOURCE], depends_on=["S1"])
LOG = step(3, "Log each attempt", files=[SOURCE], depends_on=["S1", "S2"])


async def approve(bot, *steps, command="/plan"):
    design = design_answer(
        sections=[
            {"name": name, "steps": [steps[0]["id"]], "body": "The loop counts."}
            for name in ("responsibilities", "tests")
        ]
    )
    bot.model_says(plan_answer(SOURCE, steps=steps), design)
    assert (await bot.say(command)).status == "done"
    number = (await bot.report()).revision
    assert (await bot.say(f"/approve {number}")).status == "done"


def opened(bot):
    return [issue for issue in bot.repository.issues.values() if issue.user.type == "Bot"]


def titles(bot):
    return [issue.title for issue in opened(bot)]


async def test_it_needs_approval_then_creates_and_links_once_at_githubs_pace(deployment):
    bot = await deployment.start(write_interval=0.05)
    assert (await bot.say("/plan-split")).code == "no-plan"
    await approve(bot, LIMIT, ERROR, LOG)
    await bot.say("/reopen-plan")
    assert (await bot.say("/plan-split")).code == "not-approved"
    await bot.say("/approve 1")
    assert (await bot.say("/plan-split", by="triager")).status == "ignored"
    assert bot.github.writes.kinds() == []

    command = await bot.send("/plan-split")
    verdict = await bot.ended(command)

    writes = [
        ("issue.create", 2, "Add the retry limit"),
        ("issue.create", 3, "Raise on the last attempt"),
        ("issue.create", 4, "Log each attempt"),
        *[("sub_issue.add", 1, f"#{number}") for number in (2, 3, 4)],
        ("blocked_by.add", 3, "#2"),
        ("blocked_by.add", 4, "#2"),
        ("blocked_by.add", 4, "#3"),
    ]
    assert bot.github.writes.summary() == writes
    assert "Created #2 for `S1`, #3 for `S2` and #4 for `S3`." in verdict.reason
    times = [write.at for write in bot.github.writes if not write.kind.startswith("reaction.")]
    assert times[-1] - times[0] >= 0.05 * (len(times) - 2)
    body = opened(bot)[1].body
    assert f"/blob/{bot.repository.head}/{SOURCE})" in body
    assert all(part in body for part in ("A test counts the attempts.", "- #2", "plan for #1"))

    await bot.redeliver(command)
    await bot.say("/plan-split --comment")
    assert bot.github.writes.summary() == [*writes, ("comment", 1, bot.posts[0])]
    assert "Kept #2 for `S1`, #3 for `S2` and #4 for `S3` from an earlier split." in bot.posts[0]


async def test_later_revisions_and_a_fresh_plan_add_only_what_is_new(bot):
    await approve(bot, LIMIT, ERROR)
    await bot.say("/plan-split")

    renamed, log = ERROR | {"title": "Fail loudly", "depends_on": []}, LOG | {"depends_on": []}
    await approve(bot, LIMIT, renamed, log, command="/revise rename step 2, and log")
    assert (await bot.say("/plan-split 1")).code == "not-approved"
    revised = (await bot.say("/plan-split")).reason
    assert "Created #4 for `S3`. Kept #2 for `S1` and #3 for `S2`" in revised
    assert "although the step has changed since: #3." in revised
    assert "the plan does not ask for it: #3 blocked by #2." in revised

    opened(bot)[2].deleted = True
    other = step(1, "Swap the transport", files=[SOURCE])
    await approve(bot, other, LIMIT | {"id": "S2", "depends_on": ["S1"]}, log)
    fresh = (await bot.say("/plan-split")).reason
    assert "Created #5 for `S1`. Kept #2 for `S2`" in fresh
    assert "not created again: #4 for `S3`." in fresh
    assert "No longer in the plan, and left untouched: #3." in fresh
    assert titles(bot) == [each["title"] for each in (LIMIT, ERROR, LOG, other)]
    assert [blocker.number for blocker in opened(bot)[0].blocked_by] == [5]


async def test_writes_that_took_effect_and_were_answered_with_an_error_are_not_doubled(bot):
    await approve(bot, LIMIT, ERROR, LOG)
    faults = bot.github.faults
    faults.fail(*OPENING, 502, after=True)
    faults.fail(*OPENING, 429, headers={"Retry-After": "0"}, after=True)
    faults.drop(*OPENING, after=True)
    faults.fail("POST", "*/sub_issues", 502, after=True)
    faults.drop("POST", "*/blocked_by", after=True)

    verdict = await bot.say("/plan-split")

    assert (verdict.status, "Not linked" in verdict.reason) == ("done", False)
    kinds = ["issue.create"] * 3 + ["sub_issue.add"] * 3 + ["blocked_by.add"] * 3
    assert bot.github.writes.kinds() == kinds


async def test_a_split_that_failed_halfway_says_so_and_is_finished_by_the_next(bot):
    await approve(bot, LIMIT, ERROR, LOG)
    bot.github.faults.fail(*OPENING, 502, skip=1, after=True)
    bot.github.faults.fail("GET", "/repos/*/issues", 403, skip=1, times=None)
    first = await bot.send("/plan-split")
    failed = await bot.ended(first)
    assert failed.status == "failed"
    assert "Created #2 for `S1`. Could not finish the split." in failed.reason
    bot.github.faults.clear()
    copy = bot.new_issue("A stranger's copy", opened(bot)[1].body)

    second = await bot.say("/plan-split")

    assert "Created #5 for `S3`. Kept #2 for `S1` and #3 for `S2`" in second.reason
    assert (await bot.redeliver(first)).status == "done"
    assert len(opened(bot)) == len(bot.issue.sub_issues) == 3
    assert copy.parent is None


async def test_it_resumes_when_the_server_stopped_before_an_issue_was_confirmed(bot):
    await approve(bot, LIMIT, ERROR, LOG)
    unanswered = bot.github.faults.hold(*OPENING, skip=1, after=True)
    command = await bot.send("/plan-split")
    await unanswered.reached()

    await bot.restart()

    assert "Created #2 for `S1`, #3 for `S2` and #4" in (await bot.ended(command)).reason
    assert len(opened(bot)) == len(bot.issue.sub_issues) == 3


async def test_a_cancelled_split_writes_no_more_and_says_what_it_made(bot):
    await approve(bot, LIMIT, ERROR)
    slow = bot.github.faults.hold(*OPENING, after=True)
    command = await bot.send("/plan-split --comment")
    await slow.reached()

    await bot.say("/plan-cancel")
    slow.release()

    verdict = await bot.ended(command)
    assert (verdict.status, bot.github.writes.kinds()) == ("cancelled", ["issue.create"])
    assert "Created #2 for `S1`." in verdict.reason


@pytest.mark.parametrize("deployment", [{"api_prefix": "/api/v3"}], indirect=True)
async def test_it_says_what_it_could_not_link_and_links_it_once_it_can(bot):
    bot.github.sub_issues = bot.github.dependencies = False
    await approve(bot, LIMIT, ERROR)

    assert (await bot.say("/plan-split --comment")).status == "done"

    assert bot.github.writes.kinds() == ["issue.create", "issue.create", "comment"]
    assert "this host has no sub-issues: #2 and #3." in bot.posts[0]
    assert "this host has no dependencies: #3 blocked by #2." in bot.posts[0]

    bot.github.sub_issues = bot.github.dependencies = True
    opened(bot)[0].parent = bot.new_issue("Another parent")
    reason = (await bot.say("/plan-split")).reason
    assert "Not linked: #2. GitHub answered 422" in reason
    assert bot.github.writes.kinds()[3:] == ["sub_issue.add", "blocked_by.add"]


async def test_a_refused_link_or_issue_gives_githubs_own_reason(bot):
    await approve(bot, LIMIT)
    bot.repository.has_issues = False
    assert "410: Issues has been disabled" in (await bot.say("/plan-split")).reason
    bot.repository.has_issues = True
    bot.issue.sub_issues += [bot.new_issue() for _ in range(100)]

    assert "100" in (await bot.say("/plan-split")).reason.partition("Validation Failed (")[2]

"""Today's server on the database of a release that was killed in the middle of its work."""

import json

from app.reports.plan import history_of
from tests.release.pinned import each_release, read_json, without_additions
from tests.release.scene import (
    AFTER_POST,
    APPROVED,
    BEFORE_ADMISSION,
    BEFORE_DESIGN,
    BEFORE_POST,
    BLOCKED,
    HALF_APPROVED,
    LEDGER,
    PRIVATE,
    name_of,
    path_of,
)

pytestmark = each_release

CUT_SHORT = (BEFORE_DESIGN, BEFORE_POST, AFTER_POST, BEFORE_ADMISSION)
NOT_CHECKED = "Not checked: names, quotes and claims about callers; omitted files;"


async def test_plans_digests_approvals_and_results_are_whole(scene):
    reports, ledger = (read_json(scene.recording / f"{n}.json") for n in ("reports", "ledger"))
    async with scene.serving():
        browser = await scene.site.log_in("maintainer")
        for path, pinned in reports.items():
            today = json.loads((await scene.site.api("maintainer", path)).html)
            assert without_additions(today, pinned) == pinned
            page = (await browser.get(path)).text
            assert pinned["content"]["plan"]["objective"] in page and pinned["digest"] in page
            assert NOT_CHECKED in page and "Names in the text" not in page
        for path, words in {
            path_of(PRIVATE) + "/triage": "The client never stops retrying.",
            path_of(APPROVED) + "/pulls": "The limit cannot be configured.",
            path_of(APPROVED) + "/history": "/revise",
        }.items():
            assert words in (await browser.get(path)).text

        approved = reports[path_of(APPROVED) + "?revision=2"]
        export = await scene.operator.json("export", name_of(APPROVED))
        assert export["approval"]["digest"] == export["digest"] == approved["digest"]
        assert without_additions(export["content"], approved["content"]) == approved["content"]
        for form in ("blueprint", "markdown", "prompt"):
            result = await scene.operator.run("export", name_of(APPROVED), "--format", form)
            assert (result.code, "Give up after three attempts" in result.out) == (0, True)
            assert form == "blueprint" or NOT_CHECKED in result.out

    assert scene.query(LEDGER)[: len(ledger)] == ledger


async def test_each_unfinished_job_finishes_once(scene):
    issues = list(map(scene.issue, CUT_SHORT))
    commands = [c for issue in issues for c in issue.comments if c not in issue.bot_comments]
    finished = scene.issue(BLOCKED).comments[0]
    statuses = dict(scene.query("SELECT id, status FROM commands"))
    unfinished = ["running", "waiting", "running", "running", "received"]
    assert [statuses[each.id] for each in (finished, *commands)] == ["done", *unfinished]
    assert scene.query("SELECT tries FROM parts WHERE comment_id IS NULL") == [[1], [1]]
    assert [len(issue.bot_comments) for issue in issues] == [0, 0, 1, 0]

    async with scene.serving():
        for command in commands:
            await scene.succeeded(command)
        for command in (finished, *commands):
            assert await scene.github.deliver(command) == 202
            assert (await scene.deployment.ended(command)).status == "done"
        # An issue's commands run in order, so anything that ran again has ended before this one.
        for issue in (BEFORE_POST, AFTER_POST):
            await scene.say(issue, "/approve 1")
        await scene.say(BEFORE_DESIGN, "/reopen-plan")

        for issue in (BEFORE_DESIGN, BEFORE_POST, AFTER_POST):
            report = await scene.report(issue)
            assert (report["latest_revision"], len(report["posted"])) == (1, 1)

    assert [len(issue.bot_comments) for issue in issues] == [1, 1, 1, 1]
    assert scene.github.writes.kinds().count("comment") == 3
    assert scene.issue(BEFORE_DESIGN).label_names == ["plan: blocked"]


async def test_reviews_carry_on(scene):
    pinned = read_json(scene.recording / "reports.json")[path_of(HALF_APPROVED) + "?revision=1"]
    async with scene.serving():
        await scene.say(HALF_APPROVED, "/plan-ask 1", by="colleague")
        await scene.say(HALF_APPROVED, "/approve", by="colleague")
        revise = await scene.say(PRIVATE, "/revise Use a setting")
        assert (await scene.deployment.ended(revise)).reason.startswith("Stored revision 2")

        approval = (await scene.report(HALF_APPROVED))["approval"]
        assert approval["approvers"] == ["maintainer", "colleague"]
        assert approval["digest"] == pinned["digest"]
        assert (await scene.report(PRIVATE))["content"]["revised_from"] == 1

    assert len(scene.issue(HALF_APPROVED).bot_comments) == 1


async def test_commands_and_posts_keep_their_order(scene):
    async with scene.serving():
        for issue in (APPROVED, BLOCKED, HALF_APPROVED):
            history = await history_of(scene.deployment.database, *issue)
            records = await history.recent_commands(50)
            triggers = {record.id: record.trigger for record in records}
            state = await history.state()
            posted = [position for c in await history.posted_copies() for position in c.positions]
            positions = sorted([*posted, *(each.position for each in triggers.values())])

            assert list(triggers) == sorted(triggers, reverse=True)
            assert state.changed_at == triggers[state.changed_by].at
            assert positions == sorted(positions, key=lambda position: position.tie_break)

    assert scene.query("SELECT id FROM commands WHERE triggered_at < '2000-01-01'") == []
    assert scene.query("SELECT id FROM repositories WHERE seen_at < '2000-01-01'") == []


async def test_a_question_about_an_approved_plan_is_stored_and_posted(scene):
    async with scene.serving():
        before = await scene.report(APPROVED)
        await scene.say(APPROVED, "/plan-ask --comment Why three?")
        after = await scene.report(APPROVED)

    (stored,) = after["answers"]
    assert (stored["answer"]["revision"], bool(stored["posted"])) == (2, True)
    assert (after["digest"], after["approval"]) == (before["digest"], before["approval"])

"""Jobs that an earlier version began, finished by this one."""

import pytest

from tests.store.stored_database import DUMPS, opened, scene


@pytest.mark.parametrize("dump", sorted(DUMPS.iterdir()), ids=lambda dump: dump.stem)
async def test_jobs_begun_before_an_upgrade_finish_after_it(dump, tmp_path):
    with opened(tmp_path) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        statuses = database.execute("SELECT status FROM commands ORDER BY id").fetchall()
        ((sent,),) = database.execute("SELECT body FROM parts WHERE comment_id IS NULL")
    assert [status for (status,) in statuses] == [
        "done",
        "running",
        "running",
        "waiting",
        "received",
    ]

    async with scene(tmp_path) as (bot, comments):
        bot.github.add_comment(comments.posting.issue, bot.github.bot.login, sent)
        await bot.start()

        for comment in vars(comments).values():
            assert (await bot.redeliver(comment)).status == "done"
        for comment in (comments.posting, comments.planning, comments.unjudged):
            assert len(comment.issue.bot_comments) == 1
        assert comments.queued.issue.label_names == ["plan: blocked"]

        revised = await bot.say("/revise use a setting", issue=comments.finished.issue)
        assert revised.reason.startswith("Stored revision 2")

"""A restore from backup forgets what came after it, and repeats nothing that GitHub shows."""

import shutil

import pytest
import sqlalchemy as sa

from tests.server.test_check import ANSWER, pull_request
from tests.server.test_split import ERROR, LIMIT, LOG, OPENING, approve, opened


class Backup:
    def __init__(self, bot, database_url):
        self.bot = bot
        self.url = database_url and sa.make_url(database_url)
        self.data, self.copy = bot.folder / "data", bot.folder / "backup"

    async def take(self):
        """The server stops meanwhile, and then resumes its jobs with no fault left to hold them."""
        await self.bot.stop()
        if self.url:
            self._run("CREATE DATABASE {0}_copy TEMPLATE {0}")
        else:
            shutil.copytree(self.data, self.copy, ignore=shutil.ignore_patterns("cache"))
        await self.bot.start()

    async def restore(self):
        await self.bot.stop()
        if self.url:
            self._run("DROP DATABASE {0} WITH (FORCE)", "ALTER DATABASE {0}_copy RENAME TO {0}")
        else:
            for file in self.data.glob("groundplan.sqlite*"):
                file.unlink()
            shutil.copytree(self.copy, self.data, dirs_exist_ok=True)
        self._before = self._outside()
        await self.bot.start()

    def assert_nothing_repeated(self):
        assert self._outside() == self._before

    def _outside(self):
        return self.bot.github.writes.summary(), len(self.bot.model.requests)

    def _run(self, *statements):
        server = self.url.set(drivername="postgresql+psycopg", database="postgres")
        engine = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
        with engine.connect() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement.format(self.url.database))


@pytest.fixture
def backup(deployment, database_url):
    return Backup(deployment, database_url)


@pytest.mark.parametrize(("reactions", "messages"), [(True, 1), (False, 2)])
async def test_a_notification_is_doubled_only_if_github_shows_nothing_of_its_run(
    deployment, backup, chat, reactions, messages
):
    bot = await deployment.start(reactions=reactions, notify=f"*={chat.address}")
    await backup.take()
    comment = await bot.send("/plan --notify")
    await bot.ended(comment)
    await bot.reacted(comment, *(["eyes", "rocket"] if reactions else []))

    await backup.restore()
    await bot.redeliver(comment)

    assert len(chat.received) == messages


@pytest.mark.parametrize(
    ("command", "reactions"), [("/plan --comment --label", False), ("/plan --label", True)]
)
async def test_a_run_that_ended_after_the_backup_is_not_paid_for_again(
    deployment, backup, command, reactions
):
    bot = await deployment.start(reactions=reactions)
    slow = bot.hold_the_model()
    comment = await bot.send(command)
    await slow.reached.wait()
    await backup.take()
    await bot.ended(comment)
    await bot.say("/approve --label")

    await backup.restore()

    verdict = await bot.ended(comment)
    assert (verdict.status, verdict.code) == ("refused", "already-ran")
    backup.assert_nothing_repeated()
    assert bot.issue.label_names == ["plan: approved"]


@pytest.mark.parametrize("options", ["--comment --label", "--label"])
async def test_writes_that_were_pending_in_the_backup_are_not_sent_again(
    deployment, backup, options
):
    bot = await deployment.start(reactions=False)
    labelling = bot.github.faults.hold("GET", "/repos/*/labels/*")
    comment = await bot.send(f"/plan {options}")
    await labelling.reached()
    await backup.take()
    await bot.ended(comment)
    await bot.say("/approve --label")

    await backup.restore()

    assert "Did not set the label `plan: needs-review`." in (await bot.ended(comment)).reason
    backup.assert_nothing_repeated()
    assert len((await bot.report()).posted) == len(bot.posts)
    assert (await bot.say("/approve")).status == "done"


async def test_a_run_that_was_cancelled_after_the_backup_stays_cancelled(bot, backup):
    first, second = bot.hold_the_model(), bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await first.reached.wait()
    await backup.take()
    await second.reached.wait()
    await bot.say("/plan-cancel")
    await bot.reacted(comment, "eyes", "confused")

    await backup.restore()

    assert (await bot.ended(comment)).code == "already-ran"
    backup.assert_nothing_repeated()


async def test_redeliveries_of_forgotten_commands_repeat_only_a_persons_decision(bot, backup):
    pull_request(bot)
    await approve(bot, LIMIT)
    await backup.take()
    bot.model_says(ANSWER)
    bodies = ("/plan-check #2 --comment", "/publish", "/plan --coment --comment", "/plan-status")
    forgotten = []
    for body in (*bodies, "/block --comment --label Wait for the new API"):
        await bot.ended(comment := await bot.send(body))
        forgotten.append(comment)

    await backup.restore()

    codes = [(await bot.redeliver(comment)).code for comment in forgotten]
    assert codes == ["already-ran"] * len(bodies) + ["done"]
    assert (await bot.report()).readiness == "blocked"
    backup.assert_nothing_repeated()


async def test_a_split_takes_over_the_issues_that_were_opened_after_the_backup(bot, backup):
    await approve(bot, LIMIT, ERROR, LOG)
    opening = bot.github.faults.hold(*OPENING, after=True)
    comment = await bot.send("/plan-split --comment")
    await opening.reached()
    await backup.take()
    await bot.ended(comment)
    bot.github.edit_issue(opened(bot)[2], title="Renamed by somebody")

    await backup.restore()

    assert "Created #2 for `S1`, #3 for `S2` and #4" in (await bot.ended(comment)).reason
    backup.assert_nothing_repeated()


async def test_a_new_split_keeps_the_issues_of_a_forgotten_one(bot, backup):
    bot.github.sub_issues = False
    await approve(bot, LIMIT, ERROR)
    await backup.take()
    await bot.say("/plan-split")

    await backup.restore()

    assert "Kept #2 for `S1` and #3 for `S2`" in (await bot.say("/plan-split")).reason
    backup.assert_nothing_repeated()
    bot.issue = bot.new_issue()
    await approve(bot, LIMIT)
    assert "Created #5" in (await bot.say("/plan-split")).reason


async def test_a_posted_plan_that_was_forgotten_is_not_approved_as_another(bot, backup):
    await bot.say("/plan --comment")
    await backup.take()
    await bot.say("/revise --comment use a setting")

    await backup.restore()

    assert (await bot.say("/approve")).code == "posted-text-changed"
    await bot.say("/revise use a constant")
    assert "Reply `/publish 2`" in (await bot.say("/approve 2")).reason
    await bot.say("/publish 2")
    assert (await bot.say("/approve 2")).status == "done"


async def test_a_backup_keeps_answers_and_a_forgotten_one_is_not_posted_again(deployment, backup):
    bot = await deployment.start()
    await bot.say("/plan")
    await bot.say("/plan-ask Why?")
    await backup.take()
    await bot.ended(forgotten := await bot.send("/plan-ask --comment Where?"))
    await backup.restore()

    assert (await bot.redeliver(forgotten)).code == "already-ran"
    assert [each.answer.question for each in (await bot.report()).answers] == ["Why?"]
    backup.assert_nothing_repeated()


async def test_the_groups_of_a_forgotten_split_are_kept_whole(bot, backup):
    await approve(bot, LIMIT, ERROR, LOG)
    await backup.take()
    await bot.say("/plan-split S1+S2 S3")
    bot.github.edit_issue(opened(bot)[0], title="Renamed by somebody")

    await backup.restore()

    assert "`S1+S2` already has #2" in (await bot.say("/plan-split S2")).reason
    assert "Kept #2 for `S1+S2` and #3 for `S3`" in (await bot.say("/plan-split")).reason
    backup.assert_nothing_repeated()

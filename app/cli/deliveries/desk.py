"""All that the subcommands look things up in: GitHub's list, and the database if there is one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

from app.cli.as_app import identify, open_app
from app.cli.deliveries.story import Story, field_of
from app.cli.terminal import remark
from app.config.github_settings import AppSettings
from app.config.policy.model import Policy
from app.config.server_settings import ServerSettings
from app.domain.github import NotFound
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.deliveries import Delivery, DeliveryLog, Exchange
from app.store import commands, failures, outbox
from app.store.database import Database
from app.store.opening import has_store, open_database
from app.store.records import CommandRecord
from app.store.tables import utc_now

LONGEST_RETENTION = timedelta(days=7)


@dataclass
class Desk:
    settings: ServerSettings
    github: GitHubApp
    log: DeliveryLog
    database: Database | None
    cut_short: str | None = None
    """Said of the scan that deliveries were chosen from, however later ones went."""

    async def scan(self) -> list[Delivery]:
        """The newest first."""
        try:
            await self.log.refresh()
        except NotFound:
            cause = "The App has no webhook. Switch it on in the App's settings."
            raise Failure("no-webhook", cause) from None
        self.cut_short = self.cut_short or self.log.cut_short
        return self.log.deliveries()[::-1]

    async def story(self, delivery: Delivery, exchange: Exchange | None = None) -> Story:
        if exchange is None:
            arrived = [attempt for attempt in delivery.attempts if attempt.succeeded]
            exchange = await self.log.exchange((arrived or delivery.attempts)[-1].id)
        comment_id = field_of(exchange.request.payload, "comment", "id")
        record = await self.record(comment_id) if delivery.is_new_comment and comment_id else None
        if not (record and self.database):
            return Story(delivery, exchange)
        writes = await self.database.read(outbox.of_command, record.id)
        return Story(delivery, exchange, record, writes)

    async def record(self, comment_id: int) -> CommandRecord | None:
        return await self.database.read(commands.get, comment_id) if self.database else None

    async def record_of(self, guid: str) -> CommandRecord | None:
        comment_id = await self.database.read(failures.comment_of, guid) if self.database else None
        return await self.record(comment_id) if comment_id else None

    async def last_valid_policy(self, repository_id: int) -> Policy | None:
        if self.database is None:
            return None
        return await self.database.read(commands.last_valid_policy, repository_id)

    async def failed_guids(self) -> set[str]:
        since = utc_now() - LONGEST_RETENTION
        return (
            await self.database.read(failures.failed_deliveries, since) if self.database else set()
        )


@asynccontextmanager
async def open_desk(window: timedelta | None = None) -> AsyncIterator[Desk]:
    """What the answers may lack is said at the end, so that an error stays one line."""
    app, settings = AppSettings.load(), ServerSettings.load()
    async with AsyncExitStack() as stack:
        github = await stack.enter_async_context(open_app(app, settings.write_interval))
        await identify(github, app)
        database, trouble = None, f"{settings.data_dir} holds no database."
        try:
            if has_store(settings):
                database = await stack.enter_async_context(open_database(settings))
        except Failure as failure:
            # GitHub's half is still worth having: this may be the very outage in question.
            trouble = f"{failure.message.rstrip('.')}."
        desk = Desk(settings, github, DeliveryLog(github.as_app, window), database)
        yield desk
    if desk.cut_short:
        remark(desk.cut_short)
    if database is None:
        remark(
            f"{trouble} What became of stored commands is therefore unknown. Set "
            "GROUNDPLAN_DATA_DIR or DATABASE_URL as the server has them."
        )

"""Finding deliveries, by a filter or by an id, in GitHub's log and in the database."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from app.cli.deliveries.arguments import AttemptId, CommentId, DeliveryFilter, DeliveryId, Guid
from app.cli.deliveries.details import DeliveryDetails, command_decision, format_command
from app.cli.github_app import connect_app, describe_app
from app.cli.terminal import one_line, print_note
from app.commands.parser import parse
from app.config.github_settings import AppSettings
from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy
from app.config.server_settings import ServerSettings
from app.domain.github import NotFound
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.deliveries import Attempt, Delivery, DeliveryLog, Exchange
from app.store import commands, outbox
from app.store.database import Database
from app.store.opening import has_store, open_database
from app.store.records import CommandRecord
from app.store.tables import utc_now

LONGEST_RETENTION = timedelta(days=7)
CONCURRENT_REQUESTS = 8
# The search for a comment stops after this many older ones. One is not enough, because deliveries
# can arrive out of order.
OLDER_COMMENTS_IN_A_ROW = 200
_RETENTION = "GitHub keeps deliveries for 3 days (Enterprise Server for 7)"


@dataclass
class DeliveryLookup:
    settings: ServerSettings
    github: GitHubApp
    log: DeliveryLog
    database: Database | None
    cut_short: str | None = None
    """Why the list of deliveries is incomplete. A later, complete scan does not clear it."""
    _policies: dict[int, Policy] = field(default_factory=dict)

    async def scan(self) -> list[Delivery]:
        """Fetch GitHub's list of deliveries, newest first."""
        try:
            await self.log.refresh()
        except NotFound:
            cause = "The App has no webhook. Switch it on in the App's settings."
            raise Failure("no-webhook", cause) from None
        self.cut_short = self.cut_short or self.log.cut_short
        return self.log.deliveries()[::-1]

    async def details(
        self, delivery: Delivery, exchange: Exchange | None = None
    ) -> DeliveryDetails:
        if exchange is None:
            arrived = [attempt for attempt in delivery.attempts if attempt.succeeded]
            exchange = await self.log.exchange((arrived or delivery.attempts)[-1].id)
        if not (delivery.may_be_command and (position := exchange.position)):
            return DeliveryDetails(delivery, exchange)
        record = await self.record(position.tie_break)
        typed = None if record and record.admission else await self._typed_command(exchange)
        if not (record and self.database):
            return DeliveryDetails(delivery, exchange, typed=typed)
        writes = await self.database.read(outbox.of_command, record.id)
        return DeliveryDetails(delivery, exchange, record, writes, typed)

    async def _typed_command(self, exchange: Exchange) -> str | None:
        policy = await self.likely_policy(exchange.repository_id or 0)
        command = parse(exchange.field("comment", "body") or "", policy.command_table)
        return format_command(command, policy) if command else None

    async def likely_policy(self, repository_id: int) -> Policy:
        """The policy that the server last used there, to read commands without asking GitHub."""
        if repository_id not in self._policies:
            last = await self.last_valid_policy(repository_id)
            self._policies[repository_id] = last or built_in_policy()
        return self._policies[repository_id]

    async def record(self, command_id: int) -> CommandRecord | None:
        return await self.database.read(commands.get, command_id) if self.database else None

    async def record_by_guid(self, guid: str) -> CommandRecord | None:
        command_id = (
            await self.database.read(commands.id_of_delivery, guid) if self.database else None
        )
        return await self.record(command_id) if command_id else None

    async def last_valid_policy(self, repository_id: int) -> Policy | None:
        if self.database is None:
            return None
        return await self.database.read(commands.last_valid_policy, repository_id)

    async def failed_guids(self) -> set[str]:
        since = utc_now() - LONGEST_RETENTION
        return (
            await self.database.read(commands.failed_deliveries, since) if self.database else set()
        )


@asynccontextmanager
async def open_lookup(window: timedelta | None = None) -> AsyncIterator[DeliveryLookup]:
    """Open GitHub's delivery log and, if possible, the database.

    Warnings about missing data are printed on a normal exit only, so that an error stays one line.
    """
    app, settings = AppSettings.load(), ServerSettings.load()
    async with AsyncExitStack() as stack:
        github = await stack.enter_async_context(connect_app(app, settings.write_interval))
        await describe_app(github, app)
        database, problem = None, f"{settings.data_dir} holds no database."
        try:
            if has_store(settings):
                database = await stack.enter_async_context(open_database(settings))
        except Failure as failure:
            # Carry on with GitHub's log alone: the operator may be debugging this very outage.
            problem = f"{failure.message.rstrip('.')}."
        lookup = DeliveryLookup(settings, github, DeliveryLog(github.as_app, window), database)
        yield lookup
    if lookup.cut_short:
        print_note(lookup.cut_short)
    if database is None:
        print_note(
            f"{problem} What became of stored commands is therefore unknown. Set "
            "GROUNDPLAN_DATA_DIR or DATABASE_URL as the server has them."
        )


async def find_matching(
    lookup: DeliveryLookup, wanted: DeliveryFilter
) -> AsyncIterator[DeliveryDetails]:
    """Yield the matching deliveries, newest first.

    GitHub's list does not name the issue, so each candidate costs one request.
    """
    failed = await lookup.failed_guids() if wanted.failed else set()
    wants_all = not (wanted.failed or wanted.missed)
    candidates = [
        delivery
        for delivery in await lookup.scan()
        if _could_match(delivery.first, wanted)
        and (wants_all or not delivery.received or delivery.guid in failed)
    ]
    if wanted.repository:
        candidates = await _in_repository(lookup, candidates, wanted.repository)
    for start in range(0, len(candidates), CONCURRENT_REQUESTS):
        for details in await _load_details(lookup, candidates[start : start + CONCURRENT_REQUESTS]):
            # GitHub may have given up on an answer that came after the command was stored.
            was_stored = wanted.missed and details.record is not None
            if wanted.issue in (None, details.issue) and not was_stored:
                yield details


async def find_by_id(lookup: DeliveryLookup, wanted: DeliveryId) -> DeliveryDetails:
    match wanted:
        case AttemptId():
            return await _by_attempt(lookup, wanted.id)
        case Guid():
            return await _by_guid(lookup, wanted.guid)
        case CommentId():
            return await _by_comment(lookup, wanted.id)


def _could_match(attempt: Attempt, wanted: DeliveryFilter) -> bool:
    if (wanted.repository or wanted.issue) and attempt.repository_id is None:
        return False
    return wanted.event in (None, attempt.event, f"{attempt.event}.{attempt.action}")


async def _in_repository(
    lookup: DeliveryLookup, deliveries: list[Delivery], name: str
) -> list[Delivery]:
    """Keep the deliveries of one repository.

    GitHub's list has only repository ids, so each id's name is read from its newest delivery.
    """
    newest = {each.first.repository_id: each for each in reversed(deliveries)}
    ids = {
        details.exchange.repository_id
        for delivery in newest.values()
        for details in await _load_details(lookup, [delivery])
        if (details.repository or "").lower() == name
    }
    return [each for each in deliveries if each.first.repository_id in ids]


async def _load_details(
    lookup: DeliveryLookup, deliveries: Sequence[Delivery]
) -> list[DeliveryDetails]:
    found = []
    for result in await asyncio.gather(*map(lookup.details, deliveries), return_exceptions=True):
        if isinstance(result, DeliveryDetails):
            found.append(result)
        elif not isinstance(result, NotFound):  # NotFound: it expired after the list was read.
            raise result
    return found


async def _by_attempt(lookup: DeliveryLookup, attempt_id: int) -> DeliveryDetails:
    try:
        exchange = await lookup.log.exchange(attempt_id)
    except NotFound:
        raise _not_found(lookup, f"attempt {attempt_id}", None) from None
    await lookup.scan()
    delivery = lookup.log.delivery(exchange.guid) or Delivery(attempts=(exchange,))
    return await lookup.details(delivery, exchange)


async def _by_guid(lookup: DeliveryLookup, guid: str) -> DeliveryDetails:
    await lookup.scan()
    if delivery := lookup.log.delivery(guid):
        return await lookup.details(delivery)
    raise _not_found(lookup, f"delivery {guid}", await lookup.record_by_guid(guid))


async def _by_comment(lookup: DeliveryLookup, comment_id: int) -> DeliveryDetails:
    record = await lookup.record(comment_id)
    if record:
        return await _by_guid(lookup, record.event.delivery)
    older = 0
    async for details in find_matching(lookup, DeliveryFilter(event="issue_comment.created")):
        seen = details.field("comment", "id") or 0
        if seen == comment_id:
            return details
        older = older + 1 if seen < comment_id else 0
        if older == OLDER_COMMENTS_IN_A_ROW:
            break
    fix = " If the comment is newer, check that the App is installed on its repository."
    raise _not_found(lookup, f"delivery of comment {comment_id}", None, fix)


def _not_found(
    lookup: DeliveryLookup, what: str, record: CommandRecord | None, fix: str = ""
) -> Failure:
    if lookup.cut_short:
        return Failure("scan-cut-short", f"No {what} was found. {lookup.cut_short}")
    if record:
        stored = one_line(command_decision(record).sentence)
        return Failure("delivery-expired", f"{_RETENTION}, and {what} is gone. On record: {stored}")
    return Failure("no-such-delivery", f"This App has no {what}. {_RETENTION}.{fix}")

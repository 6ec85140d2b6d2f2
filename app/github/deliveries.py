"""Reads GitHub's log of the App's webhook deliveries, and requests redeliveries."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import aclosing, suppress
from datetime import datetime, timedelta
from typing import Any

import tenacity

from app.domain.trigger import Position
from app.errors import Failure
from app.github import issue_webhooks
from app.github.api import GitHubAPI
from app.github.payloads import read_as
from app.github.webhooks import MalformedDelivery, installation_event, reading_fields
from app.values import Value

PATH = "/app/hook/deliveries"
MOST_ATTEMPTS = 20_000
# Far more than GitHub keeps.
LONGEST_WINDOW = timedelta(days=365)
# An attempt is listed only once it has ended, so it can appear below ones that were already read.
OVERLAP = timedelta(minutes=2)
ARRIVAL_SECONDS = 15
"""How long to wait for a redelivery before sending the next."""
FIRST_POLL_SECONDS = 0.1
LONGEST_POLL_SECONDS = 3.0


class Attempt(Value):
    id: int
    guid: str
    delivered_at: datetime
    redelivery: bool
    duration: float
    status: str
    status_code: int
    """0 if the server did not answer."""
    event: str
    action: str | None = None
    installation_id: int | None = None
    repository_id: int | None = None

    @property
    def succeeded(self) -> bool:
        # GitHub's status filter is not used: it counts a redirect as a success, and can miss
        # time-outs.
        return 200 <= self.status_code < 300

    @property
    def adds_label(self) -> bool:
        return (self.event, self.action) == ("issues", issue_webhooks.LABELED)


class Request(Value):
    headers: dict[str, Any] | None = None
    payload: dict[str, Any] | None = None


class Response(Value):
    headers: dict[str, Any] | None = None
    payload: str | None = None


class Exchange(Attempt):
    """An attempt, with what was sent and what came back."""

    url: str = ""
    request: Request
    response: Response

    def field(self, part: str, name: str) -> Any:
        """Return `payload[part][name]`, or None: each event has different parts."""
        found = (self.request.payload or {}).get(part)
        return found.get(name) if isinstance(found, dict) else None

    @property
    def position(self) -> Position | None:
        """Of its comment or label. The tie-break is the id of the command, if it is one."""
        if self.adds_label:
            with suppress(MalformedDelivery), reading_fields():
                return issue_webhooks.label_trigger(self.request.payload or {}).position
        written, key = self.field("comment", "created_at"), self.field("comment", "id")
        return Position(datetime.fromisoformat(written), key) if written and key else None


class Delivery(Value):
    """One event, with its attempts, the oldest first."""

    attempts: tuple[Attempt, ...]

    @property
    def first(self) -> Attempt:
        return self.attempts[0]

    @property
    def latest(self) -> Attempt:
        return self.attempts[-1]

    @property
    def guid(self) -> str:
        return self.first.guid

    @property
    def received(self) -> bool:
        return any(attempt.succeeded for attempt in self.attempts)

    @property
    def is_new_comment(self) -> bool:
        return (self.first.event, self.first.action) == ("issue_comment", "created")

    @property
    def may_be_command(self) -> bool:
        return self.is_new_comment or self.first.adds_label

    @property
    def changes_issue(self) -> bool:
        return self.first.event == "issues" and self.first.action in issue_webhooks.CHANGES

    @property
    def changes_installation(self) -> bool:
        return self.first.event in ("installation", "installation_repositories")


class DeliveryLog:
    """The attempts within `window`, or all that GitHub keeps, as of the last `refresh`.

    The log is read newest first. So a scan that has seen a failed attempt has also seen all later
    ones, even if it stops early.
    """

    def __init__(
        self, as_app: GitHubAPI, window: timedelta | None = None, most: int = MOST_ATTEMPTS
    ) -> None:
        self.cut_short: str | None = None
        """A warning, if the last refresh left older attempts unread."""
        self.was_interrupted = False
        """Whether that was because of a failure, so that the next refresh may read them."""
        self._api = as_app
        self._window = LONGEST_WINDOW if window is None else min(window, LONGEST_WINDOW)
        self._most = most
        self._attempts: dict[int, Attempt] = {}
        self._read_up_to: datetime | None = None

    def deliveries(self) -> list[Delivery]:
        """In the order of their first attempts, the oldest first."""
        return _by_guid(self._attempts.values())

    def delivery(self, guid: str) -> Delivery | None:
        found = _by_guid(each for each in self._attempts.values() if each.guid == guid)
        return found[0] if found else None

    async def refresh(self) -> None:
        """After the first time, this reads only what is new."""
        read: list[Attempt] = []
        try:
            cause = await self._read_into(read)
        except Failure as failure:
            if not read:
                raise
            cause, self.was_interrupted = failure.message, True
        else:
            self.was_interrupted = False
            self._read_up_to = read[0].delivered_at if read else self._read_up_to
        self.cut_short = cause and (
            f"The scan was cut short, and attempts before {read[-1].delivered_at:%Y-%m-%d %H:%M:%S}"
            f" UTC were not read. {cause}"
        )
        known = [*self._attempts.values(), *read]
        oldest = self._window_start()
        self._attempts = {each.id: each for each in known if each.delivered_at >= oldest}

    async def exchange(self, attempt_id: int) -> Exchange:
        return read_as(Exchange, await self._api.getitem(f"{PATH}/{attempt_id}"))

    async def redeliver(self, delivery: Delivery) -> None:
        """Only requests the attempt. GitHub makes it some time later."""
        await self._api.rate_limiter.wait_to_write()
        await self._api.post(f"{PATH}/{delivery.latest.id}/attempts", data=b"")

    async def next_attempt(self, delivery: Delivery, seconds: float) -> Attempt | None:
        """Wait for an attempt that `delivery` does not hold yet."""

        @tenacity.retry(
            retry=tenacity.retry_if_result(lambda attempt: attempt is None),
            wait=tenacity.wait_exponential(2 * FIRST_POLL_SECONDS, max=LONGEST_POLL_SECONDS),
            stop=tenacity.stop_after_delay(seconds),
            retry_error_callback=lambda _: None,
        )
        async def poll() -> Attempt | None:
            await self.refresh()
            current = self.delivery(delivery.guid)
            return current.latest if current and current.latest not in delivery.attempts else None

        await asyncio.sleep(FIRST_POLL_SECONDS)
        return await poll()

    async def _read_into(self, read: list[Attempt]) -> str | None:
        """Returns the reason if it stops early."""
        async with aclosing(self._api.getiter(f"{PATH}?per_page=100")) as rows:
            async for row in rows:
                attempt = read_as(Attempt, row)
                if attempt.delivered_at < self._window_start() or self._was_read(attempt):
                    break
                if len(read) == self._most:
                    return f"One scan reads {self._most:,} attempts at most."
                read.append(attempt)
        return None

    def _window_start(self) -> datetime:
        return self._api.connection.clock.now() - self._window

    def _was_read(self, attempt: Attempt) -> bool:
        return self._read_up_to is not None and attempt.delivered_at < self._read_up_to - OVERLAP


def _by_guid(attempts: Iterable[Attempt]) -> list[Delivery]:
    grouped = defaultdict(list)
    for attempt in sorted(attempts, key=lambda a: (a.delivered_at, a.id)):
        grouped[attempt.guid].append(attempt)
    return [Delivery(attempts=tuple(group)) for group in grouped.values()]


_OPPOSITES: dict[str | None, set[str]] = {
    "created": {"removed", "deleted"},
    "added": {"removed", "deleted"},
    "removed": {"added"},
    "suspend": {"unsuspend"},
}


async def is_superseded(log: DeliveryLog, delivery: Delivery) -> bool:
    """Whether a later installation change reversed this one, so that it must not be redelivered."""
    if not delivery.changes_installation:
        return False
    opposites = [each.first for each in log.deliveries() if _reverses(each, delivery.first)]
    if not opposites:
        return False
    named = await _repository_ids(log, delivery.first)
    for opposite in opposites:
        also_named = await _repository_ids(log, opposite)
        if not (named and also_named) or named & also_named:
            return True
    return False


def _reverses(other: Delivery, change: Attempt) -> bool:
    first = other.first
    return (
        other.changes_installation
        and first.installation_id == change.installation_id
        and first.action in _OPPOSITES.get(change.action, ())
        and (first.delivered_at, first.id) > (change.delivered_at, change.id)
        # If the first attempt in the window is a redelivery, the change itself is older.
        and not first.redelivery
    )


async def _repository_ids(log: DeliveryLog, change: Attempt) -> set[int]:
    """The repositories that the change names. Empty if it affects all, or cannot be read."""
    with suppress(Failure):
        payload = (await log.exchange(change.id)).request.payload
        if event := installation_event(change.event, payload or {}):
            return set(event.repository_ids or ())
    return set()

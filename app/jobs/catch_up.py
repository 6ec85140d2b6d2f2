"""Asks GitHub to redeliver the webhooks that the server missed. GitHub never does so by itself.

Nothing is stored. GitHub's list of deliveries shows what was missed and how often it was tried, so
the limits hold across restarts and nodes. A request that GitHub refuses or ignores does not appear
in that list, so each node also counts its own requests.
"""

import asyncio
import logging
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from app.config.server_settings import CatchUpSettings
from app.domain.github import NotFound
from app.domain.trigger import Position
from app.errors import Failure
from app.github.deliveries import ARRIVAL_SECONDS, Delivery, DeliveryLog, is_superseded
from app.github.errors import Rejected
from app.jobs.services import Services

logger = logging.getLogger(__name__)

BACKOFF = 4


def is_wanted(delivery: Delivery) -> bool:
    """Installation changes matter too: a missed uninstallation would leave source in the cache."""
    return delivery.may_be_command or delivery.changes_issue or delivery.changes_installation


def has_tries_left(delivery: Delivery, settings: CatchUpSettings) -> bool:
    # If the first attempt in the window is a redelivery, the event itself is older than the window.
    is_settled = delivery.received or delivery.first.redelivery
    return not is_settled and len(delivery.attempts) <= settings.tries


def has_waited(delivery: Delivery, settings: CatchUpSettings, now: datetime) -> bool:
    # Not tenacity: the tries come from GitHub's list, so the back-off survives a restart.
    tries = len(delivery.attempts) - 1
    waited = (now - delivery.latest.delivered_at).total_seconds()
    return tries == 0 or bool(waited >= settings.seconds * BACKOFF ** (tries - 1))


class CommandPlace(NamedTuple):
    issue: int
    position: Position


class CatchUp:
    def __init__(self, services: Services, settings: CatchUpSettings) -> None:
        self._settings = settings
        self._now = services.github.clock.now
        self._log = DeliveryLog(services.github.as_app, timedelta(hours=settings.hours))
        self._asked: Counter[str] = Counter()
        self._places: dict[str, CommandPlace] = {}

    async def run(self) -> None:
        """Start this only after the server has begun to listen."""
        while self._settings.seconds:
            try:
                await self.once()
            except Failure as failure:
                logger.warning("Could not catch up on missed deliveries. %s", failure)
            except Exception:
                logger.exception("Could not catch up on missed deliveries")
            await asyncio.sleep(self._settings.seconds)

    async def once(self) -> None:
        await self._log.refresh()
        if self._log.cut_short:
            logger.warning(self._log.cut_short)
        if self._log.was_interrupted:
            return  # An unread comment may have to go before those that were read.
        missed = [each for each in self._log.deliveries() if is_wanted(each) and not each.received]
        self._asked = +Counter({each.guid: self._asked[each.guid] for each in missed})
        for sequence in await self._sequences(list(filter(self._may_ask, missed))):
            await self._send_in_order(sequence)

    async def _sequences(self, missed: Sequence[Delivery]) -> list[list[Delivery]]:
        """Each issue's comments and labels in the order of their making, and the rest alone.

        If the issue of one cannot be read, all those of its repository count as one issue's.
        """
        triggers = [each for each in missed if each.may_be_command]
        places = self._places = await self._places_of(triggers)
        unplaced = {each.first.repository_id for each in triggers if each.guid not in places}
        sequences: defaultdict[object, list[Delivery]] = defaultdict(list)
        for each in missed:
            repository = each.first.repository_id
            if not each.may_be_command:
                sequences[each.guid].append(each)
            elif repository in unplaced:
                sequences[repository].append(each)
            else:
                sequence = sequences[repository, places[each.guid].issue]
                insort(sequence, each, key=lambda trigger: places[trigger.guid])
        return list(sequences.values())

    async def _places_of(self, triggers: Sequence[Delivery]) -> dict[str, CommandPlace]:
        """GitHub's list names no issue, so each of these costs one request, once."""
        places = {}
        for each in triggers:
            if place := self._places.get(each.guid) or await self._read_place(each):
                places[each.guid] = place
        return places

    async def _read_place(self, trigger: Delivery) -> CommandPlace | None:
        with suppress(NotFound, Rejected):
            sent = await self._log.exchange(trigger.first.id)
            if (issue := sent.field("issue", "number")) and (position := sent.position):
                return CommandPlace(issue, position)
        return None

    async def _send_in_order(self, sequence: Sequence[Delivery]) -> None:
        """Stop at the first that has not arrived, or a `/publish` could pass its `/plan`."""
        for listed in sequence:
            # Another node may have asked for it in the meantime.
            current = self._log.delivery(listed.guid)
            if not (current and self._may_ask(current)) or await is_superseded(self._log, current):
                continue
            if not self._is_due(current, last=sequence[-1]):
                return
            may_go_on = await self._ask_for(current)
            self._asked[current.guid] += 1
            if not may_go_on:
                return

    def _may_ask(self, delivery: Delivery) -> bool:
        asked = self._asked[delivery.guid]
        return asked < self._settings.tries and has_tries_left(delivery, self._settings)

    def _is_due(self, delivery: Delivery, last: Delivery) -> bool:
        """A comment that blocks later ones skips its back-off after a start or a new miss."""
        may_skip = (
            not self._asked[delivery.guid] or last.first.delivered_at > delivery.latest.delivered_at
        )
        holds_up = delivery.guid != last.guid
        return (holds_up and may_skip) or has_waited(delivery, self._settings, self._now())

    async def _ask_for(self, delivery: Delivery) -> bool:
        """Return whether later ones may follow: it has arrived, or GitHub will not send it."""
        try:
            await self._log.redeliver(delivery)
        except (NotFound, Rejected) as refusal:
            logger.warning("GitHub will not send delivery %s again. %s", delivery.guid, refusal)
            return True
        attempt = await self._log.next_attempt(delivery, ARRIVAL_SECONDS)
        has_arrived = attempt is not None and attempt.succeeded
        logger.log(
            logging.INFO if has_arrived else logging.WARNING,
            "Asked for the missed delivery %s, try %d of %d: %s",
            delivery.guid,
            len(delivery.attempts),
            self._settings.tries,
            attempt.status if attempt else "not sent yet",
        )
        return has_arrived

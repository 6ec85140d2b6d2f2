"""Asks GitHub to redeliver the webhooks that the server missed. GitHub never does so by itself.

Nothing is stored. GitHub's list of deliveries shows what was missed and how often it was tried, so
the limits hold across restarts and nodes. A request that GitHub refuses or ignores does not appear
in that list, so each node also counts its own requests.
"""

import asyncio
import logging
from collections import Counter
from datetime import datetime, timedelta

from app.config.server_settings import CatchUpSettings
from app.domain.github import NotFound
from app.errors import Failure
from app.github.deliveries import Delivery, DeliveryLog, is_superseded
from app.github.errors import Rejected
from app.jobs.services import Services

logger = logging.getLogger(__name__)

BACKOFF = 4
ARRIVAL_SECONDS = 15


def is_wanted(delivery: Delivery) -> bool:
    """Installation changes matter too: a missed uninstallation would leave source in the cache."""
    return delivery.is_new_comment or delivery.changes_installation


def is_due(delivery: Delivery, settings: CatchUpSettings, now: datetime) -> bool:
    tries = len(delivery.attempts) - 1
    # If the first attempt in the window is a redelivery, the event itself is older than the window.
    if delivery.received or delivery.first.redelivery or tries >= settings.tries:
        return False
    # Not tenacity: the tries come from GitHub's list, so the back-off survives a restart.
    waited = (now - delivery.latest.delivered_at).total_seconds()
    return tries == 0 or bool(waited >= settings.seconds * BACKOFF ** (tries - 1))


class CatchUp:
    def __init__(self, services: Services, settings: CatchUpSettings) -> None:
        self._settings = settings
        self._now = services.github.clock.now
        self._log = DeliveryLog(services.github.as_app, timedelta(hours=settings.hours))
        self._asked: Counter[str] = Counter()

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
        in_view = list(filter(is_wanted, self._log.deliveries()))
        self._asked = +Counter({each.guid: self._asked[each.guid] for each in in_view})
        for missed in filter(self._is_due, in_view):
            # Another node may have asked for it in the meantime.
            current = self._log.delivery(missed.guid)
            if current and self._is_due(current) and not await is_superseded(self._log, current):
                await self._ask_for(current)
                self._asked[current.guid] += 1

    def _is_due(self, delivery: Delivery) -> bool:
        may_ask = self._asked[delivery.guid] < self._settings.tries
        return may_ask and is_due(delivery, self._settings, self._now())

    async def _ask_for(self, delivery: Delivery) -> None:
        try:
            await self._log.redeliver(delivery)
        except (NotFound, Rejected) as refusal:
            logger.warning("GitHub will not send delivery %s again. %s", delivery.guid, refusal)
            return
        # One at a time, or an `/approve` could arrive before the `/plan` that it followed.
        attempt = await self._log.next_attempt(delivery, ARRIVAL_SECONDS)
        logger.log(
            logging.INFO if attempt and attempt.succeeded else logging.WARNING,
            "Asked for the missed delivery %s, try %d of %d: %s",
            delivery.guid,
            len(delivery.attempts),
            self._settings.tries,
            attempt.status if attempt else "not sent yet",
        )

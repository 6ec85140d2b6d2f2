"""`POST /webhook`: verify, drop what is no command, store the rest, and answer at once."""

import logging
from dataclasses import dataclass

from aiohttp import web

from app.commands.grammar import may_hold_command
from app.github import events
from app.jobs.intake import Intake

logger = logging.getLogger(__name__)

LARGEST_DELIVERY = 25 * 1024 * 1024


@dataclass(frozen=True)
class Webhook:
    secret: str
    intake: Intake

    async def receive(self, request: web.Request) -> web.Response:
        """The answer's text says what was decided: GitHub keeps it with the delivery."""
        if (request.content_length or 0) > LARGEST_DELIVERY:
            return web.Response(status=413, text="A delivery may be 25 MB at most.")
        try:
            return await self._receive(request)
        except events.BadSignature as failure:
            logger.warning("Refused a delivery: %s Check GITHUB_WEBHOOK_SECRET.", failure)
            return web.Response(status=401, text=failure.message)
        except events.MalformedDelivery as failure:
            return web.Response(status=400, text=failure.message)

    async def _receive(self, request: web.Request) -> web.Response:
        delivery = events.verified_event(request.headers, await request.read(), self.secret)
        if reason := events.why_not_a_new_comment(delivery.event, delivery.data):
            return web.Response(text=f"Ignored. {reason}")
        if not may_hold_command(delivery.data["comment"]["body"] or ""):
            return web.Response(text="Ignored. The comment holds no command.")
        event = events.comment_event(delivery.delivery_id, delivery.data)
        receipt = await self.intake.submit(event)
        return web.Response(status=202 if receipt.acknowledged else 503, text=receipt.value)

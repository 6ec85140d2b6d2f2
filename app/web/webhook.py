"""`POST /webhook`: verify a delivery, store it if it matters, and respond at once."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping

from aiohttp import web

from app.domain.events import InstallationEvent, IssueChange
from app.github import webhooks
from app.github.large_json import LARGEST_ON_EVENT_LOOP
from app.jobs.intake import LONGEST_WAIT_SECONDS, IntakeResult
from app.jobs.issue_changes import record_change
from app.jobs.runtime import Runtime
from app.store.database import Unreachable
from app.web.access_control import AccessControl
from app.web.screening import Ignored, Screened, screen

logger = logging.getLogger(__name__)

LARGEST_DELIVERY = 25 * 1024 * 1024


class Webhook:
    def __init__(self, runtime: Runtime, access_control: AccessControl) -> None:
        self._access_control = access_control
        self._runtime = runtime
        self._settings = runtime.services.settings.server
        self._secret = runtime.services.settings.github.webhook_secret.get_secret_value()

    async def receive(self, request: web.Request) -> web.Response:
        """The response's text states the decision, because GitHub keeps it with the delivery."""
        if (request.content_length or 0) > LARGEST_DELIVERY:
            return web.Response(status=413, text="A delivery may be 25 MB at most.")
        try:
            return await self._receive(request)
        except webhooks.BadSignature as failure:
            logger.warning("Refused a delivery: %s Check GITHUB_WEBHOOK_SECRET.", failure)
            return web.Response(status=401, text=failure.message)
        except webhooks.MalformedDelivery as failure:
            return web.Response(status=400, text=failure.message)

    async def _receive(self, request: web.Request) -> web.Response:
        body = await request.read()
        if len(body) > LARGEST_ON_EVENT_LOOP:
            screened = await asyncio.to_thread(self._screen, request.headers, body)
        else:
            screened = self._screen(request.headers, body)
        if isinstance(screened, Ignored):
            return web.Response(text=screened.answer)
        if isinstance(screened, InstallationEvent):
            self._access_control.forget_all()
            return _respond(await _stored(self._runtime.housekeeping.record(screened)))
        if isinstance(screened, IssueChange):
            return _respond(await _stored(record_change(self._runtime.services, screened)))
        return _respond(await self._runtime.intake.submit(screened))

    def _screen(self, headers: Mapping[str, str], body: bytes) -> Screened:
        delivery = webhooks.verified_event(headers, body, self._secret)
        return screen(delivery.event, delivery.delivery_id, delivery.data, self._settings)


async def _stored(storing: Awaitable[None]) -> IntakeResult:
    try:
        await asyncio.wait_for(storing, LONGEST_WAIT_SECONDS)
    except (TimeoutError, *Unreachable):
        return IntakeResult.NO_DATABASE
    return IntakeResult.STORED


def _respond(result: IntakeResult) -> web.Response:
    return web.Response(status=202 if result.acknowledged else 503, text=result.value)

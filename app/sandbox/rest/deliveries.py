"""The App's webhook: its address, past deliveries, and asking for one again."""

import base64

from aiohttp import web

from app.sandbox.clock import timestamp
from app.sandbox.records import Attempt, Json
from app.sandbox.refusal import Invalid, Refusal, found
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.routing import Routes

RETENTION_SECONDS = 3 * 24 * 3600
ATTEMPT = "/app/hook/deliveries/{attempt_id:[0-9]+}"
# An attempt that got no answer has status 0, so neither filter finds it.
_STATUSES = {None: range(600), "success": range(200, 400), "failure": range(400, 600)}

routes = Routes()


@routes.app("GET", "/app/hook/config")
async def get_config(call: Call) -> web.Response:
    secret = {"secret": "********"} if call.hub.webhook_secret else {}
    url = found(call.hub.webhook_url)
    return reply({"url": url, "content_type": "json", "insecure_ssl": "0", **secret})


@routes.app("PATCH", "/app/hook/config")
async def update_config(call: Call) -> web.Response:
    call.hub.webhook_secret = call.field("secret", str, call.hub.webhook_secret)
    return await get_config(call)


@routes.app("GET", "/app/hook/deliveries")
async def list_deliveries(call: Call) -> web.Response:
    statuses = _STATUSES.get(call.query.get("status"))
    if statuses is None:
        raise Invalid("status")
    cursor = _cursor(call)
    attempts = [each for each in _kept(call) if each.status_code in statuses and each.id < cursor]
    page = attempts[: call.per_page]
    response = reply([_summary(attempt) for attempt in page])
    if len(attempts) > len(page):
        next_cursor = base64.b64encode(f"v1_{page[-1].id}".encode()).decode()
        response.headers["Link"] = call.link("next", cursor=next_cursor)
    return response


@routes.app("GET", ATTEMPT)
async def get_delivery(call: Call) -> web.Response:
    attempt = _attempt(call)
    details = {
        "url": attempt.url or "",
        "request": {"headers": attempt.request_headers, "payload": attempt.delivery.payload},
        "response": {"headers": attempt.response_headers, "payload": attempt.response_body},
    }
    return reply(_summary(attempt) | details)


@routes.app("POST", f"{ATTEMPT}/attempts")
async def redeliver(call: Call) -> web.Response:
    call.hub.webhooks.send_soon(_attempt(call).delivery)
    return reply({}, 202)


def _kept(call: Call) -> list[Attempt]:
    """Newest first."""
    oldest = call.hub.clock() - RETENTION_SECONDS
    return [each for each in reversed(call.hub.webhooks.attempts) if each.delivered_at >= oldest]


def _attempt(call: Call) -> Attempt:
    return found({each.id: each for each in _kept(call)}.get(int(call.path["attempt_id"])))


def _cursor(call: Call) -> int:
    if "cursor" not in call.query:
        return 2**63
    try:
        return int(base64.b64decode(call.query["cursor"]).removeprefix(b"v1_"))
    except ValueError:
        raise Refusal(400, "Invalid cursor") from None


def _summary(attempt: Attempt) -> Json:
    payload = attempt.delivery.payload
    return {
        "id": attempt.id,
        "guid": attempt.delivery.guid,
        "delivered_at": timestamp(attempt.delivered_at),
        "redelivery": attempt.redelivery,
        "duration": attempt.duration,
        "status": attempt.status,
        "status_code": attempt.status_code,
        "event": attempt.delivery.event,
        "action": payload.get("action"),
        "installation_id": payload.get("installation", {}).get("id"),
        "repository_id": payload.get("repository", {}).get("id"),
        "throttled_at": None,
    }

"""The App: its installations and their tokens, and its webhook's settings and deliveries."""

import base64
import secrets

from aiohttp import web

from app.sandbox import access
from app.sandbox.accounts import Installation, Token, grants, signing_key_pem
from app.sandbox.errors import HttpError, Invalid, or_404
from app.sandbox.records import Attempt, Json
from app.sandbox.rest.routing import Call, Routes, reply
from app.sandbox.state import timestamp

TOKEN_SECONDS = 3600
INSTALLATION = "/app/installations/{installation_id:[0-9]+}"
RETENTION_SECONDS = 3 * 24 * 3600
ATTEMPT = "/app/hook/deliveries/{attempt_id:[0-9]+}"
# An attempt without a response has status 0, so it matches neither filter.
_STATUSES = {None: range(600), "success": range(200, 400), "failure": range(400, 600)}

routes = Routes()


@routes.app("GET", "/app")
async def get_app(call: Call) -> web.Response:
    return reply({**call.shapes.app(), "installations_count": len(call.github.installations)})


@routes.anyone("POST", "/app-manifests/{code}/conversions")
async def convert_manifest(call: Call) -> web.Response:
    manifest = call.github.registrations.convert(call.path["code"])
    credentials = {
        "pem": signing_key_pem(),
        "client_secret": call.github.app.client_secret,
        "webhook_secret": (manifest.hook_attributes and call.github.webhook_secret) or None,
    }
    return reply(call.shapes.app() | credentials, 201)


@routes.app("GET", "/app/installations")
async def list_installations(call: Call) -> web.Response:
    return call.page(list(call.github.installations.values()), call.shapes.installation)


@routes.app("GET", INSTALLATION)
async def get_installation(call: Call) -> web.Response:
    return reply(call.shapes.installation(_installation(call)))


@routes.app("GET", "/installation", in_repository=True)
async def get_repository_installation(call: Call) -> web.Response:
    return reply(call.shapes.installation(or_404(call.github.installation_of(call.repository))))


@routes.app("POST", f"{INSTALLATION}/access_tokens")
async def create_token(call: Call) -> web.Response:
    github, installation = call.github, _installation(call)
    if installation.suspended_at:
        raise HttpError(403, "This installation has been suspended")
    ids, permissions = _repository_ids(call, installation), _permissions(call, installation)
    value = f"ghs_{github.app.id}_" + ".".join(secrets.token_urlsafe(n) for n in (27, 288, 64))
    expires_at = github.clock.second() + TOKEN_SECONDS
    github.tokens[value] = Token(
        value, github.bot, permissions, installation, ids or None, expires_at
    )
    repositories = [call.shapes.repository(github.repositories[key]) for key in sorted(ids)]
    answer = {
        "token": value,
        "expires_at": timestamp(expires_at),
        "permissions": permissions,
        "repository_selection": "selected",
        **({"repositories": repositories} if ids else {}),
    }
    return reply(answer, 201)


@routes.anyone("GET", "/installation/repositories")
async def list_repositories(call: Call) -> web.Response:
    if not access.require_token(call.token).installation:
        raise HttpError(403, "This needs an installation access token.")
    repositories = call.github.repositories.values()
    reached = [each for each in repositories if access.has_grant(call.github, call.token, each)]
    return call.page(reached, call.shapes.repository, "repositories")


def _installation(call: Call) -> Installation:
    return or_404(call.github.installations.get(int(call.path["installation_id"])))


def _repository_ids(call: Call, installation: Installation) -> frozenset[int]:
    by_name = {
        call.github.repositories[key].name.lower(): key for key in installation.repository_ids
    }
    named = [by_name.get(name.lower(), 0) for name in call.items("repositories", str)]
    ids = frozenset(named + call.items("repository_ids", int))
    if not ids <= installation.repository_ids:
        raise HttpError(
            422,
            "There is at least one repository that does not exist or is not accessible to the "
            "parent installation.",
        )
    return ids


def _permissions(call: Call, installation: Installation) -> dict[str, str]:
    asked: dict[str, str] = call.field("permissions", dict, {}) or installation.permissions
    if not all(grants(installation.permissions, name, level) for name, level in asked.items()):
        raise HttpError(422, "The permissions requested are not granted to this installation.")
    return {"metadata": "read", **asked}


@routes.app("GET", "/app/hook/config")
async def get_config(call: Call) -> web.Response:
    secret = {"secret": "********"} if call.github.webhook_secret else {}
    url = or_404(call.github.webhook_url)
    return reply({"url": url, "content_type": "json", "insecure_ssl": "0", **secret})


@routes.app("PATCH", "/app/hook/config")
async def update_config(call: Call) -> web.Response:
    call.github.webhook_secret = call.field("secret", str, call.github.webhook_secret)
    return await get_config(call)


@routes.app("GET", "/app/hook/deliveries")
async def list_deliveries(call: Call) -> web.Response:
    statuses = _STATUSES.get(call.query.get("status"))
    if statuses is None:
        raise Invalid("status")
    cursor = _cursor(call)
    attempts = [
        each
        for each in _retained_attempts(call)
        if each.status_code in statuses and each.id < cursor
    ]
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
    call.github.webhooks.send_soon(_attempt(call).delivery)
    return reply({}, 202)


def _retained_attempts(call: Call) -> list[Attempt]:
    """Newest first."""
    oldest = call.github.clock() - RETENTION_SECONDS
    return [each for each in reversed(call.github.webhooks.attempts) if each.delivered_at >= oldest]


def _attempt(call: Call) -> Attempt:
    return or_404(
        {each.id: each for each in _retained_attempts(call)}.get(int(call.path["attempt_id"]))
    )


def _cursor(call: Call) -> int:
    if "cursor" not in call.query:
        return 2**63
    try:
        return int(base64.b64decode(call.query["cursor"]).removeprefix(b"v1_"))
    except ValueError:
        raise HttpError(400, "Invalid cursor") from None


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

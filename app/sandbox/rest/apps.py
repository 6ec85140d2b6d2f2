"""The App itself: its installations and their tokens."""

import secrets

from aiohttp import web

from app.sandbox import access
from app.sandbox.accounts import Installation, Token, grants, signing_key_pem
from app.sandbox.clock import timestamp
from app.sandbox.refusal import Refusal, found
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.routing import Routes

TOKEN_SECONDS = 3600
INSTALLATION = "/app/installations/{installation_id:[0-9]+}"

routes = Routes()


@routes.app("GET", "/app")
async def get_app(call: Call) -> web.Response:
    return reply({**call.shapes.app(), "installations_count": len(call.hub.installations)})


@routes.anyone("POST", "/app-manifests/{code}/conversions")
async def convert_manifest(call: Call) -> web.Response:
    manifest = call.hub.registrations.convert(call.path["code"])
    credentials = {
        "pem": signing_key_pem(),
        "client_secret": call.hub.app.client_secret,
        "webhook_secret": (manifest.hook_attributes and call.hub.webhook_secret) or None,
    }
    return reply(call.shapes.app() | credentials, 201)


@routes.app("GET", "/app/installations")
async def list_installations(call: Call) -> web.Response:
    return call.page(list(call.hub.installations.values()), call.shapes.installation)


@routes.app("GET", INSTALLATION)
async def get_installation(call: Call) -> web.Response:
    return reply(call.shapes.installation(_installation(call)))


@routes.app("GET", "/installation", in_repository=True)
async def get_repository_installation(call: Call) -> web.Response:
    return reply(call.shapes.installation(found(call.hub.installation_of(call.repository))))


@routes.app("POST", f"{INSTALLATION}/access_tokens")
async def create_token(call: Call) -> web.Response:
    hub, installation = call.hub, _installation(call)
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    ids, permissions = _repository_ids(call, installation), _permissions(call, installation)
    value = f"ghs_{hub.app.id}_" + ".".join(secrets.token_urlsafe(n) for n in (27, 288, 64))
    expires_at = hub.clock.second() + TOKEN_SECONDS
    hub.tokens[value] = Token(value, hub.bot, permissions, installation, ids or None, expires_at)
    repositories = [call.shapes.repository(hub.repositories[key]) for key in sorted(ids)]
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
    if not access.signed_in(call.token).installation:
        raise Refusal(403, "This needs an installation access token.")
    repositories = call.hub.repositories.values()
    reached = [each for each in repositories if access.reaches(call.hub, call.token, each)]
    return call.page(reached, call.shapes.repository, "repositories")


def _installation(call: Call) -> Installation:
    return found(call.hub.installations.get(int(call.path["installation_id"])))


def _repository_ids(call: Call, installation: Installation) -> frozenset[int]:
    by_name = {call.hub.repositories[key].name.lower(): key for key in installation.repository_ids}
    named = [by_name.get(name.lower(), 0) for name in call.items("repositories", str)]
    ids = frozenset(named + call.items("repository_ids", int))
    if not ids <= installation.repository_ids:
        raise Refusal(
            422,
            "There is at least one repository that does not exist or is not accessible to the "
            "parent installation.",
        )
    return ids


def _permissions(call: Call, installation: Installation) -> dict[str, str]:
    asked: dict[str, str] = call.field("permissions", dict, {}) or installation.permissions
    if not all(grants(installation.permissions, name, level) for name, level in asked.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    return {"metadata": "read", **asked}

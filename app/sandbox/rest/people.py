"""People: who a token belongs to, their role in a repository, and their teams."""

import base64
from functools import partial

from aiohttp import web

from app.sandbox import access
from app.sandbox.accounts import Installation, Role, User
from app.sandbox.content import Repository
from app.sandbox.errors import HttpError, NotFound, or_404
from app.sandbox.records import Json
from app.sandbox.rest.routing import Call, Routes, reply
from app.sandbox.shapes import times

# The `permission` field predates these two roles, and reports the next lower one.
_LEGACY = {"maintain": "write", "triage": "read"}
_FLAGS = {
    "pull": "read",
    "triage": "triage",
    "push": "write",
    "maintain": "maintain",
    "admin": "admin",
}

routes = Routes()


def repository_for_caller(call: Call, repository: Repository) -> Json:
    """The repository's JSON, with `permissions` if the caller is a user."""
    shape = call.shapes.repository(repository)
    if call.token and not call.token.installation:
        shape["permissions"] = _flags(repository.role_of(call.actor))
    return shape


@routes.anyone("GET", "/user")
async def get_user(call: Call) -> web.Response:
    profile = {
        **call.shapes.user(_person(call)),
        "user_view_type": "public",
        **dict.fromkeys(("bio", "blog", "company", "email", "hireable", "location", "name")),
        **dict.fromkeys(("followers", "following", "public_gists", "public_repos"), 0),
        **times(call.github.app.created_at),
    }
    return reply(profile)


@routes.anyone("GET", "/user/installations")
async def list_installations(call: Call) -> web.Response:
    _person(call)
    if not access.require_token(call.token).via_app:
        raise HttpError(403, "This needs an access token that is authorized to a GitHub App.")
    shared = [
        each for each in call.github.installations.values() if _granted_repositories(call, each)
    ]
    return call.page(shared, call.shapes.installation, "installations")


@routes.anyone("GET", "/user/installations/{installation_id:[0-9]+}/repositories")
async def list_installed_repositories(call: Call) -> web.Response:
    installation = call.github.installations.get(int(call.path["installation_id"]))
    granted = _granted_repositories(call, or_404(installation))
    if not granted:
        raise NotFound
    return call.page(granted, partial(repository_for_caller, call), "repositories")


@routes.client("DELETE", "/applications/{client_id}/token")
async def revoke_token(call: Call) -> web.Response:
    app = call.github.app
    expected = base64.b64encode(f"{app.client_id}:{app.client_secret}".encode()).decode()
    token = or_404(call.github.tokens.get(call.field("access_token", str)))
    if (call.path["client_id"], call.credential) != (app.client_id, expected) or not token.via_app:
        raise NotFound
    token.revoked = True
    return web.Response(status=204)


@routes.repository("GET", "/collaborators/{login}/permission", "metadata=read")
async def get_permission(call: Call) -> web.Response:
    call.require_role("write")
    if not access.has_grant(call.github, call.token, call.repository):
        raise access.not_accessible("metadata=read")
    user = call.github.user(call.path["login"])
    role = call.repository.role_of(user)
    name = "" if role.base == "none" else role.name
    collaborator = {**call.shapes.user(user), "role_name": name, "permissions": _flags(role)}
    permission = _LEGACY.get(role.base, role.base)
    return reply({"permission": permission, "role_name": name, "user": collaborator})


@routes.anyone("GET", "/orgs/{org}/teams/{slug}/memberships/{login}")
async def get_membership(call: Call) -> web.Response:
    token, organization = access.require_token(call.token), call.path["org"].lower()
    elsewhere = token.installation and token.installation.account.login.lower() != organization
    if elsewhere or not token.allows("members", "read"):
        raise access.not_accessible("members=read")
    team = or_404(call.github.teams.get(f"{organization}/{call.path['slug'].lower()}"))
    state = or_404(team.get(call.github.user(call.path["login"])))
    return reply({"state": state, "role": "member", "url": str(call.request.url)})


def _person(call: Call) -> User:
    if access.require_token(call.token).installation:
        raise HttpError(403, "Resource not accessible by integration")
    return call.actor


def _granted_repositories(call: Call, installation: Installation) -> list[Repository]:
    """The installation's repositories in which the caller has an explicit role."""
    person = _person(call)
    repositories = (call.github.repositories[key] for key in sorted(installation.repository_ids))
    return [each for each in repositories if person in each.roles or person == each.owner]


def _flags(role: Role) -> dict[str, bool]:
    return {flag: role.at_least(needed) for flag, needed in _FLAGS.items()}

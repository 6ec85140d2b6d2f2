"""Comments on issues, and reactions to them."""

from aiohttp import web

from app.sandbox import access
from app.sandbox.content import Issue, Reaction
from app.sandbox.errors import HttpError, Invalid, or_404
from app.sandbox.rest.routing import COMMENT, ISSUE, Call, Routes, reply
from app.sandbox.shapes import REACTIONS

LARGEST_BODY_BYTES = 262_144

routes = Routes()


def require_body_fits(body: str) -> None:
    # GitHub's limit is in bytes, although its message says characters.
    if len(body.encode()) > LARGEST_BODY_BYTES:
        raise Invalid("body", "unprocessable", "Body is too long (maximum is 65536 characters)")


@routes.repository("GET", f"{ISSUE}/comments", "issues=read")
async def list_comments(call: Call) -> web.Response:
    since = call.since()
    comments = [comment for comment in call.issue.comments if comment.updated_at >= since]
    return call.page(comments, lambda comment: call.with_html(call.shapes.comment(comment)))


@routes.repository("GET", COMMENT, "issues=read")
async def get_comment(call: Call) -> web.Response:
    return reply(call.with_html(call.shapes.comment(call.comment)))


@routes.repository("POST", f"{ISSUE}/comments", "issues=write")
async def create_comment(call: Call) -> web.Response:
    issue, body = call.issue, call.field("body", str)
    _require_unlocked(call, issue, "comment")
    if not body.strip():
        raise Invalid("body", "unprocessable", "Body cannot be blank")
    require_body_fits(body)
    comment = await call.github.comment(issue, call.actor.login, body, deliver=False)
    call.log_write("comment", issue, body)
    call.notify(comment.delivery)
    return reply(call.shapes.comment(comment), 201)


@routes.repository("GET", f"{COMMENT}/reactions", "issues=read")
async def list_reactions(call: Call) -> web.Response:
    content = call.query.get("content")
    reactions = [each for each in call.comment.reactions if content in (None, each.content)]
    return call.page(reactions, call.shapes.reaction)


@routes.repository("POST", f"{COMMENT}/reactions", "issues=write")
async def create_reaction(call: Call) -> web.Response:
    comment, content = call.comment, call.field("content", str)
    _require_unlocked(call, comment.issue, "reaction")
    if content not in REACTIONS:
        raise Invalid("content")
    for given in comment.reactions:
        if (given.user, given.content) == (call.actor, content):
            return reply(call.shapes.reaction(given))
    reaction = Reaction(call.github.next_id(), call.actor, content, call.github.clock.second())
    comment.reactions.append(reaction)
    call.log_write("reaction.add", comment.issue, content)
    return reply(call.shapes.reaction(reaction), 201)


@routes.repository("DELETE", COMMENT + "/reactions/{reaction_id:[0-9]+}", "issues=write")
async def delete_reaction(call: Call) -> web.Response:
    own = {each.id: each for each in call.comment.reactions if each.user == call.actor}
    reaction = or_404(own.get(int(call.path["reaction_id"])))
    call.comment.reactions.remove(reaction)
    call.log_write("reaction.remove", call.comment.issue, reaction.content)
    return web.Response(status=204)


def _require_unlocked(call: Call, issue: Issue, what: str) -> None:
    token = access.require_token(call.token)
    exempt = not token.installation and issue.repository.role_of(token.user).at_least("write")
    if issue.locked and not exempt:
        raise HttpError(403, f"Unable to create {what} because issue is locked.")

"""Issues and their assignees."""

from aiohttp import web

from app.sandbox.content import Issue
from app.sandbox.refusal import Invalid, Refusal
from app.sandbox.rest import relations
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.comments import require_fits
from app.sandbox.rest.labels import put_on
from app.sandbox.rest.routing import ISSUE, Routes

LONGEST_TITLE = 256
MOST_ASSIGNEES = 10

routes = Routes()


@routes.repository("GET", ISSUE, "issues=read")
async def get_issue(call: Call) -> web.Response:
    return reply(call.shapes.issue(call.issue))


@routes.repository("GET", "/issues", "issues=read")
async def list_issues(call: Call) -> web.Response:
    issues = [issue for issue in call.repository.live_issues if _is_wanted(call, issue)]
    if call.query.get("sort") == "updated":
        issues.sort(key=lambda issue: issue.updated_at)
    if call.query.get("direction") != "asc":
        issues.reverse()
    return call.page(issues, call.shapes.issue)


@routes.repository("POST", "/issues", "issues=write")
async def create_issue(call: Call) -> web.Response:
    if not call.repository.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")
    title, body = call.field("title", str), call.field("body", str, "")
    labels, assignees = call.items("labels", str), call.items("assignees", str)
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise Invalid("title")
    require_fits(body)
    parent = relations.requested_parent(call)
    issue = call.hub.add_issue(call.repository, title, body or None, author=call.actor.login)
    call.wrote("issue.create", issue, title)
    put_on(call, issue, labels)
    _assign(call, issue, assignees)
    if parent:
        relations.adopt(call, parent, issue)
    return reply(call.shapes.issue(issue), 201)


@routes.repository("POST", f"{ISSUE}/assignees", "issues=write")
async def add_assignees(call: Call) -> web.Response:
    call.require_role("triage")
    _assign(call, call.issue, call.items("assignees", str))
    return reply(call.shapes.issue(call.issue), 201)


def _assign(call: Call, issue: Issue, logins: list[str]) -> None:
    """Whoever cannot be assigned is skipped in silence."""
    involved = {issue.user, *issue.repository.roles, *(each.user for each in issue.comments)}
    for user in map(call.hub.user, logins):
        if user in involved and len(issue.assignees) < MOST_ASSIGNEES:
            issue.assignees = list(dict.fromkeys([*issue.assignees, user]))
            call.wrote("assignee.add", issue, user.login)


def _is_wanted(call: Call, issue: Issue) -> bool:
    labels = {name.strip() for name in call.query.get("labels", "").lower().split(",") if name}
    creator = call.query.get("creator")
    return (
        call.query.get("state", "open") in ("all", issue.state)
        and labels <= {name.lower() for name in issue.label_names}
        and (not creator or issue.user == call.hub.user(creator))
        and issue.updated_at >= call.since()
    )

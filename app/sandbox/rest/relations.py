"""Sub-issues and blocked-by dependencies, which an older Enterprise Server lacks."""

from collections.abc import Iterator

from aiohttp import web

from app.sandbox import access
from app.sandbox.content import Issue
from app.sandbox.refusal import Invalid, NotFound, found
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.routing import ISSUE, Routes

MOST_CHILDREN = 100
MOST_LEVELS = 8
MOST_DEPENDENCIES = 50

routes = Routes()


@routes.repository("GET", f"{ISSUE}/sub_issues", "issues=read")
async def list_sub_issues(call: Call) -> web.Response:
    _require(call.hub.sub_issues)
    return _list(call, call.issue.sub_issues)


@routes.repository("GET", f"{ISSUE}/parent", "issues=read")
async def get_parent(call: Call) -> web.Response:
    _require(call.hub.sub_issues)
    parent = found(call.issue.parent)
    return reply(call.shapes.issue(_by_id(call, parent.id)))


@routes.repository("POST", f"{ISSUE}/sub_issues", "issues=write")
async def add_sub_issue(call: Call) -> web.Response:
    _require(call.hub.sub_issues)
    call.require_role("triage")
    parent, child = call.issue, _by_id(call, call.field("sub_issue_id", int))
    if child.parent or child in _lineage(parent):
        message = "Issue may not contain duplicate sub-issues and may only have one parent"
        raise Invalid("sub_issue_id", message=message)
    if child.repository.owner != parent.repository.owner:
        raise Invalid("sub_issue_id", message="Sub issue must have the same owner as the parent")
    _require_room(parent)
    adopt(call, parent, child)
    return reply(call.shapes.issue(parent), 201)


@routes.repository("GET", f"{ISSUE}/dependencies/blocked_by", "issues=read")
async def list_blockers(call: Call) -> web.Response:
    _require(call.hub.dependencies)
    return _list(call, call.issue.blocked_by)


@routes.repository("GET", f"{ISSUE}/dependencies/blocking", "issues=read")
async def list_blocked(call: Call) -> web.Response:
    _require(call.hub.dependencies)
    return _list(call, _blocked_by(call, call.issue))


@routes.repository("POST", f"{ISSUE}/dependencies/blocked_by", "issues=write")
async def add_blocker(call: Call) -> web.Response:
    _require(call.hub.dependencies)
    call.require_role("triage")
    issue, blocker = call.issue, _by_id(call, call.field("issue_id", int))
    if blocker in issue.blocked_by:
        raise Invalid("issue_id", "already_exists", "Target issue has already been taken")
    if blocker is issue or issue in blocker.blocked_by:
        raise Invalid("issue_id", message="This dependency would create a cycle")
    if max(len(issue.blocked_by), len(_blocked_by(call, blocker))) >= MOST_DEPENDENCIES:
        raise Invalid("issue_id", message=f"At most {MOST_DEPENDENCIES} dependencies each way")
    issue.blocked_by.append(blocker)
    call.wrote("blocked_by.add", issue, f"#{blocker.number}")
    return reply(call.shapes.issue(issue), 201)


def requested_parent(call: Call) -> Issue | None:
    """A new issue's parent. A host without sub-issues ignores the field, as any unknown one."""
    if not call.hub.sub_issues or call.json.get("parent_issue_id") is None:
        return None
    parent = _by_id(call, call.field("parent_issue_id", int))
    _require_room(parent)
    return parent


def adopt(call: Call, parent: Issue, child: Issue) -> None:
    child.parent = parent
    parent.sub_issues.append(child)
    call.wrote("sub_issue.add", parent, f"#{child.number}")


def _require(feature: bool) -> None:
    if not feature:
        raise NotFound


def _require_room(parent: Issue) -> None:
    if len(parent.sub_issues) >= MOST_CHILDREN or len(list(_lineage(parent))) >= MOST_LEVELS:
        message = f"At most {MOST_CHILDREN} sub-issues and {MOST_LEVELS} levels"
        raise Invalid("sub_issue_id", message=message)


def _lineage(issue: Issue | None) -> Iterator[Issue]:
    while issue:
        yield issue
        issue = issue.parent


def _visible(call: Call) -> dict[int, Issue]:
    return {
        issue.id: issue
        for repository in call.hub.repositories.values()
        if access.can_see(call.hub, call.token, repository)
        for issue in repository.live_issues
    }


def _by_id(call: Call, issue_id: int) -> Issue:
    return found(_visible(call).get(issue_id))


def _blocked_by(call: Call, blocker: Issue) -> list[Issue]:
    return [issue for issue in _visible(call).values() if blocker in issue.blocked_by]


def _list(call: Call, issues: list[Issue]) -> web.Response:
    visible = _visible(call)
    return call.page([issue for issue in issues if issue.id in visible], call.shapes.issue)

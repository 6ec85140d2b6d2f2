"""Issues, with their assignees, sub-issues and dependencies. Older hosts lack the last two."""

from collections.abc import Iterator

from aiohttp import web

from app.sandbox import access
from app.sandbox.content import Issue
from app.sandbox.errors import HttpError, Invalid, NotFound, or_404
from app.sandbox.rest.comments import require_body_fits
from app.sandbox.rest.labels import attach_labels
from app.sandbox.rest.routing import ISSUE, Call, Routes, reply

LONGEST_TITLE = 256
MOST_ASSIGNEES = 10
MOST_CHILDREN = 100
MOST_LEVELS = 8
MOST_DEPENDENCIES = 50

routes = Routes()


@routes.repository("GET", ISSUE, "issues=read")
async def get_issue(call: Call) -> web.Response:
    return reply(call.with_html(call.shapes.issue(call.issue)))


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
        raise HttpError(410, "Issues has been disabled in this repository.")
    title, body = call.field("title", str), call.field("body", str, "")
    labels, assignees = call.items("labels", str), call.items("assignees", str)
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise Invalid("title")
    require_body_fits(body)
    parent = _requested_parent(call)
    issue = call.github.add_issue(call.repository, title, body or None, author=call.actor.login)
    call.log_write("issue.create", issue, title)
    call.notify(call.github.issue_event("opened", issue, call.actor))
    attach_labels(call, issue, labels)
    _assign(call, issue, assignees)
    if parent:
        _link_sub_issue(call, parent, issue)
    return reply(call.shapes.issue(issue), 201)


@routes.repository("POST", f"{ISSUE}/assignees", "issues=write")
async def add_assignees(call: Call) -> web.Response:
    call.require_role("triage")
    _assign(call, call.issue, call.items("assignees", str))
    return reply(call.shapes.issue(call.issue), 201)


def _assign(call: Call, issue: Issue, logins: list[str]) -> None:
    """Like GitHub, silently skip a user who cannot be assigned."""
    involved = {issue.user, *issue.repository.roles, *(each.user for each in issue.comments)}
    for user in map(call.github.user, logins):
        if user in involved and len(issue.assignees) < MOST_ASSIGNEES:
            issue.assignees = list(dict.fromkeys([*issue.assignees, user]))
            call.log_write("assignee.add", issue, user.login)


def _is_wanted(call: Call, issue: Issue) -> bool:
    labels = {name.strip() for name in call.query.get("labels", "").lower().split(",") if name}
    creator = call.query.get("creator")
    return (
        call.query.get("state", "open") in ("all", issue.state)
        and labels <= {name.lower() for name in issue.label_names}
        and (not creator or issue.user == call.github.user(creator))
        and issue.updated_at >= call.since()
    )


@routes.repository("GET", f"{ISSUE}/sub_issues", "issues=read")
async def list_sub_issues(call: Call) -> web.Response:
    _require_feature(call.github.sub_issues)
    return _list(call, call.issue.sub_issues)


@routes.repository("GET", f"{ISSUE}/parent", "issues=read")
async def get_parent(call: Call) -> web.Response:
    _require_feature(call.github.sub_issues)
    parent = or_404(call.issue.parent)
    return reply(call.shapes.issue(_by_id(call, parent.id)))


@routes.repository("POST", f"{ISSUE}/sub_issues", "issues=write")
async def add_sub_issue(call: Call) -> web.Response:
    _require_feature(call.github.sub_issues)
    call.require_role("triage")
    parent, child = call.issue, _by_id(call, call.field("sub_issue_id", int))
    if child.parent or child in _ancestors(parent):
        message = "Issue may not contain duplicate sub-issues and may only have one parent"
        raise Invalid("sub_issue_id", message=message)
    if child.repository.owner != parent.repository.owner:
        raise Invalid("sub_issue_id", message="Sub issue must have the same owner as the parent")
    _require_space_for_child(parent)
    _link_sub_issue(call, parent, child)
    return reply(call.shapes.issue(parent), 201)


@routes.repository("GET", f"{ISSUE}/dependencies/blocked_by", "issues=read")
async def list_blockers(call: Call) -> web.Response:
    _require_feature(call.github.dependencies)
    return _list(call, call.issue.blocked_by)


@routes.repository("GET", f"{ISSUE}/dependencies/blocking", "issues=read")
async def list_blocked(call: Call) -> web.Response:
    _require_feature(call.github.dependencies)
    return _list(call, _blocked_by(call, call.issue))


@routes.repository("POST", f"{ISSUE}/dependencies/blocked_by", "issues=write")
async def add_blocker(call: Call) -> web.Response:
    _require_feature(call.github.dependencies)
    call.require_role("triage")
    issue, blocker = call.issue, _by_id(call, call.field("issue_id", int))
    if blocker in issue.blocked_by:
        raise Invalid("issue_id", "already_exists", "Target issue has already been taken")
    if blocker is issue or issue in blocker.blocked_by:
        raise Invalid("issue_id", message="This dependency would create a cycle")
    if max(len(issue.blocked_by), len(_blocked_by(call, blocker))) >= MOST_DEPENDENCIES:
        raise Invalid("issue_id", message=f"At most {MOST_DEPENDENCIES} dependencies each way")
    issue.blocked_by.append(blocker)
    call.log_write("blocked_by.add", issue, f"#{blocker.number}")
    return reply(call.shapes.issue(issue), 201)


def _requested_parent(call: Call) -> Issue | None:
    """The parent named for a new issue. A host without sub-issues ignores the field."""
    if not call.github.sub_issues or call.json.get("parent_issue_id") is None:
        return None
    parent = _by_id(call, call.field("parent_issue_id", int))
    _require_space_for_child(parent)
    return parent


def _link_sub_issue(call: Call, parent: Issue, child: Issue) -> None:
    child.parent = parent
    parent.sub_issues.append(child)
    call.log_write("sub_issue.add", parent, f"#{child.number}")


def _require_feature(feature: bool) -> None:
    if not feature:
        raise NotFound


def _require_space_for_child(parent: Issue) -> None:
    if len(parent.sub_issues) >= MOST_CHILDREN or len(list(_ancestors(parent))) >= MOST_LEVELS:
        message = f"At most {MOST_CHILDREN} sub-issues and {MOST_LEVELS} levels"
        raise Invalid("sub_issue_id", message=message)


def _ancestors(issue: Issue | None) -> Iterator[Issue]:
    while issue:
        yield issue
        issue = issue.parent


def _visible(call: Call) -> dict[int, Issue]:
    return {
        issue.id: issue
        for repository in call.github.repositories.values()
        if access.can_see(call.github, call.token, repository)
        for issue in repository.live_issues
    }


def _by_id(call: Call, issue_id: int) -> Issue:
    return or_404(_visible(call).get(issue_id))


def _blocked_by(call: Call, blocker: Issue) -> list[Issue]:
    return [issue for issue in _visible(call).values() if blocker in issue.blocked_by]


def _list(call: Call, issues: list[Issue]) -> web.Response:
    visible = _visible(call)
    return call.page([issue for issue in issues if issue.id in visible], call.shapes.issue)

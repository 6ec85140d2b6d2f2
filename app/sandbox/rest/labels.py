"""A repository's labels, and those on an issue."""

import re
from functools import partial

from aiohttp import web

from app.sandbox.content import Issue
from app.sandbox.errors import Invalid, NotFound, or_404
from app.sandbox.rest.routing import ISSUE, Call, Routes, reply

LONGEST_NAME = 50
LONGEST_DESCRIPTION = 100

routes = Routes()


@routes.repository("GET", "/labels", "issues=read")
async def list_labels(call: Call) -> web.Response:
    labels = list(call.repository.labels.values())
    return call.page(labels, partial(call.shapes.label, call.repository))


@routes.repository("GET", "/labels/{name:.+}", "issues=read")
async def get_label(call: Call) -> web.Response:
    label = or_404(call.repository.labels.get(call.path["name"].lower()))
    return reply(call.shapes.label(call.repository, label))


@routes.repository("POST", "/labels", "issues=write")
async def create_label(call: Call) -> web.Response:
    call.require_role("write")
    name, color = call.field("name", str), call.field("color", str, "ededed")
    description = call.field("description", str, "")
    _require_name(name)
    if name.lower() in call.repository.labels:
        raise Invalid("name", "already_exists")
    if not re.fullmatch("[0-9a-fA-F]{6}", color):
        raise Invalid("color")
    if len(description) > LONGEST_DESCRIPTION:
        raise Invalid("description")
    label = call.github.add_label(call.repository, name, color, description)
    call.log_write("label.create", None, name)
    return reply(call.shapes.label(call.repository, label), 201)


@routes.repository("GET", f"{ISSUE}/labels", "issues=read")
async def list_issue_labels(call: Call) -> web.Response:
    return call.page(call.issue.labels, partial(call.shapes.label, call.repository))


@routes.repository("POST", f"{ISSUE}/labels", "issues=write")
async def add_labels(call: Call) -> web.Response:
    call.require_role("triage")
    issue, names = call.issue, call.items("labels", str)
    if not names:
        raise Invalid("labels", "missing_field")
    for name in names:
        _require_name(name)
    attach_labels(call, issue, names)
    return reply(call.shapes.issue(issue)["labels"])


@routes.repository("DELETE", ISSUE + "/labels/{name:.+}", "issues=write")
async def remove_label(call: Call) -> web.Response:
    call.require_role("triage")
    issue, label = call.issue, call.repository.labels.get(call.path["name"].lower())
    if label is None or label not in issue.labels:
        raise NotFound("Label does not exist")
    issue.labels.remove(label)
    issue.updated_at = call.github.clock.second()
    call.log_write("label.remove", issue, label.name)
    call.notify(call.github.label_event("unlabeled", issue, call.actor, label))
    return reply(call.shapes.issue(issue)["labels"])


def attach_labels(call: Call, issue: Issue, names: list[str]) -> None:
    """Add labels to an issue. A missing label is created, which is logged as a write."""
    for name in names:
        if name.lower() not in issue.repository.labels:
            call.log_write("label.create", None, name)
        label = call.github.add_label(issue.repository, name)
        issue.updated_at = call.github.clock.second()
        if label not in issue.labels:
            issue.labels.append(label)
            call.notify(call.github.label_event("labeled", issue, call.actor, label))
        call.log_write("label.add", issue, label.name)


def _require_name(name: str) -> None:
    if not name.strip() or len(name) > LONGEST_NAME:
        raise Invalid("name")

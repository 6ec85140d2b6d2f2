"""When a label that the policy lists starts no draft, although its sender may give `/plan`."""

import sqlalchemy as sa

from app.commands.table import CommandName
from app.config.policy.model import label_key
from app.domain.events import CommandEvent, LabelEvent
from app.domain.github import Issue, NotFound
from app.domain.issue_state import IssueFacts, IssueState
from app.github.reader import GitHubReader
from app.handler_api.outcome import Refused, verdict_on
from app.jobs.dispatch import refusal_reason
from app.store import commands, issue_states, plans
from app.store.records import CommandRecord, IssueKey, Verdict


def why_no_draft(connection: sa.Connection, event: CommandEvent) -> Verdict | None:
    """Judging by the database. None for a comment, which may ask for any number of plans."""
    if not isinstance(event, LabelEvent):
        return None
    key = IssueKey.of(event)
    facts = issue_states.get(connection, key)
    if facts and (facts.issue_state.is_gone or _was_closed_since(facts, event)):
        return _not_open(facts.issue_state)
    if number := plans.state(connection, key).revision:
        reason = f"The issue already has a plan, revision {number}. A label starts no second one."
        return verdict_on(Refused("already-planned", reason))
    others = (each for each in commands.under_way(connection, key) if each.id != event.trigger.id)
    if any(map(_makes_a_plan, others)):
        reason = "A plan was already being made. A label starts no second one."
        return verdict_on(Refused("already-planned", reason))
    return None


async def why_label_is_outdated(reader: GitHubReader, event: LabelEvent) -> Verdict | None:
    """Judging by the issue as GitHub has it now."""
    try:
        issue = await reader.issue(event.repository.full_name, event.issue.number)
    except NotFound:
        return _not_open("deleted or transferred")
    if await _was_transferred(reader, event, issue):
        return _not_open(IssueState.TRANSFERRED)
    if IssueState.of(issue) is not IssueState.OPEN:
        return _not_open(IssueState.CLOSED)
    if label_key(event.label) not in map(label_key, issue.labels):
        reason = "The label was removed before its draft could start."
        return verdict_on(Refused("label-removed", reason))
    return None


async def _was_transferred(reader: GitHubReader, event: LabelEvent, found: Issue) -> bool:
    """GitHub redirects to a transferred issue. A new address may also be a renamed repository."""
    if found.url == event.issue.url:
        return False
    repository = await reader.repository(event.repository.full_name)
    return found.url != f"{repository.url}/issues/{event.issue.number}"


def _was_closed_since(facts: IssueFacts, event: LabelEvent) -> bool:
    """The issue was open when it got the label, so an older closing has been undone."""
    is_newer = facts.seen_at is not None and facts.seen_at >= event.trigger.at
    return is_newer and facts.issue_state is IssueState.CLOSED


def _makes_a_plan(record: CommandRecord) -> bool:
    admission = record.admission
    if admission is None or record.cancelled_by or refusal_reason(admission):
        return False
    return admission.command.name == CommandName.PLAN


def _not_open(state: str) -> Verdict:
    reason = f"The issue was {state} before its draft could start."
    return verdict_on(Refused("issue-not-open", reason))

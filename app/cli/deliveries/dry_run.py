"""A dry run: what the server would do with a payload. It writes nothing and calls no model."""

import uuid
from dataclasses import dataclass, field
from typing import Any

from app.cli.deliveries.details import command_decision, format_command
from app.cli.deliveries.lookup import DeliveryLookup
from app.config.notify_settings import NotifySettings
from app.domain.events import AccessChange, CommandEvent, InstallationEvent, IssueChange, LabelEvent
from app.domain.writes import WriteScope
from app.jobs.admission import AdmissionControl
from app.jobs.dispatch import refusal_reason
from app.jobs.label_triggers import why_no_draft
from app.jobs.transitions import cancelled_verdict, is_overtaken, is_queued
from app.store import commands, plans
from app.store.records import Admission, CommandRecord, IssueKey, Status, Verdict
from app.values import Value
from app.web.screening import Ignored, screen

_CHANGES = {
    AccessChange.GIVEN: "The repositories would be marked as installed, and their plans kept.",
    AccessChange.SUSPENDED: "The installation's jobs would be stopped.",
    AccessChange.TAKEN: "The repositories' cached source would be deleted, and later their plans.",
}


@dataclass(frozen=True)
class Payload:
    event: str
    data: dict[str, Any]
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))


class DryRun(Value):
    outcome: str
    """`run`, `recorded`, or the status with which the command would end without running."""
    reason: str
    code: str | None = None
    command: str | None = None
    sender: str | None = None
    role: str | None = None
    policy: str | None = None
    writes: tuple[WriteScope, ...] = ()
    """The writes that the command would be granted."""
    on_record: str | None = None
    """What became of the command, if it is already stored and this would be a duplicate."""


async def dry_run(lookup: DeliveryLookup, payload: Payload) -> DryRun:
    screened = screen(payload.event, payload.guid, payload.data, lookup.settings)
    if isinstance(screened, Ignored):
        return DryRun(outcome=Status.IGNORED, reason=screened.reason)
    if isinstance(screened, InstallationEvent):
        return DryRun(outcome="recorded", reason=_CHANGES[screened.access])
    if isinstance(screened, IssueChange):
        return DryRun(outcome="recorded", reason=_describe_change(screened), sender=screened.sender)
    return await _dry_run_event(lookup, screened)


def _describe_change(change: IssueChange) -> str:
    marked = f"The issue would be marked as {change.issue_state}"
    if change.issue_state.is_gone:
        return f"{marked}, and its unfinished commands cancelled."
    return f"{marked}, with this title, unless a newer change has arrived."


async def _dry_run_event(lookup: DeliveryLookup, event: CommandEvent) -> DryRun:
    record = await lookup.record(event.trigger.id)
    stored = (
        command_decision(record).sentence if record and record.status != Status.FAILED else None
    )
    control = AdmissionControl(lookup.github, lookup.last_valid_policy, NotifySettings.load())
    decided = await control.admit(event, repeated=record is not None)
    if isinstance(decided, Admission):
        expected = await _dry_run_command(lookup, event, decided, record)
    else:
        expected = _from_verdict(decided)
    return expected.model_copy(update={"sender": event.sender, "on_record": stored})


async def _dry_run_command(
    lookup: DeliveryLookup, event: CommandEvent, admission: Admission, record: CommandRecord | None
) -> DryRun:
    needless = await lookup.database.read(why_no_draft, event) if lookup.database else None
    if verdict := needless or refusal_reason(admission):
        expected = _from_verdict(verdict)
    elif await _is_overtaken(lookup, event, admission):
        reason = "A newer command has changed the plan since."
        expected = DryRun(outcome=Status.REFUSED, code="overtaken", reason=reason)
    elif by := await _canceller(lookup, event, admission):
        expected = _from_verdict(cancelled_verdict(by))
    elif record and record.verdict and record.verdict.code == "write-failed":
        reason = "Its work stands, so only the writes that failed would be tried again."
        expected = DryRun(outcome="run", reason=reason)
    elif isinstance(event, LabelEvent):
        expected = DryRun(outcome="run", reason="The label starts a private draft.")
    else:
        expected = DryRun(outcome="run", reason="The sender may give it, and it is well formed.")
    facts = {
        "command": format_command(admission.command, admission.policy),
        "role": str(admission.role),
        "policy": None if admission.policy_problem else admission.policy.name,
        "writes": tuple(sorted(admission.grant.writes)),
    }
    return expected.model_copy(update=facts)


async def _is_overtaken(lookup: DeliveryLookup, event: CommandEvent, admission: Admission) -> bool:
    if lookup.database is None:
        return False
    state = await lookup.database.read(plans.state, IssueKey.of(event))
    return is_overtaken(state, event.trigger, admission)


async def _canceller(
    lookup: DeliveryLookup, event: CommandEvent, admission: Admission
) -> str | None:
    if lookup.database is None or not is_queued(admission):
        return None
    return await lookup.database.read(
        commands.later_cancel_author, IssueKey.of(event), after=event.trigger
    )


def _from_verdict(verdict: Verdict) -> DryRun:
    return DryRun(outcome=verdict.status, code=verdict.code, reason=verdict.reason)

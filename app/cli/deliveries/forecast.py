"""What the server would do with a payload. It only reads, and asks no model."""

from app.cli.deliveries.decision import as_typed, decision_in
from app.cli.deliveries.desk import Desk
from app.cli.deliveries.payloads import Payload
from app.domain.events import AccessChange, CommentEvent, InstallationEvent
from app.domain.writes import WriteScope
from app.jobs.admission import AdmissionControl
from app.jobs.dispatch import refusal_reason
from app.jobs.transitions import cancelled, is_overtaken, waits_its_turn
from app.store import commands, plans
from app.store.records import Admission, CommandRecord, IssueKey, Status, Verdict
from app.values import Value
from app.web.screening import Ignored, screen

_CHANGES = {
    AccessChange.GIVEN: "The repositories would be marked as installed, and their plans kept.",
    AccessChange.SUSPENDED: "The installation's jobs would be stopped.",
    AccessChange.TAKEN: "The repositories' cached source would be deleted, and later their plans.",
}


class Forecast(Value):
    outcome: str
    """`run`, `recorded`, or the status in which it would end without running."""
    reason: str
    code: str | None = None
    command: str | None = None
    sender: str | None = None
    role: str | None = None
    policy: str | None = None
    writes: tuple[WriteScope, ...] = ()
    """Those that it would be granted."""
    on_record: str | None = None
    """Where the command is already stored, which makes this a duplicate: what became of it."""


async def forecast(desk: Desk, payload: Payload) -> Forecast:
    screened = screen(payload.event, payload.guid, payload.data, desk.settings)
    if isinstance(screened, Ignored):
        return Forecast(outcome=Status.IGNORED, reason=screened.reason)
    if isinstance(screened, InstallationEvent):
        return Forecast(outcome="recorded", reason=_CHANGES[screened.access])
    return await _of_comment(desk, screened)


async def _of_comment(desk: Desk, event: CommentEvent) -> Forecast:
    record = await desk.record(event.comment.id)
    stored = decision_in(record).sentence if record and record.status != Status.FAILED else None
    gate = AdmissionControl(desk.github, desk.last_valid_policy)
    decided = await gate.admit(event, repeated=record is not None)
    if isinstance(decided, Admission):
        expected = await _admitted(desk, event, decided, record)
    else:
        expected = _ending(decided)
    return expected.model_copy(update={"sender": event.sender, "on_record": stored})


async def _admitted(
    desk: Desk, event: CommentEvent, admission: Admission, record: CommandRecord | None
) -> Forecast:
    if verdict := refusal_reason(admission):
        expected = _ending(verdict)
    elif await _is_overtaken(desk, event, admission):
        reason = "A newer command has changed the plan since."
        expected = Forecast(outcome=Status.REFUSED, code="overtaken", reason=reason)
    elif by := await _canceller(desk, event, admission):
        expected = _ending(cancelled(by))
    elif record and record.verdict and record.verdict.code == "write-failed":
        reason = "Its work stands, so only the writes that failed would be tried again."
        expected = Forecast(outcome="run", reason=reason)
    else:
        expected = Forecast(outcome="run", reason="The sender may give it, and it is well formed.")
    facts = {
        "command": as_typed(admission),
        "role": str(admission.role),
        "policy": None if admission.policy_problem else admission.policy.name,
        "writes": tuple(sorted(admission.grant.writes)),
    }
    return expected.model_copy(update=facts)


async def _is_overtaken(desk: Desk, event: CommentEvent, admission: Admission) -> bool:
    if desk.database is None:
        return False
    state = await desk.database.read(plans.state, IssueKey.of(event))
    return is_overtaken(state, event.comment.id, admission)


async def _canceller(desk: Desk, event: CommentEvent, admission: Admission) -> str | None:
    if desk.database is None or not waits_its_turn(admission):
        return None
    return await desk.database.read(commands.canceller, IssueKey.of(event), after=event.comment.id)


def _ending(verdict: Verdict) -> Forecast:
    return Forecast(outcome=verdict.status, code=verdict.code, reason=verdict.reason)

"""What the server would do with a payload. It only reads, and asks no model."""

from app.cli.debugging.decision import as_typed, decision_in
from app.cli.debugging.desk import Desk
from app.cli.debugging.payloads import Payload
from app.commands.grammar import may_hold_command
from app.commands.table import Write
from app.github import events
from app.github.installation_events import Access, installation_event
from app.handlers.dispatch import obstacle
from app.jobs.admission import Gate
from app.store import plans
from app.store.records import Admission, CommandRecord, IssueKey, Status, Verdict
from app.values import Value

_CHANGES = {
    Access.GIVEN: "The repositories would be marked as installed, and their plans kept.",
    Access.SUSPENDED: "The installation's jobs would be stopped.",
    Access.TAKEN: "The repositories' cached source would be deleted, and later their plans.",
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
    writes: tuple[Write, ...] = ()
    """Those that it would be granted."""
    on_record: str | None = None
    """Where the command is already stored, which makes this a duplicate: what became of it."""


async def forecast(desk: Desk, payload: Payload) -> Forecast:
    if change := installation_event(payload.event, payload.data):
        return Forecast(outcome="recorded", reason=_CHANGES[change.access])
    if reason := events.why_not_a_new_comment(payload.event, payload.data):
        return Forecast(outcome=Status.IGNORED, reason=reason)
    if not may_hold_command(payload.data["comment"]["body"] or ""):
        return Forecast(outcome=Status.IGNORED, reason="No line starts with a command.")
    event = events.comment_event(payload.guid, payload.data)
    if not desk.settings.serves(event.repository.full_name):
        return Forecast(outcome=Status.IGNORED, reason="GROUNDPLAN_ORGANIZATIONS leaves it out.")
    record = await desk.record(event.comment.id)
    stored = decision_in(record).sentence if record and record.status != Status.FAILED else None
    decided = await Gate(desk.github).admit(event, repeated=record is not None)
    if isinstance(decided, Admission):
        expected = await _admitted(desk, event, decided, record)
    else:
        expected = _ending(decided)
    return expected.model_copy(update={"sender": event.sender, "on_record": stored})


async def _admitted(
    desk: Desk, event: events.CommentEvent, admission: Admission, record: CommandRecord | None
) -> Forecast:
    if verdict := obstacle(admission):
        expected = _ending(verdict)
    elif await _is_overtaken(desk, event, admission):
        reason = "A newer command has changed the plan since."
        expected = Forecast(outcome=Status.REFUSED, code="overtaken", reason=reason)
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


async def _is_overtaken(desk: Desk, event: events.CommentEvent, admission: Admission) -> bool:
    row = admission.policy.vocabulary.named(admission.command.name)
    if desk.database is None or (row and row.skips_queue):
        return False
    state = await desk.database.read(plans.state, IssueKey.of(event))
    return state.changed_by > event.comment.id


def _ending(verdict: Verdict) -> Forecast:
    return Forecast(outcome=verdict.status, code=verdict.code, reason=verdict.reason)

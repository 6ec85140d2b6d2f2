"""How a command ends, where that is not its handler's to say."""

from collections.abc import Sequence

from app.errors import Failure
from app.handlers.dispatch import not_done, obstacle
from app.handlers.outcome import Outcome, Refused, verdict_on
from app.store.effects import SplitRevision
from app.store.records import (
    Admission,
    CommandRecord,
    PlanState,
    Status,
    Verdict,
    WriteRecord,
    WriteStatus,
)
from app.text.defuse import code_span

INTERNAL_ERROR = Failure(
    "internal-error", "Groundplan met an error of its own. The operator's log has the details."
)


def cancelled(by: str) -> Verdict:
    reason = f"Cancelled by {code_span(by)}."
    return Verdict(status=Status.CANCELLED, code="cancelled", reason=reason)


def waits_its_turn(admission: Admission) -> bool:
    """Only such a command can be cancelled or overtaken."""
    row = admission.policy.vocabulary.named(admission.command.name)
    return not (row and row.skips_queue)


def is_overtaken(state: PlanState, command_id: int, admission: Admission) -> bool:
    # Another refusal keeps its own cause. A policy's does not, as its label would be out of date.
    has_own_cause = obstacle(admission) not in (None, admission.policy_problem)
    return state.changed_by > command_id and waits_its_turn(admission) and not has_own_cause


def overtaken(record: CommandRecord, admission: Admission) -> Outcome:
    changed = "a newer command has changed the plan since"
    if record.result:  # It has had its say, so only its failed writes are given up.
        reason = f"{record.result.reason} Its failed writes were not tried again: {changed}."
        return Outcome(verdict_on(Refused("overtaken", reason)))
    reason = f"This command arrived late, and {changed}. If you still want it, give it again."
    return not_done(admission, Refused("overtaken", reason))


def after_writes(record: CommandRecord, writes: Sequence[WriteRecord]) -> Verdict:
    result = record.result or verdict_on(INTERNAL_ERROR)
    if result.status is not Status.DONE:
        return result
    for ending, status, code in (
        (WriteStatus.FAILED, Status.FAILED, "write-failed"),
        (WriteStatus.DROPPED, Status.CANCELLED, "cancelled"),
    ):
        if receipts := [write.receipt or "" for write in writes if write.status is ending]:
            return Verdict(status=status, code=code, reason=" ".join([result.reason, *receipts]))
    # What a split did is known only now, and unless a comment was asked for, nothing else tells it.
    splits = [write.receipt or "" for write in writes if isinstance(write.effect, SplitRevision)]
    return result.model_copy(update={"reason": " ".join([result.reason, *splits])})

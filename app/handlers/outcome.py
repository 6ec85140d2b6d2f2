"""What a handler returns: a description of changes, made by someone else."""

from dataclasses import dataclass

from app.comparison.result import Comparison
from app.errors import Failure
from app.planning.revision import Revision
from app.store.effects import Effect
from app.store.records import PlanState, Status, Verdict
from app.triage.result import Triage


class Refused(Failure):
    """The command must not run. Unlike a failure, that is final."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    effects: tuple[Effect, ...] = ()
    state: PlanState | None = None
    """The plan's new state, where the command changes it."""
    revision: Revision | None = None
    triage: Triage | None = None
    comparison: Comparison | None = None


def done(reason: str) -> Verdict:
    return Verdict(status=Status.DONE, code="done", reason=reason)


def verdict_on(failure: Failure) -> Verdict:
    status = Status.REFUSED if isinstance(failure, Refused) else Status.FAILED
    return Verdict(status=status, code=failure.code, reason=failure.message)

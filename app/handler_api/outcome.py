"""What a handler returns: a verdict, the results to store, and the writes to make."""

from dataclasses import dataclass

from app.config.policy.model import Policy, State
from app.config.policy.review import state_of
from app.domain.answer import Answer
from app.domain.pr_check import PullRequestCheck
from app.domain.review import Review
from app.domain.revision import Revision
from app.domain.triage import Triage
from app.domain.writes import PostText, SetReadinessLabel, Write
from app.errors import Failure
from app.reports.status import label_description
from app.store.records import Admission, PlanState, Status, Verdict


class Refused(Failure):
    """The command must not run. Unlike a failed command, it is not run again on a redelivery."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    writes: tuple[Write, ...] = ()
    state: PlanState | None = None
    """The plan's new state, where the command changes it."""
    revision: Revision | None = None
    triage: Triage | None = None
    check: PullRequestCheck | None = None
    answer: Answer | None = None
    chat_summary: str = ""
    """What `--notify` says in place of the verdict's reason. It is sent before the post is made."""
    chat_advice: str = ""
    """What `--notify` says is next, where that takes more than the stored plan to know."""


def done(reason: str) -> Verdict:
    return Verdict(status=Status.DONE, code="done", reason=reason)


def verdict_on(failure: Failure) -> Verdict:
    status = Status.REFUSED if isinstance(failure, Refused) else Status.FAILED
    return Verdict(status=status, code=failure.code, reason=failure.message)


def granted_writes(admission: Admission, *possible: Write | None) -> tuple[Write, ...]:
    """Those of the possible writes that the command asked for, and was allowed."""
    return tuple(write for write in possible if write and write.needs in admission.grant.writes)


def label_for(policy: Policy, review: Review | None) -> SetReadinessLabel | None:
    return label_of_state(policy, state_of(policy, review)) if review else None


def label_of_state(policy: Policy, state: State) -> SetReadinessLabel:
    return SetReadinessLabel(
        name=state.label,
        colour=state.color,
        description=label_description(policy, state),
        replaces=tuple(label for label in policy.labels if label != state.label),
    )


def explanation(admission: Admission, verdict: Verdict) -> PostText:
    """The comment that says why a command was refused or failed."""
    ending = "was refused" if verdict.status is Status.REFUSED else "failed"
    word = admission.policy.word(admission.command.name)
    return PostText(markdown=f"**`{word}` {ending}.** {verdict.reason}")

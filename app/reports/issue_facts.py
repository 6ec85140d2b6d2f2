"""What an issue has besides its plan, if it changes the next step: state, labels, sub-issues."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.config.policy.model import Policy, State
from app.domain.revision import Revision
from app.store.history import History
from app.store.sub_issues import SubIssue


@dataclass(frozen=True)
class IssueFacts:
    is_labelled: bool = False
    """Whether it has a readiness label, which the next command must keep true."""
    is_split: bool = False
    """Whether every step of the revision has its sub-issue."""
    is_gone: bool = False
    """Whether it was transferred or deleted, so that no command can reach this plan."""


async def issue_facts(
    history: History, policy: Policy, revision: Revision | None, labels: Sequence[str] | None = None
) -> IssueFacts:
    """Without the issue's present `labels`, it goes by those that the store last knew of."""
    if labels is None:
        labels = await history.known_labels()
    numbers = sub_issue_numbers(revision, await history.sub_issues()) if revision else {}
    return IssueFacts(
        is_labelled=bool(readiness_labels(policy, labels)),
        is_split=bool(numbers) and all(numbers.values()),
        is_gone=(await history.issue_state()).is_gone,
    )


def readiness_labels(policy: Policy, labels: Sequence[str]) -> list[str]:
    ours = {label.lower() for label in policy.labels}
    return [label for label in labels if label.lower() in ours]


def wrong_labels(policy: Policy, state: State, labels: Sequence[str]) -> list[str]:
    """The readiness labels that stand for another state."""
    present = readiness_labels(policy, labels)
    return [label for label in present if label.lower() != state.label.lower()]


def sub_issue_numbers(revision: Revision, rows: Sequence[SubIssue]) -> dict[str, int | None]:
    """By the id of each step."""
    made = {(row.step.id, row.step.title): row.made.number for row in rows if row.made}
    return {step.id: made.get((step.id, step.title)) for step in revision.plan.steps}

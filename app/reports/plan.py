"""One revision of a stored plan, with its review: what `show --json` and the API give."""

from app.config.policy.load import built_in_policy
from app.domain.decision import Decision
from app.domain.review import Approval, ReviewAction
from app.domain.revision import Revision
from app.errors import Failure
from app.markdown import count_of
from app.reports.issue_facts import issue_facts
from app.reports.staleness import Staleness
from app.reports.status import render_in_review, status_of
from app.store import repositories
from app.store.database import Database
from app.store.history import History
from app.store.records import IssueKey, StoredAnswer
from app.values import Value


class NoPlan(Failure):
    def __init__(self, message: str) -> None:
        super().__init__("no-plan", message)


class PlanReport(Value):
    repository: str
    issue: int
    revision: int
    latest_revision: int
    readiness: str
    """A value of `Readiness`."""
    state: str
    """The policy's name for the state, or `superseded`."""
    next_step: str
    commit: str
    digest: str
    approval: Approval | None
    block: ReviewAction | None
    posted: tuple[str, ...]
    """The addresses of its last posted copy. Empty for a private draft."""
    content: Revision
    markdown: str
    decisions: tuple[Decision, ...] = ()
    """Those that stood when the revision was made, the oldest first."""
    answers: tuple[StoredAnswer, ...] = ()
    """The answers to `/plan-ask` on the issue, the oldest first."""
    staleness: Staleness | None = None
    """None until it has been checked against GitHub."""

    def with_staleness(self, staleness: Staleness) -> "PlanReport":
        return self.model_copy(update={"staleness": staleness})


async def history_of(database: Database, repository: str, issue: int) -> History:
    known = await database.read(repositories.by_name, repository)
    if known is None:
        raise NoPlan(f"There is no plan for {repository}#{issue}.")
    return History(database, IssueKey(repository_id=known.id, issue=issue))


async def plan_report(history: History, repository: str, number: int | None = None) -> PlanReport:
    state, name = await history.state(), f"{repository}#{history.key.issue}"
    if state.review is None:
        known = f"{await _last_command(history)}{await _answer_count(history)}"
        raise NoPlan(f"There is no plan for {name}.{known}")
    number = state.revision if number is None else number
    if not 1 <= number <= state.revision:
        raise NoPlan(f"{name} has no revision {number}. The latest is {state.revision}.")
    revision, policy = await history.revision(number), state.policy or built_in_policy()
    before = await history.revision(number - 1) if number > 1 else None
    copies = [copy for copy in await history.posted_copies() if copy.revision == number]
    is_latest = number == state.revision
    facts = await issue_facts(history, policy, revision)
    status = status_of(policy, state, revision, is_posted=bool(copies), facts=facts)
    return PlanReport(
        repository=repository,
        issue=history.key.issue,
        revision=number,
        latest_revision=state.revision,
        readiness=state.review.meaning if is_latest else revision.readiness,
        state=status.state,
        next_step=status.advice,
        commit=revision.commit,
        digest=revision.digest,
        approval=state.approval if is_latest else None,
        block=state.review.block if is_latest else None,
        posted=tuple(part.url or "" for copy in copies[-1:] for part in copy.parts),
        content=revision,
        decisions=revision.decisions,
        answers=tuple(reversed(await history.answers())),
        markdown=render_in_review(
            revision, state, policy, is_posted=bool(copies), facts=facts, compared_with=before
        ),
    )


async def _last_command(history: History) -> str:
    for record in await history.recent_commands(1):
        reason = f": {record.verdict.reason}" if record.verdict else "."
        return f" Its last command is {record.status}{reason}"
    return ""


async def _answer_count(history: History) -> str:
    count, _ = await history.answer_counts()
    return f" `groundplan show --answers` prints its {count_of(count, 'answer')}." if count else ""

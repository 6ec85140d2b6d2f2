"""The staleness of the latest revision, as far as it may be told on the issue."""

from dataclasses import dataclass

from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Refused
from app.reports.staleness import Staleness, StalenessStatus, staleness_text, summary
from app.reports.staleness_check import staleness_of


@dataclass(frozen=True)
class StalenessNotice:
    staleness: Staleness
    is_posted: bool

    @property
    def markdown(self) -> str:
        return staleness_text(self.staleness, with_paths=self.is_posted)

    @property
    def remark(self) -> str:
        """For the command's record, which is all that a command without `--comment` leaves."""
        is_fresh = self.staleness.status is StalenessStatus.UP_TO_DATE
        return "" if is_fresh else f" Staleness: {summary(self.staleness)}"

    @property
    def objection(self) -> Failure | None:
        """Of a policy that refuses stale plans. `unknown` is a failure, as it may pass."""
        rule = "The policy allows approval only of a plan that is up to date"
        if self.staleness.status is StalenessStatus.STALE:
            return Refused(
                "stale-plan", f"{rule}. Renew it with `/revise --comment` and what to change."
            )
        if self.staleness.status is StalenessStatus.UNKNOWN:
            return Failure("staleness-unknown", f"{rule}, and that could not be checked.")
        return None


async def latest_staleness(context: CommandContext) -> StalenessNotice:
    number, history = context.state.revision, context.history
    revision, repository = await history.revision(number), context.event.repository.full_name
    return StalenessNotice(
        await staleness_of(revision, context.github, repository),
        is_posted=any(copy.revision == number for copy in await history.posted_copies()),
    )

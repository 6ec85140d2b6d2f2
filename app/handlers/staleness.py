"""The staleness of the latest revision, as far as it may be told on the issue."""

from dataclasses import dataclass

from app.errors import Failure
from app.handlers.outcome import Refused
from app.handlers.situation import Situation
from app.reports.staleness.check import staleness_of
from app.reports.staleness.result import Freshness, Staleness
from app.reports.staleness.wording import staleness_text, summary


@dataclass(frozen=True)
class Told:
    staleness: Staleness
    is_posted: bool

    @property
    def markdown(self) -> str:
        return staleness_text(self.staleness, with_paths=self.is_posted)

    @property
    def remark(self) -> str:
        """For the command's record, which is all that a command without `--comment` leaves."""
        is_fresh = self.staleness.status is Freshness.UP_TO_DATE
        return "" if is_fresh else f" Staleness: {summary(self.staleness)}"

    @property
    def objection(self) -> Failure | None:
        """Of a policy that refuses stale plans. `unknown` is a failure, as it may pass."""
        rule = "The policy allows approval only of a plan that is up to date"
        if self.staleness.status is Freshness.STALE:
            return Refused(
                "stale-plan", f"{rule}. Renew it with `/revise --comment` and what to change."
            )
        if self.staleness.status is Freshness.UNKNOWN:
            return Failure("staleness-unknown", f"{rule}, and that could not be checked.")
        return None


async def latest_staleness(situation: Situation) -> Told:
    number, history = situation.state.revision, situation.history
    revision, repository = await history.revision(number), situation.event.repository.full_name
    return Told(
        await staleness_of(revision, situation.github, repository),
        is_posted=any(copy.revision == number for copy in await history.posted_copies()),
    )

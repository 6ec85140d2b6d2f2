"""`/plan-cancel`: stop this issue's running and queued commands. They then write nothing more."""

from app.commands.wording import listed
from app.handlers.outcome import Outcome
from app.handlers.requested import requested
from app.handlers.situation import Situation
from app.store.effects import PostText
from app.store.records import STOPPED, Status, Verdict


async def plan_cancel(situation: Situation) -> Outcome:
    stopped = await situation.history.cancellable(before=situation.record.id)
    words = [
        f"`{situation.policy.word(record.admission.command.name)}` ({record.status})"
        for record in stopped
        if record.admission
    ]
    summary = f"Stopped {listed(words)}." if words else "Nothing was running or queued."
    verdict = Verdict(status=Status.DONE, code=STOPPED, reason=summary)
    return Outcome(verdict, requested(situation.admission, PostText(markdown=summary)))

"""`/plan-cancel`: stop this issue's running and queued commands. They then write nothing more."""

from app.domain.writes import PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, granted_writes
from app.markdown import join_words
from app.store.records import STOPPED, Status, Verdict


async def plan_cancel(context: CommandContext) -> Outcome:
    stopped = await context.history.cancellable(before=context.record.trigger)
    words = [
        f"`{context.policy.word(record.admission.command.name)}` ({record.status})"
        for record in stopped
        if record.admission
    ]
    summary = f"Stopped {join_words(words)}." if words else "Nothing was running or queued."
    verdict = Verdict(status=Status.DONE, code=STOPPED, reason=summary)
    return Outcome(verdict, granted_writes(context.admission, PostText(markdown=summary)))

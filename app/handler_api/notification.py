"""What `--notify` says of a command that is done. Like a verdict, it quotes nothing of a draft."""

from dataclasses import replace

from app.domain.writes import Notify, PostRevision, SetReadinessLabel, WriteScope
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.reports.status import status_of
from app.store.records import Status


async def with_notification(context: CommandContext, outcome: Outcome) -> Outcome:
    """A failed command sends none: a redelivery runs it again, and would send a second."""
    is_granted = WriteScope.NOTIFY in context.admission.grant.writes
    if not is_granted or outcome.verdict.status is not Status.DONE:
        return outcome
    notify = Notify(
        command=context.policy.word(context.command.name),
        summary=outcome.chat_summary or outcome.verdict.reason,
        advice=outcome.chat_advice or await _advice(context, outcome),
    )
    return replace(outcome, writes=(*outcome.writes, notify))


async def _advice(context: CommandContext, outcome: Outcome) -> str:
    """For the plan as it will stand once the outcome is stored and its writes are made."""
    plan = outcome.state or context.state
    revision = outcome.revision or (await context.latest_revision() if plan.revision else None)
    posted = {copy.revision for copy in await context.history.posted_copies()}
    posted |= {write.number for write in outcome.writes if isinstance(write, PostRevision)}
    sets_label = any(isinstance(write, SetReadinessLabel) for write in outcome.writes)
    facts = await context.facts(revision, sets_label=sets_label)
    is_posted = plan.revision in posted
    return status_of(context.policy, plan, revision, is_posted=is_posted, facts=facts).advice

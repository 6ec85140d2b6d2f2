"""Runs an admitted command's handler, and turns a refusal or failure into an outcome."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import assert_never

from app.commands.parser import with_usable_revision
from app.commands.table import ArgumentKind, CommandName
from app.domain.revision import Readiness
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.notification import with_notification
from app.handler_api.outcome import (
    Outcome,
    Refused,
    explanation,
    granted_writes,
    label_of_state,
    verdict_on,
)
from app.handlers.approve import approve
from app.handlers.block import block
from app.handlers.plan import plan
from app.handlers.plan_ask import plan_ask
from app.handlers.plan_cancel import plan_cancel
from app.handlers.plan_check import plan_check
from app.handlers.plan_help import plan_help
from app.handlers.plan_split import plan_split
from app.handlers.plan_status import plan_status
from app.handlers.policy_signal import policy_signal
from app.handlers.publish import publish
from app.handlers.reopen_plan import reopen_plan
from app.handlers.revise import revise
from app.handlers.triage import triage
from app.publishing.earlier_run import ALREADY_RAN, EarlierRun
from app.store.records import ALREADY_RAN_CODE, Admission, Status, Verdict

Handler = Callable[[CommandContext], Awaitable[Outcome]]
MALFORMED = "malformed-command"
_DECISIONS = (
    CommandName.APPROVE,
    CommandName.BLOCK,
    CommandName.REOPEN_PLAN,
    CommandName.PLAN_CANCEL,
)


async def handle(context: CommandContext) -> Outcome:
    admission, name = context.admission, context.command.name
    if verdict := refusal_reason(admission):
        return _refused_outcome(admission, await _with_advice(context, verdict))
    handler = policy_signal if context.policy.signal(name) else handler_for(CommandName(name))
    try:
        return await with_notification(context, await handler(context))
    except Failure as failure:
        return failed_outcome(admission, failure)


async def handle_again(context: CommandContext, earlier: EarlierRun) -> Outcome:
    """For a command whose run the database has forgotten. Nothing is paid for or written again.

    A person's decision costs nothing to record, so that is done again, with all its checks.
    """
    name = context.command.name
    if not earlier.was_unsuccessful and (name in _DECISIONS or context.policy.signal(name)):
        outcome = await handle(context)
        if outcome.verdict.status is Status.DONE:
            return replace(outcome, writes=())
    reason = f"{ALREADY_RAN} It was not run twice. If you still want it, give it again."
    return Outcome(verdict_on(Refused(ALREADY_RAN_CODE, reason)))


def handler_for(name: CommandName) -> Handler:  # noqa: C901 - a flat list of cases
    """A command that has no case here fails the type check."""
    match name:
        case CommandName.PLAN:
            return plan
        case CommandName.REVISE:
            return revise
        case CommandName.PLAN_ASK:
            return plan_ask
        case CommandName.APPROVE:
            return approve
        case CommandName.PUBLISH:
            return publish
        case CommandName.BLOCK:
            return block
        case CommandName.REOPEN_PLAN:
            return reopen_plan
        case CommandName.TRIAGE:
            return triage
        case CommandName.PLAN_SPLIT:
            return plan_split
        case CommandName.PLAN_CHECK:
            return plan_check
        case CommandName.PLAN_CANCEL:
            return plan_cancel
        case CommandName.PLAN_STATUS:
            return plan_status
        case CommandName.PLAN_HELP:
            return plan_help
        case _:
            assert_never(name)


def refusal_reason(admission: Admission) -> Verdict | None:
    """Why the command cannot run, if that is known without reading the plan."""
    command, policy = admission.command, admission.policy
    if not admission.grant.permitted:
        needed = policy.requirement(command.name)
        team = " and a place in one of the policy's teams" if needed.teams else ""
        reason = f"`{policy.word(command.name)}` needs the `{needed.role}` role{team}."
        return verdict_on(Refused("not-permitted", reason))
    if admission.team_problem:
        return admission.team_problem
    row = policy.command_table.named(command.name)
    if admission.policy_problem and not (row and row.skips_queue):
        return admission.policy_problem
    if command.refusal:
        return verdict_on(Refused(MALFORMED, command.refusal))
    return admission.notify_problem


def failed_outcome(admission: Admission, failure: Failure) -> Outcome:
    verdict = verdict_on(failure)
    verdict = verdict.model_copy(update={"reason": admission.policy.respell(verdict.reason)})
    return Outcome(verdict, granted_writes(admission, explanation(admission, verdict)))


async def _with_advice(context: CommandContext, verdict: Verdict) -> Verdict:
    """The parser cannot know which revision a mistyped command should name."""
    row, latest = context.policy.command_table.named(context.command.name), context.state.revision
    if verdict.code != MALFORMED or not (latest and row and row.takes is ArgumentKind.REVISION):
        return verdict
    usable = range(1 if row.name == CommandName.PUBLISH else latest, latest + 1)
    cause = f"{with_usable_revision(verdict.reason, usable)} The latest is revision {latest}."
    return verdict_on(await context.refusal(MALFORMED, cause))


def _refused_outcome(admission: Admission, verdict: Verdict) -> Outcome:
    """An invalid policy blocks planning, so `--label` then sets the blocked label."""
    policy, label = admission.policy, None
    is_blocked = verdict == admission.policy_problem and admission.policy_is_invalid
    # On `/triage`, `--label` asks for suggested labels, and never for a readiness label.
    if is_blocked and admission.command.name != CommandName.TRIAGE:
        label = label_of_state(policy, policy.entry(Readiness.BLOCKED))
    return Outcome(verdict, granted_writes(admission, label, explanation(admission, verdict)))

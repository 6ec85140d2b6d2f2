"""From an admitted command to its outcome, refusals and failures included."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from app.domain.revision import Readiness
from app.errors import Failure
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, Refused, explanation, label_of, requested, verdict_on
from app.handlers.plan import plan, revise
from app.handlers.plan_cancel import plan_cancel
from app.handlers.plan_check import plan_check
from app.handlers.plan_help import plan_help
from app.handlers.plan_split import plan_split
from app.handlers.plan_status import plan_status
from app.handlers.publish import publish
from app.handlers.review import review
from app.handlers.triage import triage
from app.store.records import Admission, Verdict

HANDLERS: dict[str, Callable[[CommandContext], Awaitable[Outcome]]] = {
    "plan": plan,
    "revise": revise,
    "triage": triage,
    "publish": publish,
    "approve": review,
    "block": review,
    "reopen-plan": review,
    "plan-split": plan_split,
    "plan-check": plan_check,
    "plan-status": plan_status,
    "plan-help": plan_help,
    "plan-cancel": plan_cancel,
}


async def handle(context: CommandContext) -> Outcome:
    admission = context.admission
    if verdict := refusal_reason(admission):
        return _stopped(admission, verdict)
    name = context.command.name
    handler = review if context.policy.signal(name) else HANDLERS[name]
    try:
        return await handler(context)
    except Failure as failure:
        return failed_outcome(admission, failure)


def refusal_reason(admission: Admission) -> Verdict | None:
    """Why the command cannot run, where that is plain without a look at the plan."""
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
    return verdict_on(Refused("malformed-command", command.refusal)) if command.refusal else None


def failed_outcome(admission: Admission, failure: Failure) -> Outcome:
    verdict = verdict_on(failure)
    verdict = verdict.model_copy(update={"reason": admission.policy.respell(verdict.reason)})
    return Outcome(verdict, requested(admission, explanation(admission, verdict)))


def _stopped(admission: Admission, verdict: Verdict) -> Outcome:
    outcome = Outcome(verdict, requested(admission, explanation(admission, verdict)))
    is_blocked = verdict == admission.policy_problem and admission.policy_is_invalid
    # On `/triage`, `--label` asks for suggested labels, and never for a readiness label.
    if not is_blocked or admission.command.name == "triage":
        return outcome
    label = label_of(admission.policy, admission.policy.entry(Readiness.BLOCKED))
    return replace(outcome, effects=requested(admission, label) + outcome.effects)

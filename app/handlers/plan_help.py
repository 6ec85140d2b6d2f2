"""`/plan-help`: the commands, as this repository's policy shapes them."""

from app.commands.help import render_help
from app.handlers.outcome import Outcome, done
from app.handlers.requested import requested
from app.handlers.situation import Situation
from app.store.effects import PostText


async def plan_help(situation: Situation) -> Outcome:
    text = render_help(situation.policy.vocabulary)
    if problem := situation.admission.policy_problem:
        text = f"{problem.reason}\n\nMeanwhile only status, help and cancel work.\n\n{text}"
    effects = requested(situation.admission, PostText(markdown=text))
    return Outcome(done("Listed the commands."), effects)

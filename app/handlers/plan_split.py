"""`/plan-split`: one sub-issue for each step of the approved revision.

It asks for the steps to be made public, so it works on a private draft too.
"""

from app.domain.revision import Revision
from app.domain.writes import PostText, SplitRevision
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, Refused, done, requested
from app.handlers.approved import approved_revision
from app.markdown.phrases import counted


async def plan_split(context: CommandContext) -> Outcome:
    revision = await approved_revision(context)
    _require_distinct_steps(revision)
    summary = f"Revision {revision.number} has {counted(len(revision.plan.steps), 'step')}."
    post = PostText(markdown=f"## Sub-issues\n\n{summary}")
    return Outcome(
        done(summary), requested(context.admission, SplitRevision(number=revision.number), post)
    )


def _require_distinct_steps(revision: Revision) -> None:
    """A person may approve a revision that failed its checks."""
    ids = [step.id for step in revision.plan.steps]
    if not ids:
        raise Refused("no-steps", f"Revision {revision.number} has no steps to split into.")
    if len(set(ids)) < len(ids):
        raise Refused(
            "ambiguous-steps",
            f"Two steps of revision {revision.number} share an id, so their issues could not be "
            "told apart. Mend that with `/revise`, and approve again.",
        )

"""`/plan-split`: one sub-issue for each step of the approved revision, or for each group named.

The command itself asks to make the steps public, so it also works on a private draft.
"""

from app.domain.revision import Revision
from app.domain.writes import PostText, SplitRevision
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, Refused, done, granted_writes
from app.markdown import count_of
from app.splitting.groups import BadGroups, Grouping
from app.splitting.matching import Lineage, match_steps


async def plan_split(context: CommandContext) -> Outcome:
    revision = await context.approved_revision()
    await _require_distinct_steps(context, revision)
    await _require_usable_groups(context, revision)
    summary = f"Revision {revision.number} has {count_of(len(revision.plan.steps), 'step')}."
    post = PostText(markdown=f"## Sub-issues\n\n{summary}")
    split = SplitRevision(number=revision.number, groups=context.command.groups)
    return Outcome(done(summary), granted_writes(context.admission, split, post))


async def _require_usable_groups(context: CommandContext, revision: Revision) -> None:
    """The sender checks again, once it has found the issues that the database does not know."""
    lineage = Lineage(await context.history.lineage(revision.number))
    rows = match_steps(lineage, await context.history.sub_issues())
    try:
        Grouping(revision.plan.steps, context.command.groups, rows)
    except BadGroups as cause:
        raise Refused(cause.code, cause.message) from None


async def _require_distinct_steps(context: CommandContext, revision: Revision) -> None:
    """An approved revision may have failed its checks, so its steps may be missing or repeated."""
    ids = [step.id for step in revision.plan.steps]
    if not ids:
        cause = f"Revision {revision.number} has no steps to split into."
        raise await context.refusal("no-steps", cause)
    if len(set(ids)) < len(ids):
        cause = (
            f"Two steps of revision {revision.number} share an id, so their issues could not be "
            "told apart. Only a new revision can fix that."
        )
        raise await context.refusal("ambiguous-steps", cause)

"""`/plan-check #PR`: compare a pull request with the approved revision."""

from app.domain.github import NotFound, PullRequest
from app.domain.pr_check import PullRequestCheck
from app.domain.revision import Revision
from app.domain.writes import PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, Refused, done, granted_writes
from app.pr_check.files import planned_actions
from app.pr_check.pipeline import check_pull_request
from app.pr_check.render import render_check, render_counts, summary_of


async def plan_check(context: CommandContext) -> Outcome:
    revision, services = await context.approved_revision(), context.services
    await services.report_stage("compare")
    check = await check_pull_request(
        revision,
        await _pull_request(context, revision),
        hidden=context.policy.hidden_paths,
        guidance=context.command.guidance,
        model=services.model,
        budget=services.budget,
    )
    post = PostText(markdown=await _comment_text(context, check))
    return Outcome(done(summary_of(check)), granted_writes(context.admission, post), check=check)


async def _pull_request(context: CommandContext, revision: Revision) -> PullRequest:
    named, repository = context.command.pull_request, context.event.repository.full_name
    assert named
    if (named.repository or repository).lower() != repository.lower():
        reason = "Only a pull request of this repository can be compared with its plan."
        raise Refused("other-repository", reason)
    try:
        return await context.github.pull_request(
            repository, named.number, planned_actions(revision)
        )
    except NotFound:
        raise Refused("not-a-pull-request", await _why_not_found(context, named.number)) from None


async def _why_not_found(context: CommandContext, number: int) -> str:
    try:
        issue = await context.github.issue(context.event.repository.full_name, number)
    except NotFound:
        return f"This repository has no pull request `#{number}`."
    if issue.is_pull_request:
        return f"GitHub does not let the App read pull request `#{number}`."
    return f"`#{number}` is an issue, not a pull request."


async def _comment_text(context: CommandContext, check: PullRequestCheck) -> str:
    """For a private draft only counts are posted: even the unplanned files would reveal it."""
    if not await context.is_latest_posted():
        why = f"Revision {check.revision} is a private draft, so only counts are posted."
    elif doubt := (await context.check_posted_copy()).sentence:
        # A maintainer may have taken the plan off the issue because it said too much.
        why = f"{doubt} Only counts are posted."
    else:
        return render_check(check)
    if context.policy.has_built_in("publish"):
        why += f" For the details, `{context.policy.word('publish')}` it and check again."
    return f"{render_counts(check)}\n\n{why}"

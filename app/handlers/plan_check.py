"""`/plan-check #PR`: compare a pull request with the approved revision."""

from app.domain.github import NotFound, PullRequest
from app.domain.pr_check import PullRequestCheck
from app.domain.writes import PostText
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome, Refused, done, requested
from app.handlers.approved import approved_revision
from app.pr_check.pipeline import check_pull_request
from app.pr_check.render import render_check, render_counts, summary_of


async def plan_check(context: CommandContext) -> Outcome:
    revision, bench = await approved_revision(context), context.services
    await bench.report_stage("compare")
    comparison = await check_pull_request(
        revision,
        await _pull_request(context),
        hidden=context.policy.hidden_paths,
        guidance=context.command.guidance,
        model=bench.model,
        budget=bench.budget,
    )
    post = PostText(markdown=await _fit_to_post(context, comparison))
    return Outcome(
        done(summary_of(comparison)), requested(context.admission, post), comparison=comparison
    )


async def _pull_request(context: CommandContext) -> PullRequest:
    named, repository = context.command.pull_request, context.event.repository.full_name
    assert named
    if (named.repository or repository).lower() != repository.lower():
        reason = "Only a pull request of this repository can be compared with its plan."
        raise Refused("other-repository", reason)
    try:
        return await context.github.pull_request(repository, named.number)
    except NotFound:
        raise Refused("not-a-pull-request", await _what_it_is(context, named.number)) from None


async def _what_it_is(context: CommandContext, number: int) -> str:
    try:
        issue = await context.github.issue(context.event.repository.full_name, number)
    except NotFound:
        return f"This repository has no pull request `#{number}`."
    if issue.is_pull_request:
        return f"GitHub does not let the App read pull request `#{number}`."
    return f"`#{number}` is an issue, not a pull request."


async def _fit_to_post(context: CommandContext, comparison: PullRequestCheck) -> str:
    """Of a private draft, even the files that it does not name would tell which ones it does."""
    posted = {copy.revision for copy in await context.history.posted_copies()}
    if comparison.revision in posted:
        return render_check(comparison)
    why = (
        f"Revision {comparison.revision} is a private draft, so only counts are posted. For the "
        "details, `/publish` it and check again."
    )
    return f"{render_counts(comparison)}\n\n{context.policy.respell(why)}"

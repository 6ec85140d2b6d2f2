"""`/plan-check #PR`: compare a pull request with the approved revision."""

from app.comparison.pipeline import compare
from app.comparison.render import render_comparison, render_counts, summary_of
from app.comparison.result import Comparison
from app.github.facts import NotFound, PullRequest
from app.handlers.approved import approved_revision
from app.handlers.outcome import Outcome, Refused, done
from app.handlers.requested import requested
from app.handlers.situation import Situation
from app.store.effects import PostText


async def plan_check(situation: Situation) -> Outcome:
    revision, bench = await approved_revision(situation), situation.workbench
    await bench.report_stage("compare")
    comparison = await compare(
        revision,
        await _pull_request(situation),
        hidden=situation.policy.hidden_paths,
        guidance=situation.command.guidance,
        model=bench.model,
        budget=bench.budget,
    )
    post = PostText(markdown=await _fit_to_post(situation, comparison))
    return Outcome(
        done(summary_of(comparison)), requested(situation.admission, post), comparison=comparison
    )


async def _pull_request(situation: Situation) -> PullRequest:
    named, repository = situation.command.pull_request, situation.event.repository.full_name
    assert named
    if (named.repository or repository).lower() != repository.lower():
        reason = "Only a pull request of this repository can be compared with its plan."
        raise Refused("other-repository", reason)
    try:
        return await situation.github.pull_request(repository, named.number)
    except NotFound:
        raise Refused("not-a-pull-request", await _what_it_is(situation, named.number)) from None


async def _what_it_is(situation: Situation, number: int) -> str:
    try:
        issue = await situation.github.issue(situation.event.repository.full_name, number)
    except NotFound:
        return f"This repository has no pull request `#{number}`."
    if issue.is_pull_request:
        return f"GitHub does not let the App read pull request `#{number}`."
    return f"`#{number}` is an issue, not a pull request."


async def _fit_to_post(situation: Situation, comparison: Comparison) -> str:
    """Of a private draft, even the files that it does not name would tell which ones it does."""
    posted = {copy.revision for copy in await situation.history.posted_copies()}
    if comparison.revision in posted:
        return render_comparison(comparison)
    why = (
        f"Revision {comparison.revision} is a private draft, so only counts are posted. For the "
        "details, `/publish` it and check again."
    )
    return f"{render_counts(comparison)}\n\n{situation.policy.respell(why)}"

"""Finds the posted plans of other open issues that change the same files as a revision.

The result is worked out whenever it is shown. It is no part of the revision, and no model sees it.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from app.config.policy.load import built_in_policy
from app.config.policy.review import state_of
from app.domain.github import NotFound, Repository
from app.domain.revision import Readiness, Revision
from app.errors import Failure
from app.github.reader import GitHubReader
from app.markdown import blocks, bullets, code_span, count_of, join_words, with_title
from app.pr_check.files import planned_actions
from app.rendering.links import issue_link
from app.reports.posted_copy import change_to
from app.reports.routine_files import RoutineFiles
from app.store.history import History
from app.store.posted_plans import PostedPlan

MOST_PLANS_COMPARED = 500
MOST_PLANS_CHECKED = 10
TIMEOUT_SECONDS = 5.0
PLANS_IN_A_COMMENT = 5
FILES_IN_A_COMMENT = 3


@dataclass(frozen=True)
class Overlap:
    issue: int
    revision: int
    readiness: Readiness
    state: str
    """The policy's name for the readiness."""
    files: tuple[str, ...]
    """Those that both plans change. Routine files come last."""


@dataclass(frozen=True)
class Overlaps:
    plans: tuple[Overlap, ...] = ()
    unchecked: int = 0
    """How many more share files, but are not known to be open and still posted."""

    @property
    def doubt(self) -> str:
        if not self.unchecked:
            return ""
        plans = count_of(self.unchecked, "other posted plan")
        return f"{plans} for the same files could not be checked, and may still be open."


@dataclass(frozen=True)
class _Candidate:
    plan: PostedPlan
    files: tuple[str, ...]


async def find_overlaps(
    revision: Revision, history: History, github: GitHubReader, repository: str
) -> Overlaps:
    """GitHub is asked only about plans that share files. If it fails, they are only counted."""
    candidates = _sharing_files(revision, await history.other_posted_plans(MOST_PLANS_COMPARED))
    checked: dict[int, Overlap | None] = {}

    async def check(candidate: _Candidate) -> None:
        with suppress(Failure):
            other = history.of_issue(candidate.plan.key.issue)
            checked[other.key.issue] = await _if_current(candidate, other, github, repository)

    with suppress(TimeoutError):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            if len(candidates) > MOST_PLANS_CHECKED:
                candidates = await _without_closed(candidates, github, repository)
            await asyncio.gather(*map(check, candidates[:MOST_PLANS_CHECKED]))
    found = (checked.get(each.plan.key.issue) for each in candidates)
    return Overlaps(tuple(filter(None, found)), unchecked=len(candidates) - len(checked))


def _sharing_files(revision: Revision, others: list[PostedPlan]) -> list[_Candidate]:
    """Those that share the most files come first."""
    files_of_others = [frozenset(planned_actions(each.revision)) for each in others]
    routine, own = RoutineFiles(files_of_others), planned_actions(revision)
    significant = {path for path in own if path not in routine}
    found = [
        _Candidate(plan, (*sorted(shared), *sorted(files.intersection(own) - shared)))
        for plan, files in zip(others, files_of_others, strict=True)
        if (shared := files & significant)
    ]
    return sorted(found, key=lambda each: -len(significant.intersection(each.files)))


async def _without_closed(
    candidates: list[_Candidate], github: GitHubReader, repository: str
) -> list[_Candidate]:
    """Most of a repository's plans are for closed issues, and must not use up the checks."""
    try:
        closed = await github.closed_among(repository, {each.plan.key.issue for each in candidates})
    except Failure:
        return candidates
    return [each for each in candidates if each.plan.key.issue not in closed]


async def _if_current(
    candidate: _Candidate, history: History, github: GitHubReader, repository: str
) -> Overlap | None:
    revision = candidate.plan.revision
    try:
        issue = await github.issue(repository, history.key.issue)
    except NotFound:
        return None
    copies = [copy for copy in await history.posted_copies() if copy.revision == revision.number]
    # A maintainer may have taken the plan off its issue because it said too much.
    if issue.state != "open" or await change_to(copies[-1], github, repository):
        return None
    plan = await history.state()
    policy, review = plan.policy or built_in_policy(), plan.review
    # Once there is a private draft, the review is the draft's. Only a person's block covers both.
    if review and (plan.revision == revision.number or review.block):
        state = state_of(policy, review)
    else:
        state = policy.entry(revision.readiness)
    return Overlap(history.key.issue, revision.number, state.means, state.name, candidate.files)


def render_overlaps(overlaps: Overlaps, repository: Repository, title_suffix: str = "") -> str:
    lines = [
        f"{issue_link(each.issue, repository)} ({code_span(each.state)}): "
        + join_words(_first([code_span(path) for path in each.files], FILES_IN_A_COMMENT))
        for each in overlaps.plans
    ]
    listed = bullets(_first(lines, PLANS_IN_A_COMMENT))
    title = f"Other plans change the same files{title_suffix}"
    return blocks(with_title(title, listed), overlaps.doubt)


def _first(items: list[str], most: int) -> list[str]:
    return [*items[:most], f"{len(items) - most} more"] if len(items) > most else items

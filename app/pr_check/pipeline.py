"""Runs `/plan-check`. The result for the files is kept even if the model fails."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence

from app.codesearch.hidden import HiddenPaths
from app.domain.github import PullRequest
from app.domain.pr_check import Opinion, PullRequestCheck
from app.domain.revision import Revision
from app.errors import Failure
from app.investigation.discussion import visible_files
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.model import Model
from app.markdown import count_of, defuse_line
from app.pr_check.compare import compare
from app.pr_check.diff import Diff
from app.pr_check.judge import TASK, build_evidence, judge_steps


async def check_pull_request(
    revision: Revision,
    pull: PullRequest,
    *,
    hidden: Sequence[str] = (),
    guidance: str = "",
    model: Model | None,
    budget: Budget,
) -> PullRequestCheck:
    visible = await asyncio.to_thread(visible_files, pull.files, HiddenPaths(hidden).__contains__)
    compared = await asyncio.to_thread(
        compare, revision, pull.files, visible, is_complete=pull.files_complete
    )
    about = {
        "pull_request": pull.number,
        "url": pull.url,
        "title": pull.title,
        "notes": tuple(_github_notes(pull)),
    }
    found = PullRequestCheck.model_validate(dict(compared) | about)
    if model is None or not (found.steps and visible):
        return found
    shown = pull.model_copy(update={"files": tuple(visible)})
    evidence, diff = await asyncio.to_thread(
        _evidence_and_diff, revision, shown, found, budget.limits
    )
    try:
        result = await judge_steps(model, budget, found.steps, evidence, diff, guidance)
        opinions = result.best.opinions
        notes = _limit_notes(
            found, opinions, unread=diff.files_cut + len(pull.files) - len(visible)
        )
        notes += map(defuse_line, result.notes("check"))
    except Failure as failure:
        opinions, notes = {}, [f"The model gave no opinion. {defuse_line(failure.message)}"]
    steps = tuple(s.model_copy(update={"opinion": opinions.get(s.id)}) for s in found.steps)
    judged = {
        "steps": steps,
        "model": budget.model_name(TASK) if opinions else None,
        "cost": budget.cost(TASK),
    }
    return found.model_copy(update={**judged, "notes": (*found.notes, *notes)})


def _github_notes(pull: PullRequest) -> Iterator[str]:
    if not pull.files_complete:
        yield (
            f"The pull request is past GitHub's limit: it lists only {len(pull.files):,} of the "
            "changed files. A planned file that was not seen may be among the rest."
        )
    if without := sum(file.patch is None and file.status != "renamed" for file in pull.files):
        yield (
            f"GitHub gives no diff for {count_of(without, 'file')}: binary, empty or past its size "
            "limit. Those were compared by name alone."
        )
    if pull.state == "closed" and not pull.merged:
        yield "The pull request was closed without being merged."


def _evidence_and_diff(
    revision: Revision, pull: PullRequest, found: PullRequestCheck, limits: Limits
) -> tuple[str, Diff]:
    text = build_evidence(revision, pull)
    room = limits.context_bytes - len(text)
    return text, Diff(f"#{pull.number}", pull.files, {file.path for file in found.files}, room)


def _limit_notes(
    found: PullRequestCheck, opinions: Mapping[str, Opinion], *, unread: int
) -> list[str]:
    notes = []
    if unjudged := sum(step.id not in opinions for step in found.steps):
        notes.append(f"The model gave no usable opinion on {count_of(unjudged, 'step')}.")
    if unread:
        notes.append(
            f"The model saw only part or none of the diff of {count_of(unread, 'file')}: too long "
            "for its context, or hidden by the policy."
        )
    return notes

"""Investigate, search, judge, check: the one way in which a triage is made."""

import re
from collections.abc import Sequence

from pydantic import Field

from app.codesearch.results import Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, Issue, IssueSource, Repository
from app.domain.triage import Triage
from app.investigation.evidence import gather_evidence
from app.investigation.notes import CoverageNotes
from app.investigation.survey import survey
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import Task, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.redaction import redact
from app.triage.candidates import DuplicateCandidates, find_candidates
from app.triage.judge import CheckedTriage, TriageAnswer, briefing, check, existing_labels
from app.triage.owners import ownership_of
from app.values import Value


class TriageRequest(Value):
    repository: Repository
    issue: Issue
    comments: tuple[Comment, ...] = ()
    guidance: str = ""
    labels: dict[str, str] = Field(default_factory=dict)
    """The labels that may be suggested, each with its description."""
    instructions: str = ""
    """Trusted: it comes from the default branch. It shapes the content, and can grant nothing."""
    precedes_plan: bool = False
    """Whether the same command, and so the same budget, goes on to make a plan."""


MOST_FORMS = 12
_FORM = re.compile(
    r"\.github/ISSUE_TEMPLATE/(?!config\.)[^/]+\.(md|ya?ml)|(\.github/|docs/)?ISSUE_TEMPLATE\.md",
    re.IGNORECASE,
)


async def read_forms(workspace: Workspace) -> dict[str, str]:
    paths = list(filter(_FORM.fullmatch, workspace.paths))[:MOST_FORMS]
    return {path: redact(await workspace.read(path)) for path in paths}


__all__ = ["TriageRequest", "run_triage"]

MOST_FILES = 5
LONGEST_REPLY = 16_000
_PROMPTS = PromptTemplates("app.triage")
# Sorting an issue takes less of the code than planning it does.
_CODE_DIVISOR = 4
_LEAST_FOR_CODE = 8_000


async def run_triage(
    request: TriageRequest,
    *,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model | None,
    budget: Budget,
) -> Triage:
    """A whole triage, or a `Failure`. With no model it has candidates and owners, unjudged.

    The same inputs and replies give the same requests to the model, so a run can be replayed.
    """
    if model is None:
        triage = await _unjudged(request, workspace, source, budget.limits)
    else:
        triage = await _judged(request, workspace, source, model, budget)
    ownership = await ownership_of(triage.files, workspace)
    return triage.model_copy(
        update={
            "owners": ownership.owners,
            "owners_file": ownership.file,
            "assignee": ownership.assignee,
            "notes": (*triage.notes, *ownership.notes),
            "commit": workspace.commit or "",
        }
    )


async def _unjudged(
    request: TriageRequest, workspace: Workspace, source: IssueSource | None, limits: Limits
) -> Triage:
    found = await survey(
        workspace,
        source,
        request.repository,
        request.issue,
        comments=request.comments,
        guidance=[request.guidance],
        readable_repositories=limits.readable_repositories,
    )
    forms = await read_forms(workspace)
    duplicates = await find_candidates(found.issue, found.issues, found.notes, forms.values())
    return Triage(
        candidates=tuple(each.relative() for each in duplicates.candidates),
        files=_files(found.findings),
        searches=duplicates.searched.answered,
        searched_fully=not duplicates.searched.failure,
        notes=_limits(duplicates, found.notes),
    )


async def _judged(
    request: TriageRequest,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model,
    budget: Budget,
) -> Triage:
    room = budget.limits.context_bytes
    evidence = await gather_evidence(
        workspace,
        source,
        request.repository,
        request.issue,
        budget=min(room, len(request.issue.body) + max(room // _CODE_DIVISOR, _LEAST_FOR_CODE)),
        comments=request.comments,
        guidance=[request.guidance],
        readable_repositories=budget.limits.readable_repositories,
    )
    forms = await read_forms(workspace)
    duplicates = await find_candidates(
        evidence.issue, evidence.issues, evidence.notes, forms.values()
    )
    shown = evidence.text + briefing(duplicates, request.labels, forms, room - len(evidence.text))
    system = _PROMPTS.render("system", instructions=redact(request.instructions).strip())
    task = _task(duplicates, evidence.guidance[-1], share=1 / 3 if request.precedes_plan else 1)
    result = await run_task(Conversation(model, system, shown), task, budget)
    checked = result.best
    return Triage(
        kind=checked.answer.kind,
        summary=checked.summary,
        missing=checked.missing,
        duplicates=tuple(checked.duplicates),
        related=tuple(checked.related),
        labels=existing_labels(checked, request.labels, request.issue.labels),
        files=_files(evidence.findings, checked.answer.files),
        searches=duplicates.searched.answered,
        searched_fully=not duplicates.searched.failure,
        notes=(
            *checked.notes,
            *result.notes("triage"),
            *_limits(duplicates, _without_dropped_code(evidence.notes, workspace)),
        ),
        model=budget.model_name("triage"),
        cost=budget.cost("triage"),
    )


def _task(
    duplicates: DuplicateCandidates, guidance: str, share: float
) -> Task[TriageAnswer, CheckedTriage]:
    async def check_answer(answer: TriageAnswer) -> CheckedTriage:
        return check(answer, duplicates)

    return Task(
        "triage",
        _PROMPTS.render(
            "task", duplicates=duplicates, guidance=guidance.strip().replace("</", "<\\/")
        ),
        TriageAnswer,
        check_answer,
        repair_advice=_PROMPTS.render("repair"),
        max_tokens=LONGEST_REPLY,
        share=share,
    )


def _files(findings: Ranking, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """The model may choose among the files that the investigation found, and add none."""
    ranked = (*findings.files, *findings.docs, *findings.configuration, *findings.tests)
    known = [file.path for file in ranked]
    paths = [path for path in chosen if path in known] or [file.path for file in findings.files]
    return tuple(dict.fromkeys(paths or known))[:MOST_FILES]


def _without_dropped_code(notes: CoverageNotes, workspace: Workspace) -> CoverageNotes:
    """Nobody expects a triage to have read every file, but an unread comment is worth a word."""
    dropped = tuple(name for name in notes.dropped if not workspace.exists(name))
    return notes.model_copy(update={"dropped": dropped})


def _limits(duplicates: DuplicateCandidates, notes: CoverageNotes) -> tuple[str, ...]:
    return tuple(filter(None, (duplicates.searched.failure, *notes.sentences)))

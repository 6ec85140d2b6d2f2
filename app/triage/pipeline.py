"""Runs a triage: investigate, search for duplicates, ask the model, and check its answer."""

from collections.abc import Sequence

from pydantic import Field

from app.codesearch.results import Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, Issue, IssueSource, Repository
from app.domain.triage import Triage
from app.investigation.evidence import gather_evidence
from app.investigation.issue_templates import read_templates
from app.investigation.notes import CoverageNotes
from app.investigation.survey import survey_issue
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import Task, run_task
from app.llm.model import Model
from app.llm.templates import PromptTemplates
from app.redaction import redact
from app.triage.candidates import DuplicateCandidates, find_candidates
from app.triage.judge import (
    CheckedTriage,
    TriageAnswer,
    build_triage_context,
    check_answer,
    select_labels,
)
from app.triage.owners import find_owners
from app.values import Value

MAX_TEMPLATES_SHOWN = 12
MAX_FILES = 5
MAX_REPLY_TOKENS = 16_000
_PROMPTS = PromptTemplates("app.triage")
# A triage needs less code than a plan, so code gets only part of the context budget.
_CODE_DIVISOR = 4
_MIN_CODE_CHARACTERS = 8_000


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


async def run_triage(
    request: TriageRequest,
    *,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model | None,
    budget: Budget,
) -> Triage:
    """Return a triage or raise a `Failure`. With no model it lists only candidates and owners.

    The same inputs and replies give the same requests to the model, so a run can be replayed.
    """
    if model is None:
        async with budget.until_deadline():
            triage = await _triage_without_model(request, workspace, source, budget.limits)
    else:
        triage = await _triage_with_model(request, workspace, source, model, budget)
    ownership = await find_owners(triage.files, workspace)
    return triage.model_copy(
        update={
            "owners": ownership.owners,
            "owners_file": ownership.file,
            "assignee": ownership.assignee,
            "notes": (*triage.notes, *ownership.notes),
            "commit": workspace.commit or "",
        }
    )


async def _triage_without_model(
    request: TriageRequest, workspace: Workspace, source: IssueSource | None, limits: Limits
) -> Triage:
    found = await survey_issue(
        workspace,
        source,
        request.repository,
        request.issue,
        comments=request.comments,
        guidance=[request.guidance],
        readable_repositories=limits.readable_repositories,
    )
    templates = await read_templates(workspace, MAX_TEMPLATES_SHOWN)
    duplicates = await find_candidates(found.issue, found.issues, found.notes, templates.values())
    return Triage(
        candidates=tuple(each.as_related_issue() for each in duplicates.candidates),
        files=_choose_files(found.ranking),
        searches=duplicates.search.answered,
        searched_fully=not duplicates.search.failure,
        notes=_limit_notes(duplicates, found.notes),
    )


async def _triage_with_model(
    request: TriageRequest,
    workspace: Workspace,
    source: IssueSource | None,
    model: Model,
    budget: Budget,
) -> Triage:
    room = budget.limits.context_bytes
    async with budget.until_deadline():
        evidence = await gather_evidence(
            workspace,
            source,
            request.repository,
            request.issue,
            budget=min(
                room, len(request.issue.body) + max(room // _CODE_DIVISOR, _MIN_CODE_CHARACTERS)
            ),
            comments=request.comments,
            guidance=[request.guidance],
            readable_repositories=budget.limits.readable_repositories,
        )
        templates = await read_templates(workspace, MAX_TEMPLATES_SHOWN)
        duplicates = await find_candidates(
            evidence.issue, evidence.issues, evidence.notes, templates.values()
        )
    shown = evidence.text + build_triage_context(
        duplicates, request.labels, templates, room - len(evidence.text)
    )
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
        labels=select_labels(checked, request.labels, request.issue.labels),
        files=_choose_files(evidence.ranking, checked.answer.files),
        searches=duplicates.search.answered,
        searched_fully=not duplicates.search.failure,
        notes=(
            *checked.notes,
            *result.notes("triage"),
            *_limit_notes(duplicates, _without_dropped_code(evidence.notes, workspace)),
        ),
        model=budget.model_name("triage"),
        cost=budget.cost("triage"),
    )


def _task(
    duplicates: DuplicateCandidates, guidance: str, share: float
) -> Task[TriageAnswer, CheckedTriage]:
    async def check(answer: TriageAnswer) -> CheckedTriage:
        return check_answer(answer, duplicates)

    return Task(
        "triage",
        _PROMPTS.render(
            "task", duplicates=duplicates, guidance=guidance.strip().replace("</", "<\\/")
        ),
        TriageAnswer,
        check,
        repair_advice=_PROMPTS.render("repair"),
        max_tokens=MAX_REPLY_TOKENS,
        share=share,
    )


def _choose_files(ranking: Ranking, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """The model may choose among the files that the investigation found, and add none."""
    ranked = (*ranking.files, *ranking.docs, *ranking.configuration, *ranking.tests)
    known = [file.path for file in ranked]
    paths = [path for path in chosen if path in known] or [file.path for file in ranking.files]
    return tuple(dict.fromkeys(paths or known))[:MAX_FILES]


def _without_dropped_code(notes: CoverageNotes, workspace: Workspace) -> CoverageNotes:
    """Omit dropped files from the notes: only an unread comment matters to a triage."""
    dropped = tuple(name for name in notes.dropped if not workspace.exists(name))
    return notes.model_copy(update={"dropped": dropped})


def _limit_notes(duplicates: DuplicateCandidates, notes: CoverageNotes) -> tuple[str, ...]:
    return tuple(filter(None, (duplicates.search.failure, *notes.sentences)))

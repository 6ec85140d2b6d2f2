"""Investigate, search, judge, check: the one way in which a triage is made."""

from collections.abc import Sequence

from app.github.facts import IssueSource
from app.investigation.evidence import gather_evidence
from app.investigation.findings import Findings
from app.investigation.notes import Notes
from app.investigation.survey import survey
from app.investigation.workspace import Workspace
from app.llm.budget import Budget
from app.llm.conversation import Conversation
from app.llm.limits import Limits
from app.llm.loop import Task, run_task
from app.llm.model import Model
from app.llm.templates import Templates
from app.text.secrets import redact
from app.triage.answer import TriageAnswer
from app.triage.briefing import briefing
from app.triage.candidates import Lineup, line_up
from app.triage.checks import Checked, check, existing_labels
from app.triage.forms import read_forms
from app.triage.owners import ownership_of
from app.triage.request import TriageRequest
from app.triage.result import Triage

__all__ = ["TriageRequest", "run_triage"]

MOST_FILES = 5
LONGEST_REPLY = 16_000
_PROMPTS = Templates("app.triage")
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
    lineup = await line_up(found.issue, found.issues, found.notes, forms.values())
    return Triage(
        candidates=tuple(each.relative() for each in lineup.candidates),
        files=_files(found.findings),
        searches=lineup.searched.answered,
        searched_fully=not lineup.searched.failure,
        notes=_limits(lineup, found.notes),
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
    lineup = await line_up(evidence.issue, evidence.issues, evidence.notes, forms.values())
    shown = evidence.text + briefing(lineup, request.labels, forms, room - len(evidence.text))
    system = _PROMPTS.render("system", instructions=redact(request.instructions).strip())
    task = _task(lineup, evidence.guidance[-1], share=1 / 3 if request.precedes_plan else 1)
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
        searches=lineup.searched.answered,
        searched_fully=not lineup.searched.failure,
        notes=(
            *checked.notes,
            *result.notes("triage"),
            *_limits(lineup, _without_dropped_code(evidence.notes, workspace)),
        ),
        model=budget.model_name("triage"),
        cost=budget.cost("triage"),
    )


def _task(lineup: Lineup, guidance: str, share: float) -> Task[TriageAnswer, Checked]:
    async def check_answer(answer: TriageAnswer) -> Checked:
        return check(answer, lineup)

    return Task(
        "triage",
        _PROMPTS.render("task", lineup=lineup, guidance=guidance.strip().replace("</", "<\\/")),
        TriageAnswer,
        check_answer,
        repair_advice=_PROMPTS.render("repair"),
        max_tokens=LONGEST_REPLY,
        share=share,
    )


def _files(findings: Findings, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """The model may choose among the files that the investigation found, and add none."""
    ranked = (*findings.files, *findings.docs, *findings.configuration, *findings.tests)
    known = [file.path for file in ranked]
    paths = [path for path in chosen if path in known] or [file.path for file in findings.files]
    return tuple(dict.fromkeys(paths or known))[:MOST_FILES]


def _without_dropped_code(notes: Notes, workspace: Workspace) -> Notes:
    """Nobody expects a triage to have read every file, but an unread comment is worth a word."""
    dropped = tuple(name for name in notes.dropped if not workspace.exists(name))
    return notes.model_copy(update={"dropped": dropped})


def _limits(lineup: Lineup, notes: Notes) -> tuple[str, ...]:
    return tuple(filter(None, (lineup.searched.failure, *notes.sentences)))

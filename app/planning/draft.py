"""What a model or the outliner produced, and how it becomes a revision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.domain.diff import diff_revisions
from app.domain.github import Issue
from app.domain.model_calls import Cost
from app.domain.plan import ActionPlan, Design
from app.domain.revision import CheckResult, Coverage, Omissions, Readiness, Revision
from app.domain.trigger import Position
from app.investigation.notes import CoverageNotes
from app.investigation.shown import ShownLog
from app.markdown import code_span, join_words
from app.planning.checks.checker import CheckedPart
from app.planning.decisions.record import DecisionRecord
from app.planning.request import Mode, PlanRequest

NO_DESIGN = CheckedPart(Design(summary="There is no design yet, because the plan has no step."))


@dataclass(frozen=True)
class Draft:
    plan: CheckedPart[ActionPlan]
    design: CheckedPart[Design]
    reading: ShownLog
    gaps: CoverageNotes
    decisions: DecisionRecord
    model: str | None = None
    cost: Cost = Cost()  # noqa: RUF009 - it is immutable
    used_tools: bool = False
    omissions: Omissions | None = None
    notes: tuple[str, ...] = ()
    read_before: tuple[str, ...] = ()
    """The files that were read for the text that this draft carries over."""


def kept_plan(base: Revision) -> CheckedPart[ActionPlan]:
    """An earlier action plan, unchanged, with the results of its checks."""
    return CheckedPart(base.plan, tuple(check for check in base.checks if check.stage == "plan"))


def to_revision(draft: Draft, request: PlanRequest, workspace: Workspace) -> Revision:
    plan, design = draft.plan.content, draft.design.content
    checks = draft.plan.results + draft.design.results
    readiness, next_input = _assess_readiness(plan, design, checks, outline=draft.model is None)
    used_before = request.base.last_step_number if request.base else 0
    revision = Revision(
        number=request.number,
        repository=request.repository,
        issue=_planned_from(request),
        commit=workspace.commit or "",
        is_exact=workspace.is_exact,
        policy=request.expectations.name,
        guidance=request.guidance,
        requested_by=request.requested_by,
        model=draft.model,
        cost=draft.cost,
        plan=plan,
        design=design,
        checks=checks,
        omissions=draft.omissions,
        coverage=_coverage(draft, request, workspace),
        readiness=readiness,
        next_input=next_input,
        blobs={p: blob for p in sorted({*_paths(plan, design)}) if (blob := workspace.blob_id(p))},
        notes=(*request.notes, *draft.notes, *draft.decisions.notes(), *_issue_edited(request)),
        last_step_number=max([used_before, *(step.number for step in plan.steps)]),
        revised_from=request.base.number if request.base else None,
        thread_position=_thread_position(request),
        decisions=draft.decisions.standing,
        withdrawn_decisions=draft.decisions.withdrawn,
    )
    if request.previous is None:
        return revision
    return revision.model_copy(update={"diff": diff_revisions(request.previous, revision)})


def _planned_from(request: PlanRequest) -> Issue:
    """`/revise --design` keeps the action plan, so it keeps the issue text that the plan used."""
    base = request.base
    return base.issue if base and request.mode is Mode.REVISE_DESIGN else request.issue


def _thread_position(request: PlanRequest) -> Position | None:
    if request.base and request.mode is Mode.REVISE_DESIGN:
        return request.base.thread_position
    return max(map(Position.of_last_edit, request.comments), default=None)


def _paths(plan: ActionPlan, design: Design) -> Iterator[str]:
    yield from (change.path for change in (*plan.files, *design.scope_changes))
    yield from (citation.path for citation in (*plan.citations, *design.citations))
    yield from (path for step in plan.steps for path in step.files)
    yield from (path for section in design.sections for path in section.files)
    yield from (
        path for claim in (*plan.findings, *design.findings) for path in claim.found_only_in
    )


def _coverage(draft: Draft, request: PlanRequest, workspace: Workspace) -> Coverage:
    cited = {c.label for c in (*draft.plan.content.citations, *draft.design.content.citations)}
    failed = {problem.subject for problem in (*draft.plan.failures, *draft.design.failures)}
    read = {*draft.reading.files, *draft.read_before}
    if request.base and request.mode is Mode.REVISE_DESIGN:
        read.update(request.base.coverage.files_read)
    skipped = workspace.coverage.skipped
    return Coverage(
        citations=len(cited),
        citations_verified=len(cited - failed),
        files_in_repository=workspace.coverage.indexed + sum(skipped.values()),
        files_read=tuple(sorted(read)),
        references_read=tuple(dict.fromkeys(draft.gaps.references_read)),
        not_inspected=(
            *([workspace.coverage.note] if skipped else []),
            *_own_gaps(draft, request.base).sentences,
            *_unread(draft, read, workspace),
        ),
        used_tools=draft.used_tools,
    )


def _own_gaps(draft: Draft, base: Revision | None) -> CoverageNotes:
    """Leaves out the files that only the base revision named, because it may be a private draft."""
    former = set(base.blobs if base else ()) - {*_paths(draft.plan.content, draft.design.content)}
    lists = {"dropped": draft.gaps.dropped, "secrets_withheld": draft.gaps.secrets_withheld}
    return draft.gaps.model_copy(
        update={key: tuple(n for n in names if n not in former) for key, names in lists.items()}
    )


def _unread(draft: Draft, read: set[str], workspace: Workspace) -> Iterator[str]:
    changes = (*draft.plan.content.files, *draft.design.content.scope_changes)
    if unread := [c.path for c in changes if workspace.exists(c.path) and c.path not in read]:
        yield f"To be changed, but not read: {', '.join(map(code_span, unread))}."


def _issue_edited(request: PlanRequest) -> Iterator[str]:
    if request.base and request.mode is Mode.REVISE_DESIGN:
        old, new = request.base.issue, request.issue
        if (old.title, old.body) != (new.title, new.body):
            yield "The issue has been edited since the action plan was written."


def _assess_readiness(
    plan: ActionPlan, design: Design, checks: Sequence[CheckResult], *, outline: bool
) -> tuple[Readiness, str]:
    """The readiness, and the input that is missing. `app.reports.status` chooses the commands."""
    questions = plan.caveats.questions + design.caveats.questions
    # With no step there is nothing to review, so every question is blocking.
    waiting = [str(n) for n, q in enumerate(questions, 1) if q.blocking or not plan.steps]
    if outline:
        return Readiness.DRAFT, (
            "A maintainer's judgement of which files each step really touches, and of how to "
            "validate it."
        )
    if plan.caveats.blockers or design.caveats.blockers:
        return Readiness.BLOCKED, "A maintainer's word that each blocker has been removed."
    if len(waiting) == 1:
        return Readiness.NEEDS_CLARIFICATION, f"An answer to question {waiting[0]}."
    if waiting:
        numbers = f"{', '.join(waiting[:-1])} and {waiting[-1]}"
        return Readiness.NEEDS_CLARIFICATION, f"Answers to questions {numbers}."
    if any(check.problems for check in checks):
        return Readiness.DRAFT, "A maintainer's correction of the points that failed their checks."
    if points := list(_points_to_decide(plan, design, len(questions))):
        return Readiness.NEEDS_REVIEW, f"A review, with a decision on {join_words(points)}."
    return Readiness.NEEDS_REVIEW, "A review."


def _points_to_decide(plan: ActionPlan, design: Design, questions: int) -> Iterator[str]:
    if questions:
        yield "the question" if questions == 1 else f"the {questions} questions"
    if design.scope_changes:
        yield "the proposed change of scope"
    if any(criterion.left_out_because for criterion in plan.criteria):
        yield "the criteria left out"

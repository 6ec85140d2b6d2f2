"""Puts an outline together, and has it checked like any other plan."""

import asyncio
from collections.abc import Iterator, Sequence

from app.codesearch.results import RankedFile, Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource, Repository
from app.domain.plan import ActionPlan, Caveats, Design, FileChange, Finding, Question, section_key
from app.domain.revision import Revision
from app.investigation.references import find_references
from app.investigation.sanitizer import TextSanitizer
from app.investigation.survey import Survey, survey_issue
from app.llm.limits import Limits
from app.markdown import code_span
from app.planning.checks.checker import Checker
from app.planning.decisions.by_rule import decide_by_rule
from app.planning.decisions.record import DecisionRecord
from app.planning.draft import NO_DESIGN, Draft, kept_plan
from app.planning.outline.locations import (
    FactFinder,
    StepLocation,
    by_path,
    locate_step,
    symbol_names,
)
from app.planning.outline.steps import (
    LOCATION_PREFIX,
    Feedback,
    StepList,
    build_step_list,
    read_feedback,
    requirement_texts,
)
from app.planning.request import Mode, OnStage, PlanRequest, PolicyRequirements
from app.planning.requirements import Requirements, read_requirements
from app.planning.screenshots import images_without_model

_BEST_FILES = 3
_ASSUMPTION = (
    "The files come from a search, and nobody has judged them. Some will need no change, and the "
    "work may need others, or new ones."
)
_NO_REQUIREMENT = Question(
    text="What must be true when this is done? The issue states no requirement that could be "
    "picked out, so its title is the only step taken from it."
)
_RULES = (
    "Without a model, an outline follows feedback by rule: `also …` adds a step, and "
    "`rename step 2 to …`, `drop step 2` and `leave out FILE` do as they say. A step is dropped "
    "only whole, by its number or its whole title."
)
_DESIGN_NOT_STEERED = "Without a model, feedback on the design can only steer the search behind it."


async def draft_outline(
    request: PlanRequest,
    workspace: Workspace,
    source: IssueSource | None,
    limits: Limits,
    on_stage: OnStage,
) -> Draft:
    guidance = await asyncio.to_thread(TextSanitizer().text, request.guidance)
    decisions, rest = await asyncio.to_thread(decide_by_rule, request, guidance)
    feedback = await asyncio.to_thread(read_feedback, rest)
    search_text = await asyncio.to_thread(_search_text, feedback, request.repository)
    found = await survey_issue(
        workspace,
        source,
        request.repository,
        request.issue,
        comments=request.comments,
        guidance=[request.earlier_references, search_text if request.base else request.guidance],
        readable_repositories=limits.readable_repositories,
        images=await images_without_model(request),
    )
    requirements = await read_requirements(found.issue, workspace)
    await on_stage("plan")
    return await _Outliner(request, workspace, found, requirements).draft(feedback, decisions)


def _search_text(feedback: Feedback, repository: Repository) -> str:
    """Without additions, which get their own search, and removals, which must attract no file."""
    referring = [text for text in feedback.additions if any(find_references(text, repository))]
    return " ".join([*referring, *feedback.hints])


class _Outliner:
    def __init__(
        self, request: PlanRequest, workspace: Workspace, found: Survey, requirements: Requirements
    ) -> None:
        self._request = request
        self._workspace = workspace
        self._found = found
        self._requirements = requirements
        self._facts = FactFinder(workspace)
        self._checker = Checker(
            workspace,
            self._facts.shown_log,
            expectations=_without_required_scope(request.expectations),
            base=request.base,
            checks_prose=False,
        )

    async def draft(self, feedback: Feedback, decisions: DecisionRecord) -> Draft:
        base, overall = self._request.base, self._found.ranking
        kept: Design | None = None
        if base and self._request.mode is Mode.REVISE_DESIGN:
            plan, files, notes = kept_plan(base), overall.files[:_BEST_FILES], [_DESIGN_NOT_STEERED]
        else:
            before = await self._requirement_texts_of(base) if base else []
            steps = build_step_list(self._found.issue, self._requirements, base, before)
            if base:
                steps.apply(feedback)
            if base and self._keeps_the_search(base, feedback, steps):
                files, findings, kept = (), list(base.plan.findings), base.design
                for cited in base.citations:
                    self._facts.shown_log.add_lines(cited.path, cited.start_line, cited.end_line)
            else:
                files = await self._locate(steps)
                findings = [await self._facts.finding(file) for file in files]
            outline, _ = decisions.without_answered(self._plan(steps, findings))
            plan = await self._checker.plan(outline)
            notes = [*_notes_on_feedback(self._request, steps), *self._requirements.notes]
        design = NO_DESIGN
        if plan.content.steps:
            facts = kept or await self._facts.design(plan.content.steps, files, overall)
            design = await self._checker.design(facts, plan.content)
        reading, gaps = self._facts.shown_log, self._found.notes
        return Draft(plan, design, reading, gaps, decisions, notes=tuple(notes))

    def _keeps_the_search(self, base: Revision, feedback: Feedback, steps: StepList) -> bool:
        """Feedback that only renames or answers must leave the findings and design as they are."""
        request, workspace = self._request, self._workspace
        return (
            bool(request.guidance.strip())
            and not (feedback.removals or feedback.hints)
            and list(steps.steps) == [step.id for step in base.plan.steps]
            and (base.issue.title, base.issue.body) == (request.issue.title, request.issue.body)
            and base.commit == (workspace.commit or "")
            and all(workspace.blob_id(path) == blob for path, blob in base.blobs.items())
        )

    async def _requirement_texts_of(self, base: Revision) -> list[str]:
        issue = await asyncio.to_thread(TextSanitizer().item, base.issue)
        requirements = await read_requirements(issue, self._workspace)
        # The base has a row for each criterion that it knew. The templates may have changed since.
        unknown = {c.text for c in requirements.criteria} - {c.text for c in base.plan.criteria}
        return [text for text in requirement_texts(issue, requirements) if text not in unknown]

    async def _locate(self, steps: StepList) -> tuple[RankedFile, ...]:
        """Give each new step its files, and return all the relevant files."""
        overall, is_alone = self._found.ranking, len(steps.steps) == 1
        locations = [
            await locate_step(steps.search_text(step), overall, self._workspace, is_alone=is_alone)
            for step in steps.steps.values()
        ]
        for step, location in zip(list(steps.steps.values()), locations, strict=True):
            if step.id in steps.added:
                paths = tuple(file.path for file in location.files)
                detail = " ".join(filter(None, [step.detail, _starting_point(location)]))
                steps.change(step.id, files=paths, detail=detail, validation=_validation(location))
            kept = filter(self._workspace.exists, steps.steps[step.id].files)
            steps.change(step.id, files=tuple(p for p in kept if p not in steps.unwanted_files))
        return _relevant_files(overall, locations, steps)

    def _plan(self, steps: StepList, findings: Sequence[Finding]) -> ActionPlan:
        issue, requirements = self._found.issue, self._requirements
        paths = dict.fromkeys(path for step in steps.steps.values() for path in step.files)
        return ActionPlan(
            objective=issue.title.strip() or "The issue has no title.",
            scope=requirements.requests if requirements.criteria else (),
            non_goals=requirements.non_goals,
            findings=tuple(findings),
            files=tuple(
                FileChange(path=path, action="modify", reason="A candidate, found by search.")
                for path in paths
            ),
            steps=tuple(steps.steps.values()),
            criteria=steps.criteria(issue, requirements),
            caveats=Caveats(assumptions=(_ASSUMPTION,), questions=_questions(requirements)),
        )


def _without_required_scope(expectations: PolicyRequirements) -> PolicyRequirements:
    """An outline's steps are its scope."""
    required = tuple(name for name in expectations.plan_sections if section_key(name) != "scope")
    return expectations.model_copy(update={"plan_sections": required})


def _relevant_files(
    overall: Ranking, locations: Sequence[StepLocation], steps: StepList
) -> tuple[RankedFile, ...]:
    in_steps = {path for step in steps.steps.values() for path in step.files}
    located = [file for location in locations for file in location.files if file.path in in_steps]
    best = [file for file in overall.files[:_BEST_FILES] if file.path not in steps.unwanted_files]
    return tuple(by_path([*located, *best]).values())


def _starting_point(location: StepLocation) -> str:
    places = [
        f"{symbol_names(file.symbols)} in {code_span(file.path)}"
        for file in location.files
        if file.symbols
    ]
    return f"{LOCATION_PREFIX} {'; then '.join(places)}." if places else ""


def _validation(location: StepLocation) -> str:
    if location.test is None:
        return "Still to be written."
    return f"Still to be written. The nearest tests are in {code_span(location.test.path)}."


def _questions(requirements: Requirements) -> tuple[Question, ...]:
    asked = [Question(text=f"The issue asks: {text}") for text in requirements.questions]
    return (*([] if requirements.criteria or requirements.requests else [_NO_REQUIREMENT]), *asked)


def _notes_on_feedback(request: PlanRequest, steps: StepList) -> Iterator[str]:
    if steps.unapplied:
        yield f"{_RULES} Sentences of the feedback that no rule could apply: {steps.unapplied}."
    elif request.guidance.strip() and not request.base:
        yield "Without a model, the guidance could only steer the search for files."

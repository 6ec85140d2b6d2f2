"""The sections of a posted plan: Action Plan, Design Specification, Readiness and caveats."""

from app.domain.answer import Answer
from app.domain.plan import (
    ActionPlan,
    Criterion,
    Design,
    DesignSection,
    Question,
    Step,
    section_title,
)
from app.domain.revision import Revision
from app.markdown import (
    WARNING,
    blocks,
    bullets,
    code_block,
    code_span,
    count_of,
    defuse,
    defuse_line,
    defuse_summary,
    details_block,
    join_with_dots,
    table,
    titled_list,
    with_title,
)
from app.rendering.checked import name_lists, omission_lines, what_was_checked
from app.rendering.links import Links

_FILES_BESIDE_A_STEP = 3
_OPEN_CRITERIA = 8
_OUTLINE = (
    "> **No model wrote this.** It is an outline: the steps are requirements in their authors' own "
    "words, and the files are what a search of the code found for each."
)


def render_action_plan(revision: Revision, links: Links, changes: str) -> str:
    plan, is_outline = revision.plan, revision.model is None
    return blocks(
        _OUTLINE if is_outline else "",
        f"**Objective:** {defuse_line(plan.objective)}",
        with_title("Steps", bullets(_step_line(step, links) for step in plan.steps))
        or "No step can be planned yet.",
        changes,
        details_block(
            "Each step in detail, with its validation",
            blocks(*(_step_detail(step, links) for step in plan.steps)),
        ),
        ""
        if is_outline
        else details_block(f"Files ({len(plan.files)})", links.changes(plan.files)),
        details_block(
            "Where to look, and why" if is_outline else "What the code does today",
            links.findings(plan.findings),
        ),
        *_scope_and_alternatives(plan),
        _criteria(plan, links, is_open=not is_outline and len(plan.criteria) <= _OPEN_CRITERIA),
        titled_list("Where this departs from the proposed plan", plan.departures),
    )


def _step_names(ids: tuple[str, ...]) -> str:
    return defuse_line(", ".join(ids))


def _step_line(step: Step, links: Links) -> str:
    files = links.files(step.files[:_FILES_BESIDE_A_STEP])
    others = len(step.files) - _FILES_BESIDE_A_STEP
    return join_with_dots(
        _step_title(step, links),
        f"{files} and {others} more" if others > 0 else files,
        f"after {_step_names(step.depends_on)}" if step.depends_on else "",
    )


def _step_title(step: Step, links: Links) -> str:
    return f"**{defuse_line(step.id) or '?'}**{links.mark(step.id)} {defuse_line(step.title)}"


def _step_detail(step: Step, links: Links) -> str:
    files = f"Files: {links.files(step.files)}" if len(step.files) > _FILES_BESIDE_A_STEP else ""
    validation = defuse(step.validation) or "none is given."
    # A validation may open with a block of code, which must start a line.
    gap = "\n\n" if "\n" in validation else " "
    return blocks(
        f"#### {defuse_line(f'{step.id}. {step.title}')}{links.mark(step.id)}",
        defuse(step.detail),
        files,
        f"_Validation:_{gap}{validation}",
    )


def _scope_and_alternatives(plan: ActionPlan) -> list[str]:
    scope = blocks(titled_list("In scope", plan.scope), titled_list("Non-goals", plan.non_goals))
    others = bullets(
        f"{defuse_line(other.option)} · _Why not:_ {defuse_line(other.why_not)}"
        for other in plan.alternatives
    )
    return [
        details_block("Scope and non-goals", scope),
        details_block("Alternatives considered", others),
        *(
            details_block(defuse_summary(section_title(s.name)), defuse(s.body))
            for s in plan.sections
        ),
    ]


def _criteria(plan: ActionPlan, links: Links, *, is_open: bool) -> str:
    rows = [(defuse_line(c.text), _met_by(c, links)) for c in plan.criteria]
    rendered = table(("Acceptance criterion", "Met by"), rows)
    if is_open:
        return rendered
    met = sum(bool(criterion.steps) for criterion in plan.criteria)
    return details_block(f"Acceptance criteria ({met} of {len(rows)} have a step)", rendered)


def _met_by(criterion: Criterion, links: Links) -> str:
    reason = defuse_line(criterion.left_out_because)
    outcome = join_with_dots(
        _step_names(criterion.steps), f"**Left out:** {reason}" if reason else ""
    )
    return (outcome or "No step") + links.mark(criterion.id)


def render_design(design: Design, links: Links) -> str:
    return blocks(
        defuse(design.summary),
        with_title(
            "Proposed change of scope: the design needs files that the action plan does not list",
            links.changes(design.scope_changes),
        ),
        code_block(design.diagram, "mermaid") if design.diagram.strip() else "",
        *(_section(section, links) for section in design.sections),
        details_block("What the design relies on", links.findings(design.findings)),
    )


def _section(section: DesignSection, links: Links) -> str:
    served = f" ({', '.join(section.steps)})" if section.steps else ""
    return details_block(
        defuse_summary(section_title(section.name) + served) + links.mark(section.name),
        blocks(
            defuse(section.body),
            f"Changes {links.files(section.files)}." if section.files else "",
            f"See {links.citations(section.citations)}." if section.citations else "",
        ),
    )


def render_checks_and_coverage(revision: Revision) -> str:
    """Counts the files read without naming them: some may come from a private draft."""
    failed = bullets(defuse_line(problem.message) for problem in revision.problems)
    unseen = revision.coverage.not_inspected
    return blocks(
        with_title(f"{WARNING} Failed checks", failed),
        titled_list("Not in the plan, and may need to change", omission_lines(revision)),
        *map(defuse_line, revision.notes),
        _coverage(revision),
        *(details_block(title, names) for title, names in name_lists(revision).items()),
        details_block(f"Not inspected ({len(unseen)})", bullets(map(defuse_line, unseen))),
        f"<sub>{join_with_dots(f'Policy {code_span(revision.policy)}', *run_cost(revision))}</sub>",
    )


def render_caveats(revision: Revision) -> str:
    plan, design = revision.plan.caveats, revision.design.caveats
    questions = (f"{n}. {_question(question)}" for n, question in enumerate(revision.questions, 1))
    rendered = blocks(
        titled_list("Blockers", dict.fromkeys(plan.blockers + design.blockers)),
        with_title("Open questions", "\n".join(questions)),
        titled_list("Assumptions", dict.fromkeys(plan.assumptions + design.assumptions)),
        titled_list("Risks", dict.fromkeys(plan.risks + design.risks)),
    )
    return rendered or "None were noted."


def _question(question: Question) -> str:
    assumed = defuse_line(question.assumed_answer)
    parts = (
        "**Needs an answer.**" if question.blocking else "",
        defuse_line(question.text),
        f"_Assumed for now:_ {assumed}" if assumed else "",
    )
    return " ".join(filter(None, parts))


def _coverage(revision: Revision) -> str:
    coverage = revision.coverage
    read = f"{len(coverage.files_read):,} of {count_of(coverage.files_in_repository, 'file')}"
    references = ", ".join(map(code_span, coverage.references_read))
    also = f" Also read: {references}." if references else ""
    return f"{read} read, in whole or in part.{also} {what_was_checked(revision)}"


def run_cost(revision: Revision | Answer) -> list[str]:
    if revision.model is None:
        return ["no model, no cost"]
    usage = revision.cost.usage
    given = usage.input_tokens + usage.cache_write_tokens + usage.cache_read_tokens
    dollars = revision.cost.dollars
    return [
        code_span(revision.model),
        count_of(revision.cost.calls, "call"),
        f"{given:,} tokens in ({usage.cache_read_tokens:,} cached), {usage.output_tokens:,} out",
        "under $0.01" if 0 < dollars < 0.005 else f"${dollars:.2f}",
    ]

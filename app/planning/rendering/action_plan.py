"""The Action Plan: the objective and the steps at once, and the detail folded below."""

from app.planning.plan import ActionPlan, Criterion, Step
from app.planning.rendering.layout import (
    blocks,
    bullets,
    dotted,
    folded,
    table,
    title_of,
    titled,
    titled_list,
)
from app.planning.rendering.links import Links
from app.planning.revision import Revision
from app.text.defuse import defuse, defuse_line, defuse_summary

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
        titled("Steps", bullets(_step_line(step, links) for step in plan.steps))
        or "No step can be planned yet.",
        changes,
        folded(
            "Each step in detail, with its validation",
            blocks(*(_step_detail(step, links) for step in plan.steps)),
        ),
        "" if is_outline else folded(f"Files ({len(plan.files)})", links.changes(plan.files)),
        folded(
            "Where to look, and why" if is_outline else "What the code does today",
            links.findings(plan.findings),
        ),
        *_boundaries(plan),
        _criteria(plan, links, is_open=not is_outline and len(plan.criteria) <= _OPEN_CRITERIA),
        titled_list("Where this departs from the proposed plan", plan.departures),
    )


def _step_names(ids: tuple[str, ...]) -> str:
    return defuse_line(", ".join(ids))


def _step_line(step: Step, links: Links) -> str:
    files = links.files(step.files[:_FILES_BESIDE_A_STEP])
    others = len(step.files) - _FILES_BESIDE_A_STEP
    return dotted(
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


def _boundaries(plan: ActionPlan) -> list[str]:
    scope = blocks(titled_list("In scope", plan.scope), titled_list("Non-goals", plan.non_goals))
    others = bullets(
        f"{defuse_line(other.option)} · _Why not:_ {defuse_line(other.why_not)}"
        for other in plan.alternatives
    )
    return [
        folded("Scope and non-goals", scope),
        folded("Alternatives considered", others),
        *(folded(defuse_summary(title_of(s.name)), defuse(s.body)) for s in plan.sections),
    ]


def _criteria(plan: ActionPlan, links: Links, *, is_open: bool) -> str:
    rows = [(defuse_line(c.text), _outcome(c, links)) for c in plan.criteria]
    rendered = table(("Acceptance criterion", "Met by"), rows)
    if is_open:
        return rendered
    met = sum(bool(criterion.steps) for criterion in plan.criteria)
    return folded(f"Acceptance criteria ({met} of {len(rows)} have a step)", rendered)


def _outcome(criterion: Criterion, links: Links) -> str:
    reason = defuse_line(criterion.left_out_because)
    outcome = dotted(_step_names(criterion.steps), f"**Left out:** {reason}" if reason else "")
    return (outcome or "No step") + links.mark(criterion.id)

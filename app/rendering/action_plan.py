"""The Action Plan of a posted plan. What a reviewer may object to is in view, the rest folded."""

from collections.abc import Iterator

from app.domain.plan import ActionPlan, Criterion, Step, section_title
from app.domain.revision import Revision
from app.markdown import (
    blocks,
    bullets,
    defuse,
    defuse_line,
    defuse_summary,
    join_with_dots,
    titled_list,
    with_title,
)
from app.rendering.folds import fold
from app.rendering.links import Links


def render_action_plan(revision: Revision, links: Links) -> str:
    plan, is_outline = revision.plan, revision.model is None
    met = [each for each in plan.criteria if each.steps and not each.left_out_because]
    unmet = [each for each in plan.criteria if each not in met]
    if is_outline:  # Its steps are the criteria, word for word.
        met = [each for each in met if all(each.text != step.title for step in plan.steps)]
    return blocks(
        f"**Objective:** {defuse_line(plan.objective)}",
        bullets(_step_line(step, links, with_files=is_outline) for step in plan.steps)
        or "No step can be planned yet.",
        with_title("Criteria left out", bullets(_criterion(each, links) for each in unmet)),
        titled_list("Where this departs from the proposed plan", plan.departures),
        fold("Details", blocks(*_step_details(plan, links, with_files=not is_outline))),
        fold("Where to look, and why" if is_outline else "Evidence", links.findings(plan.findings)),
        fold("Criteria", bullets(_criterion(each, links) for each in met)),
        *_scope_and_alternatives(plan),
    )


def _step_id(step: Step) -> str:
    return f"**{defuse_line(step.id) or '?'}**"


def _step_line(step: Step, links: Links, *, with_files: bool) -> str:
    """An outline's titles are the issue's own words, so its files are what it has to show."""
    title = f"{_step_id(step)}{links.mark(step.id)} {defuse_line(step.title)}"
    return join_with_dots(title, links.files(step.files) if with_files else "")


def _step_details(plan: ActionPlan, links: Links, *, with_files: bool) -> Iterator[str]:
    """The reason for changing a file stands with the first step that touches it."""
    unexplained = list(plan.files) if with_files else []
    for step in plan.steps:
        paths = dict.fromkeys(step.files if with_files else ())
        first = [change for change in unexplained if change.path in paths]
        unexplained = [change for change in unexplained if change.path not in paths]
        again = [path for path in paths if all(change.path != path for change in first)]
        after = f" (after {defuse_line(', '.join(step.depends_on))})" if step.depends_on else ""
        label, validation = _step_id(step) + after, defuse(step.validation) or "none is given."
        if not (step.detail or paths):
            yield _after_label(f"{label} _Validation:_", validation)
            continue
        yield _after_label(label, defuse(step.detail))
        yield bullets([*map(links.change, first), links.files(again)])
        yield _after_label("_Validation:_", validation)
    yield with_title("Files that no step touches", bullets(map(links.change, unexplained)))


def _after_label(label: str, text: str) -> str:
    # A longer text may open with a block of code, which must start a line.
    return blocks(label, text) if "\n" in text else f"{label} {text}".rstrip()


def _scope_and_alternatives(plan: ActionPlan) -> Iterator[str]:
    yield fold(
        "Scope",
        blocks(titled_list("In scope", plan.scope), titled_list("Non-goals", plan.non_goals)),
    )
    others = (
        f"{defuse_line(other.option)} · _Why not:_ {defuse_line(other.why_not)}"
        for other in plan.alternatives
    )
    yield fold("Alternatives", bullets(others))
    for section in plan.sections:
        yield fold(defuse_summary(section_title(section.name)), defuse(section.body))


def _criterion(criterion: Criterion, links: Links) -> str:
    steps, reason = defuse_line(", ".join(criterion.steps)), defuse_line(criterion.left_out_because)
    outcome = join_with_dots(steps and f"_Met by_ {steps}", reason and f"_Why:_ {reason}")
    return f"{defuse_line(criterion.text)} {outcome or '_No step._'}{links.mark(criterion.id)}"

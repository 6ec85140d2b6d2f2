"""What changed between two revisions, by step and section."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from app.domain.plan import ActionPlan, Citation, Design, DesignSection, FileChange, Finding, Step
from app.domain.revision import Area, Change, Revision, RevisionDiff

Texts = dict[tuple[Area, str], str]


def diff_revisions(old: Revision, new: Revision) -> RevisionDiff:
    """Compare each step and section as plain text, one fact per line, to suit a line diff."""
    before, after = _texts(old), _texts(new)
    changes = [
        _change(area, key, before.get((area, key), ""), after.get((area, key), ""))
        for area, key in after | before
        if before.get((area, key), "") != after.get((area, key), "")
    ]
    changes += _reordering(old.plan, new.plan)
    changes.sort(key=lambda change: get_args(Area).index(change.area))
    return RevisionDiff(old_number=old.number, new_number=new.number, changes=tuple(changes))


def _change(area: Area, key: str, before: str, after: str) -> Change:
    kind: Literal["added", "removed", "changed"] = "changed"
    if not (before and after):
        kind = "removed" if before else "added"
    return Change(area=area, key=key, kind=kind, before=before, after=after)


def _reordering(old: ActionPlan, new: ActionPlan) -> list[Change]:
    kept = {step.id for step in old.steps} & {step.id for step in new.steps}
    before, after = (", ".join(s.id for s in plan.steps if s.id in kept) for plan in (old, new))
    return [] if before == after else [_change("plan", "order_of_steps", before, after)]


def _texts(revision: Revision) -> Texts:
    texts: Texts = {}
    for area, key, lines in _lines(revision):
        # A flagged revision may hold one id or name twice; neither may hide the other.
        texts[area, key] = "\n".join(filter(None, [texts.get((area, key)), *lines]))
    return texts


def _lines(revision: Revision) -> Iterator[tuple[Area, str, Iterable[str]]]:
    yield "revision", "commit", [revision.commit]
    yield "revision", "readiness", [revision.readiness.value]
    yield from (("plan", key, lines) for key, lines in _plan(revision.plan))
    yield from (("step", step.id, _step(step)) for step in revision.plan.steps)
    yield from (("design", key, lines) for key, lines in _design(revision.design))
    for caveats in (revision.plan.caveats, revision.design.caveats):
        yield "caveats", "assumptions", caveats.assumptions
        yield "caveats", "risks", caveats.risks
        yield "caveats", "blockers", caveats.blockers
    for question in revision.questions:
        blocking = " (blocking)" if question.blocking else ""
        assumed = _with_label("Assumed", [question.assumed_answer])
        yield "caveats", "questions", [question.text + blocking, assumed]


def _plan(plan: ActionPlan) -> Iterator[tuple[str, Iterable[str]]]:
    yield "objective", [plan.objective]
    yield "scope", plan.scope
    yield "non_goals", plan.non_goals
    yield "files", map(_file, plan.files)
    yield "new_names", plan.new_names
    yield "changed_names", plan.changed_names
    yield "findings", map(_finding, plan.findings)
    yield "alternatives", (f"{other.option}: {other.why_not}" for other in plan.alternatives)
    yield "departures", plan.departures
    for criterion in plan.criteria:
        left_out = _with_label("left out", [criterion.left_out_because])
        outcome = filter(None, [*criterion.steps, left_out])
        yield "criteria", [f"{criterion.id} {criterion.text} → {', '.join(outcome)}"]
    yield from ((section.name, [section.body]) for section in plan.sections)


def _design(design: Design) -> Iterator[tuple[str, Iterable[str]]]:
    yield "summary", [design.summary]
    yield from ((section.name, _section(section)) for section in design.sections)
    yield "diagram", [design.diagram]
    yield "scope_changes", map(_file, design.scope_changes)
    yield "new_names", design.new_names
    yield "findings", map(_finding, design.findings)


def _step(step: Step) -> list[str]:
    return [
        step.title,
        step.detail,
        _with_label("Files", step.files),
        _with_label("After", step.depends_on),
        _with_label("Validation", [step.validation]),
    ]


def _section(section: DesignSection) -> list[str]:
    return [
        section.body,
        _with_label("Serves", section.steps),
        _with_label("Files", section.files),
        *(f"Cites: {_citation(citation)}" for citation in section.citations),
    ]


def _file(change: FileChange) -> str:
    return f"{change.action} {change.path}: {change.reason}"


def _finding(finding: Finding) -> str:
    search = [finding.search_term, *finding.found_only_in, *finding.callers]
    support = [*map(_citation, finding.citations), finding.quote, *search]
    return f"{finding.statement} ({_with_label(finding.basis, support) or finding.basis})"


def _citation(citation: Citation) -> str:
    return f"{citation.label} {citation.symbol}".rstrip()


def _with_label(label: str, values: Iterable[str]) -> str:
    text = ", ".join(filter(None, values))
    return f"{label}: {text}" if text else ""

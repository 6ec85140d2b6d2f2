"""Required sections are there, and the design stays with the plan's steps and files."""

import re
from collections.abc import Iterable, Iterator, Sequence

from app.investigation.workspace import Workspace
from app.planning.checks.files import is_folder
from app.planning.checks.steps import unknown_steps
from app.planning.plan import PLAN_SECTIONS, ActionPlan, Design, DesignSection, section_key
from app.planning.revision import Problem
from app.text.defuse import code_span

_PATH_IN_PROSE = re.compile(r"`((?:[\w.-]+/)+[\w-][\w.-]*\.[a-z]{1,5})`")


def missing_plan_sections(plan: ActionPlan, required: Sequence[str]) -> Iterator[Problem]:
    """A plan that waits for answers is spared them, or it would be pushed to invent its steps."""
    present = [name for name in PLAN_SECTIONS if getattr(plan, name)]
    custom = [section.name for section in plan.sections if section.body.strip()]
    present += [name for name in custom if section_key(name) not in PLAN_SECTIONS]
    return _missing(
        "action plan", dict.fromkeys(["objective", *(required if plan.steps else ())]), present
    )


def missing_design_sections(design: Design, required: Sequence[str]) -> Iterator[Problem]:
    if not design.sections:
        yield Problem(subject="sections", message="The design has no section.")
    yield from _missing("design", required, [section.name for section in design.sections])


def unserved_steps(design: Design, plan: ActionPlan) -> Iterator[Problem]:
    for section in design.sections:
        if not section.steps:
            yield _problem(section, "names no step that it serves")
        for unknown in unknown_steps(section.steps, plan):
            yield _problem(section, f"serves {unknown}")


def silent_scope_changes(
    design: Design, plan: ActionPlan, workspace: Workspace
) -> Iterator[Problem]:
    declared = {change.path for change in (*plan.files, *design.scope_changes)}
    for section in design.sections:
        for path in dict.fromkeys([*section.files, *_new_files_in(section.body, workspace)]):
            if path not in declared:
                yield _problem(
                    section,
                    f"touches {code_span(path)}, which is neither in the action plan nor proposed "
                    "as a change of scope",
                )


def _new_files_in(prose: str, workspace: Workspace) -> list[str]:
    """Prose may mention a file without changing it, but not one that has yet to be created."""
    return [
        path
        for path in _PATH_IN_PROSE.findall(prose)
        if not workspace.exists(path) and is_folder(path.partition("/")[0], workspace)
    ]


def _missing(part: str, required: Iterable[str], present: Iterable[str]) -> Iterator[Problem]:
    keys = set(map(section_key, present))
    for name in required:
        if section_key(name) not in keys:
            message = f"The {part} lacks the required section {code_span(name)}."
            yield Problem(subject=name, message=message)


def _problem(section: DesignSection, fault: str) -> Problem:
    return Problem(
        subject=section.name, message=f"The design's section {code_span(section.name)} {fault}."
    )

"""Matches steps with issues that a split has opened and the database lacks, as after a restore."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.markers import step_trigger_id
from app.github.relations import OpenedIssue
from app.markdown import code_span
from app.publishing.split.text import has_heading, steps_named_in, title_of
from app.store.sub_issues import SubIssue


class _OpenedStep(NamedTuple):
    """One of the steps that an issue was opened for."""

    issue: OpenedIssue
    name: str
    """The step's id, as a code span. Empty if somebody has removed it from the issue."""
    is_alone: bool


def match_forgotten(
    rows: Sequence[SubIssue], issues: Sequence[OpenedIssue]
) -> list[tuple[SubIssue, OpenedIssue]]:
    """The strictest test goes first. The row's id in a marker is no help: a restore reuses ids."""
    matched: dict[int, tuple[SubIssue, OpenedIssue]] = {}
    free = [step for issue in issues for step in _steps_of(issue)]
    for is_same in (_same_step_and_trigger, _same_step_and_title, _same_title):
        for row in rows:
            found = next((step for step in free if is_same(row, step)), None)
            if found and row.id not in matched:
                matched[row.id] = row, found.issue
                free.remove(found)
    return list(matched.values())


def _steps_of(issue: OpenedIssue) -> list[_OpenedStep]:
    names = steps_named_in(issue.body) or [""]
    return [_OpenedStep(issue, name, is_alone=len(names) == 1) for name in names]


def _same_step_and_trigger(row: SubIssue, opened: _OpenedStep) -> bool:
    is_same_trigger = step_trigger_id(opened.issue.body) == row.first_asked_by
    return is_same_trigger and opened.name == code_span(row.step.id)


def _same_step_and_title(row: SubIssue, opened: _OpenedStep) -> bool:
    return opened.name == code_span(row.step.id) and _same_title(row, opened)


def _same_title(row: SubIssue, opened: _OpenedStep) -> bool:
    if opened.is_alone:
        return opened.issue.title == title_of(row.step)
    return has_heading(opened.issue.body, opened.name, row.step)

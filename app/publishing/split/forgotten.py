"""Matches steps with issues that a split has opened and the database lacks, as after a restore."""

from collections.abc import Sequence

from app.domain.markers import step_trigger_id
from app.github.relations import OpenedIssue
from app.publishing.split.text import names_step, title_of
from app.store.sub_issues import SubIssue


def match_forgotten(
    rows: Sequence[SubIssue], issues: Sequence[OpenedIssue]
) -> list[tuple[SubIssue, OpenedIssue]]:
    """The strictest test goes first. The row's id in a marker is no help: a restore reuses ids."""
    matched: dict[int, tuple[SubIssue, OpenedIssue]] = {}
    free = list(issues)
    for is_same in (_same_step_and_trigger, _same_step_and_title, _same_title):
        for row in rows:
            found = next((issue for issue in free if is_same(row, issue)), None)
            if found and row.id not in matched:
                matched[row.id] = row, found
                free.remove(found)
    return list(matched.values())


def _same_step_and_trigger(row: SubIssue, issue: OpenedIssue) -> bool:
    return step_trigger_id(issue.body) == row.first_asked_by and names_step(issue.body, row.step)


def _same_step_and_title(row: SubIssue, issue: OpenedIssue) -> bool:
    return _same_title(row, issue) and names_step(issue.body, row.step)


def _same_title(row: SubIssue, issue: OpenedIssue) -> bool:
    return issue.title == title_of(row.step)

"""Matches the steps of a revision with the sub-issues of earlier splits.

`/revise` keeps a step's id. A new `/plan` starts at S1 again, so its steps can be matched with
those of earlier plans only by title and files.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.plan import Step
from app.domain.revision import Revision
from app.store.sub_issues import SubIssue


@dataclass(frozen=True)
class Lineage:
    """A `/plan` and the revisions derived from it, up to the one that is being split."""

    revisions: Sequence[Revision]

    @property
    def start(self) -> int:
        return self.revisions[0].number

    @property
    def last(self) -> Revision:
        return self.revisions[-1]

    def versions_of(self, step: Step) -> list[Step]:
        return [
            version
            for each in self.revisions
            for version in each.plan.steps
            if version.id == step.id
        ]


def match_steps(lineage: Lineage, rows: Sequence[SubIssue]) -> dict[str, SubIssue]:
    """Each step's row, by step id. The strictest test goes first, and no row is used twice."""
    matched: dict[str, SubIssue] = {}
    free = list(rows)
    for is_same in (_same_id_and_title, _same_title, _same_id, _is_reworded):
        for step in lineage.last.plan.steps:
            found = next((row for row in free if is_same(lineage, step, row)), None)
            if found and step.id not in matched:
                matched[step.id] = found
                free.remove(found)
    return matched


def _same_id_and_title(lineage: Lineage, step: Step, row: SubIssue) -> bool:
    return _same_id(lineage, step, row) and _same_title(lineage, step, row)


def _same_title(lineage: Lineage, step: Step, row: SubIssue) -> bool:
    return _title_words(step) == _title_words(row.step)


def _same_id(lineage: Lineage, step: Step, row: SubIssue) -> bool:
    return (row.line, row.step.id) == (lineage.start, step.id)


def _is_reworded(lineage: Lineage, step: Step, row: SubIssue) -> bool:
    known = (row.step, row.sent_step)
    return row.line != lineage.start and any(
        _are_similar(version, other) for version in lineage.versions_of(step) for other in known
    )


def _are_similar(one: Step, other: Step) -> bool:
    """Whether the titles are equal, or the files are equal and the titles share most words."""
    ours, theirs = set(_title_words(one)), set(_title_words(other))
    same_files = bool(one.files) and set(one.files) == set(other.files)
    most_words = 2 * len(ours & theirs) > min(len(ours), len(theirs))
    return _title_words(one) == _title_words(other) or (same_files and most_words)


def _title_words(step: Step) -> list[str]:
    return [w for w in re.findall(r"\w+", step.title.casefold()) if w not in ("a", "an", "the")]

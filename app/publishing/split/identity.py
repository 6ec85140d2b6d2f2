"""Which step of a revision is which step of an earlier split.

`/revise` keeps a step's id. A fresh `/plan` counts from S1 again, so its ids say nothing about
the plans before it, and only what a step says can show that it is the same one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.plan import Step
from app.domain.revision import Revision
from app.store.sub_issues import SubIssue


@dataclass(frozen=True)
class Line:
    """A fresh plan and the revisions that were made from it, up to the one to split."""

    revisions: Sequence[Revision]

    @property
    def start(self) -> int:
        return self.revisions[0].number

    @property
    def last(self) -> Revision:
        return self.revisions[-1]

    def forms_of(self, step: Step) -> list[Step]:
        return [form for each in self.revisions for form in each.plan.steps if form.id == step.id]


def match(line: Line, rows: Sequence[SubIssue]) -> dict[str, SubIssue]:
    """By step id. The surest sign is tried first, and no row serves two steps."""
    matched: dict[str, SubIssue] = {}
    free = list(rows)
    for is_same in (_unchanged, _same_title, _same_id, _reworded):
        for step in line.last.plan.steps:
            found = next((row for row in free if is_same(line, step, row)), None)
            if found and step.id not in matched:
                matched[step.id] = found
                free.remove(found)
    return matched


def _unchanged(line: Line, step: Step, row: SubIssue) -> bool:
    return _same_id(line, step, row) and _same_title(line, step, row)


def _same_title(line: Line, step: Step, row: SubIssue) -> bool:
    return _words(step) == _words(row.step)


def _same_id(line: Line, step: Step, row: SubIssue) -> bool:
    return (row.line, row.step.id) == (line.start, step.id)


def _reworded(line: Line, step: Step, row: SubIssue) -> bool:
    known = (row.step, row.sent_step)
    return row.line != line.start and any(
        _alike(form, other) for form in line.forms_of(step) for other in known
    )


def _alike(one: Step, other: Step) -> bool:
    """The same title; or the same files, and most of the words of the shorter title."""
    ours, theirs = set(_words(one)), set(_words(other))
    same_files = bool(one.files) and set(one.files) == set(other.files)
    most_words = 2 * len(ours & theirs) > min(len(ours), len(theirs))
    return _words(one) == _words(other) or (same_files and most_words)


def _words(step: Step) -> list[str]:
    return [w for w in re.findall(r"\w+", step.title.casefold()) if w not in ("a", "an", "the")]

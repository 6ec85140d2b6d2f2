"""The receipt of a split."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.markdown import join_words
from app.splitting.groups import name_of
from app.store.sub_issues import SubIssue


@dataclass
class SplitSummary:
    """What a split has done so far. Its receipt may be posted, so it names steps only by id."""

    created: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    reworded: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    partly_dropped: list[str] = field(default_factory=list)
    link_sentences: list[str] = field(default_factory=list)

    def add(self, rows: Sequence[SubIssue], number: int, *, is_new: bool) -> None:
        (self.created if is_new else self.kept).append(describe_issue(rows, number))
        if any(r.step.model_copy(update={"id": r.sent_step.id}) != r.sent_step for r in rows):
            self.reworded.append(f"#{number}")

    def add_dropped(self, numbers: Sequence[int], in_use: set[int]) -> None:
        for number in dict.fromkeys(numbers):
            (self.partly_dropped if number in in_use else self.dropped).append(f"#{number}")

    def receipt(self) -> str:
        templates = {
            "Created {}.": self.created,
            "Kept {} from an earlier split.": self.kept,
            "Not named, and given no issue: {}.": self.left_out,
            "Not rewritten, although the step has changed since: {}.": self.reworded,
            "Not rewritten, although one of its steps has left the plan: {}.": self.partly_dropped,
            "Deleted or moved away, and not created again: {}.": self.gone,
            "No longer in the plan, and left untouched: {}.": self.dropped,
        }
        sentences = [text.format(join_words(names)) for text, names in templates.items() if names]
        return " ".join([*sentences, *self.link_sentences])


def describe_issue(rows: Sequence[SubIssue], number: int) -> str:
    return f"#{number} for {name_of(tuple(row.step.id for row in rows))}"

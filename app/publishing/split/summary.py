"""What a split has done so far, and the receipt that says so.

It names steps by id alone, since a receipt may be posted.
"""

from dataclasses import dataclass, field

from app.markdown.defuse import code_span
from app.markdown.phrases import listed
from app.store.sub_issues import SubIssue


@dataclass
class SplitSummary:
    created: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    reworded: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    """Whole sentences."""

    def enter(self, row: SubIssue, number: int, *, is_new: bool) -> None:
        (self.created if is_new else self.kept).append(named(row, number))
        if row.step.model_copy(update={"id": row.sent_step.id}) != row.sent_step:
            self.reworded.append(f"#{number}")

    def receipt(self) -> str:
        sentences = {
            "Created {}.": self.created,
            "Kept {} from an earlier split.": self.kept,
            "Not rewritten, although the step has changed since: {}.": self.reworded,
            "Deleted or moved away, and not created again: {}.": self.gone,
            "No longer in the plan, and left untouched: {}.": self.dropped,
        }
        told = [text.format(listed(names)) for text, names in sentences.items() if names]
        return " ".join([*told, *self.links])


def named(row: SubIssue, number: int) -> str:
    return f"#{number} for {code_span(row.step.id)}"

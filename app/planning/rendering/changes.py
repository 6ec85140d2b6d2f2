"""The difference between two revisions, as Markdown."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from app.planning.rendering.layout import blocks, folded, title_of
from app.planning.revision import Change, RevisionDiff
from app.text.defuse import defuse_line, defuse_summary, fenced

_NAMED_IN_SUMMARY = 4


def render_diff(diff: RevisionDiff) -> str:
    if not diff.changes:
        return f"Nothing has changed since revision {diff.old_number}."
    shown = (
        blocks(defuse_line(describe(change)), fenced("\n".join(diff_lines(change)), "diff"))
        for change in diff.changes
    )
    summary = f"Changes since revision {diff.old_number}: {defuse_summary(_gist(diff))}"
    return folded(summary, blocks(*shown))


def describe(change: Change) -> str:
    """Such as `S3 changed`. It still needs defusing."""
    name = change.key if change.area == "step" else title_of(change.key)
    return f"{name}{' (design)' if change.area == 'design' else ''} {change.kind}"


def diff_lines(change: Change) -> Iterator[str]:
    """The lines that differ, after `-` or `+`, and a step's unchanged title after a space."""
    before, after = _lines(change.before), _lines(change.after)
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            yield from (f"- {line}" for line in before[start:end])
            yield from (f"+ {line}" for line in after[new_start:new_end])
        elif change.area == "step" and start == 0:
            yield f"  {before[0]}"


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _gist(diff: RevisionDiff) -> str:
    named = ", ".join(map(describe, diff.changes[:_NAMED_IN_SUMMARY]))
    others = len(diff.changes) - _NAMED_IN_SUMMARY
    return f"{named} and {others} more" if others > 0 else named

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
    """Each line starts with `-`, `+` or a space."""
    before, after = change.before.splitlines(), change.after.splitlines()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            yield from (f"  {line}" for line in _context(before[start:end]))
        else:
            yield from (f"- {line}" for line in before[start:end])
            yield from (f"+ {line}" for line in after[new_start:new_end])


def _context(lines: list[str]) -> list[str]:
    return lines if len(lines) <= 3 else [lines[0], "…", lines[-1]]


def _gist(diff: RevisionDiff) -> str:
    steps_first = sorted(diff.changes, key=lambda change: change.area != "step")
    named = ", ".join(map(describe, steps_first[:_NAMED_IN_SUMMARY]))
    others = len(diff.changes) - _NAMED_IN_SUMMARY
    return f"{named} and {others} more" if others > 0 else named

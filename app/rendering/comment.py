"""A whole revision, as it is posted on an issue."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from app.domain.diff import diff_revisions
from app.domain.plan import section_title
from app.domain.revision import Change, Revision, RevisionDiff
from app.markdown import (
    blocks,
    bullets,
    code_block,
    code_span,
    defuse,
    defuse_line,
    details_block,
    join_with_dots,
)
from app.rendering.action_plan import render_action_plan
from app.rendering.links import Links, revision_page
from app.rendering.name_marks import with_name_marks
from app.rendering.sections import render_caveats, render_checks_and_coverage, render_design

_CHANGES_IN_SUMMARY = 8
_OUTLINE = (
    "> **No model wrote this.** It is an outline: the steps are requirements in their authors' own "
    "words, and the files are what a search of the code found for each."
)


def render_revision(
    revision: Revision,
    *,
    compared_with: Revision | None = None,
    state: str = "",
    needed_input: str | None = None,
    confirmed_actions: Sequence[str] = (),
    page_url: str | None = None,
    footer: str = "",
    next_line: str = "",
    overlaps: str = "",
) -> str:
    """`compared_with` must be a revision that the readers have already been shown.

    `state` and `needed_input` default to the revision's own. `next_line` and `overlaps` are not
    defused. The revision's guidance and stored diff may be private, so they are left out.
    """
    needed = revision.next_input if needed_input is None else needed_input
    changes = render_diff(diff_revisions(compared_with, revision)) if compared_with else ""
    revision = with_name_marks(revision)
    links = Links(revision)
    state = code_span(state or revision.readiness.value)
    page = f"[open its page]({revision_page(page_url, revision)})" if page_url else ""
    return blocks(
        join_with_dots(f"**Revision {revision.number}**", links.commit(), state, page),
        changes,
        _OUTLINE if revision.model is None else "",
        needed and f"**Needed next:** {defuse_line(needed)}",
        "## Action Plan",
        render_action_plan(revision, links),
        "## Design Specification",
        render_design(revision, links),
        "## Readiness",
        f"**{state}**",
        overlaps,
        render_checks_and_coverage(revision),
        "## Assumptions, Risks, and Open Questions",
        render_caveats(revision),
        "## Confirmed Actions" if confirmed_actions else "",
        bullets(map(defuse_line, confirmed_actions)),
        "---" if footer or next_line else "",
        defuse(footer),
        next_line,
    )


def revision_posted_in(body: str) -> int | None:
    """The number of the revision that a comment of the App's begins, below its marker."""
    found = re.match(r".*\n\*\*Revision ([0-9]{1,9})\*\*", body)
    return int(found[1]) if found else None


def render_diff(diff: RevisionDiff) -> str:
    if not diff.changes:
        return f"Nothing has changed since revision {diff.old_number}."
    shown = (
        blocks(defuse_line(describe(change)), code_block("\n".join(diff_lines(change)), "diff"))
        for change in diff.changes
    )
    summary = f"**Changes since revision {diff.old_number}:** {defuse_line(_summarize(diff))}."
    return blocks(summary, details_block("Diff", blocks(*shown)))


def describe(change: Change) -> str:
    """Such as `S3 changed`. It still needs defusing."""
    name = change.key if change.area == "step" else section_title(change.key)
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


def _summarize(diff: RevisionDiff) -> str:
    named = ", ".join(map(describe, diff.changes[:_CHANGES_IN_SUMMARY]))
    others = len(diff.changes) - _CHANGES_IN_SUMMARY
    return f"{named} and {others} more" if others > 0 else named

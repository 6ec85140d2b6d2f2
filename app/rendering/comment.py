"""A whole revision, as it is posted on an issue."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from app.domain.diff import diff_revisions
from app.domain.plan import section_title
from app.domain.revision import Change, Readiness, Revision, RevisionDiff
from app.markdown.defuse import code_span, defuse, defuse_line, defuse_summary, fenced
from app.markdown.layout import blocks, bullets, dotted, folded
from app.rendering.links import Links
from app.rendering.sections import render_action_plan, render_caveats, render_design, render_grounds
from app.values import Value

_REVISE = "`/revise --comment` and what to change"
_NEXT = {
    Readiness.DRAFT: f"reply {_REVISE}, or `/approve {{number}}` to accept this draft as it is.",
    Readiness.NEEDS_REVIEW: f"reply `/approve {{number}}` to accept this revision, or {_REVISE}.",
    Readiness.NEEDS_CLARIFICATION: "reply `/revise --comment` and your answers, by number.",
    Readiness.BLOCKED: "when the blockers are gone, reply `/revise --comment` and say so.",
    Readiness.APPROVED: "nothing is needed, and approval authorizes no implementation. Reply "
    "{split}`/reopen-plan` to review it again.",
}
_SPLIT = "`/plan-split` for one sub-issue per step, or "
_BLOCKED_BY_A_PERSON = "reply `/reopen-plan` to lift the block."


class Standing(Value):
    """Where the review stands now, which people and the policy decide after planning."""

    readiness: Readiness
    name: str = ""
    """The policy's own name for the state."""
    hint: str = ""
    """What is needed next, in the policy's or the caller's words."""
    blocked_by_person: bool = False
    may_split: bool = True


def render_revision(
    revision: Revision,
    *,
    compared_with: Revision | None = None,
    standing: Standing | None = None,
    confirmed_actions: Sequence[str] = (),
    page_url: str | None = None,
    footer: str = "",
    respell: Callable[[str], str] = str,
    next_line: str | None = None,
) -> str:
    """`compared_with` must be a revision that the readers have already been shown.

    The revision's guidance and its stored diff are never rendered, since both may be private.
    `respell` gives commands the names that they have in this repository. `next_line` replaces the
    last line, where the reader is not on GitHub; it is the only text that is not defused.
    """
    standing = standing or Standing(readiness=revision.readiness)
    links = Links(revision)
    state = code_span(standing.name or standing.readiness.value)
    page = f"[open its page]({page_url})" if page_url else ""
    changes = render_diff(diff_revisions(compared_with, revision)) if compared_with else ""
    return blocks(
        dotted(f"**Revision {revision.number}**", links.commit(), state, page),
        "## Action Plan",
        render_action_plan(revision, links, changes),
        "## Design Specification",
        render_design(revision.design, links),
        "## Readiness",
        " ".join(filter(None, [f"**{state}**", *_needed(revision, standing)])),
        render_grounds(revision),
        "## Assumptions, Risks, and Open Questions",
        render_caveats(revision),
        "## Confirmed Actions" if confirmed_actions else "",
        bullets(map(defuse_line, confirmed_actions)),
        "---",
        defuse(footer),
        respell(_next_line(revision, standing)) if next_line is None else next_line,
    )


def _needed(revision: Revision, standing: Standing) -> list[str]:
    still_holds = standing.readiness is revision.readiness and not standing.blocked_by_person
    own = f"· Needed next: {defuse_line(revision.next_input)}" if still_holds else ""
    return [own, defuse_line(standing.hint)]


def _next_line(revision: Revision, standing: Standing) -> str:
    words = _BLOCKED_BY_A_PERSON if standing.blocked_by_person else _NEXT[standing.readiness]
    split = _SPLIT if standing.may_split else ""
    return f"**Next:** {words.format(number=revision.number, split=split)}"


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


def _gist(diff: RevisionDiff) -> str:
    named = ", ".join(map(describe, diff.changes[:_NAMED_IN_SUMMARY]))
    others = len(diff.changes) - _NAMED_IN_SUMMARY
    return f"{named} and {others} more" if others > 0 else named

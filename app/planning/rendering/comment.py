"""A whole revision, as it is posted on an issue."""

from collections.abc import Callable, Sequence

from app.planning.diff import diff_revisions
from app.planning.rendering.action_plan import render_action_plan
from app.planning.rendering.changes import render_diff
from app.planning.rendering.design import render_design
from app.planning.rendering.layout import blocks, bullets, dotted
from app.planning.rendering.links import Links
from app.planning.rendering.readiness import render_caveats, render_grounds
from app.planning.revision import Readiness, Revision
from app.text.defuse import code_span, defuse, defuse_line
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

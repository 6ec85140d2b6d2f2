"""The title and body of the issue for some steps. A model wrote the text, so it is defused."""

import re
from collections.abc import Sequence

from app.domain.plan import Step
from app.domain.revision import Revision
from app.markdown import (
    ZERO_WIDTH_SPACE,
    blocks,
    bullets,
    code_span,
    defuse,
    defuse_line,
    join_words,
    split_code_spans,
    with_title,
    without_invisible,
)
from app.redaction import redact
from app.rendering.links import Links, revision_page
from app.rendering.name_marks import mark_names

LONGEST_TITLE = 256
# GitHub's limit is 65,536 characters. The rest is room for the marker and the link to the plan.
LONGEST_CONTENT = 60_000
ROOM_FOR_A_STEP = 100
"""What each step of a group takes of that, for its marker and its name in the last line."""


def title_of(*steps: Step) -> str:
    """GitHub shows a title as plain text, but still acts on mentions and references in it."""
    titles = "; ".join(step.title for step in steps)
    plain = " ".join(redact(without_invisible(titles)).split())
    title = (
        re.sub(r"(?i)[@#]|gh-(?=\d)|:(?=//)", rf"\g<0>{ZERO_WIDTH_SPACE}", plain) or "Untitled step"
    )
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"


def body_of(
    steps: Sequence[Step], revision: Revision, blockers: Sequence[int], page_url: str | None
) -> str:
    """The body lists the `blockers`, by issue number, because some hosts cannot link them."""
    is_group, names = len(steps) > 1, join_words([code_span(step.id) for step in steps])
    room = LONGEST_CONTENT // len(steps) - (ROOM_FOR_A_STEP if is_group else 0)
    page = f" [Read the whole plan]({revision_page(page_url, revision)})." if page_url else ""
    return blocks(
        *(_section(step, revision, room, in_group=is_group) for step in steps),
        with_title("Comes after", bullets(f"#{number}" for number in blockers)),
        "---",
        f"Step{'s' * is_group} {names} of the approved plan for #{revision.issue.number}: "
        f"revision {revision.number}, at {Links(revision).commit()}.{page}",
    )


def _section(step: Step, revision: Revision, room: int, *, in_group: bool) -> str:
    links = Links(revision)
    heading = _heading(code_span(step.id), step) if in_group else ""
    whole = blocks(
        heading,
        defuse(mark_names(step.detail, revision)),
        with_title("Files", bullets(links.files([path]) for path in step.files)),
        with_title("Validation", defuse(mark_names(step.validation, revision))),
    )
    too_long = "This step is too long for an issue."
    return next(
        (text for text in (whole, blocks(heading, too_long)) if len(text) <= room), too_long
    )


def _heading(name: str, step: Step) -> str:
    return f"### {name} {defuse_line(title_of(step))}"


def has_heading(body: str, name: str, step: Step) -> bool:
    """Whether a group's issue has the step's title, under the id `name`."""
    return _heading(name, step) in body.splitlines()


def names_parent(body: str, number: int) -> bool:
    return f" of the approved plan for #{number}: " in _footer(body)


def steps_named_in(body: str) -> list[str]:
    """The ids of the issue's steps, as code spans."""
    names = _footer(body).partition(" of the approved plan")[0]
    return [piece for piece, is_code in split_code_spans(names) if is_code]


def _footer(body: str) -> str:
    """The last line that `body_of` wrote, without its first word. People may have added more."""
    footers = re.findall(r"(?m)^Steps? (`.*)", body)
    return str(footers[-1]) if footers else ""

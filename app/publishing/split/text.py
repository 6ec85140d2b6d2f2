"""The title and body of a step's issue. A model wrote the text, so all of it is defused."""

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
    with_title,
    without_invisible,
)
from app.redaction import redact
from app.rendering.links import Links
from app.rendering.name_marks import mark_names

LONGEST_TITLE = 256
# GitHub's limit is 65,536 characters. The rest is room for the marker and the link to the plan.
LONGEST_CONTENT = 60_000


def title_of(step: Step) -> str:
    """GitHub shows a title as plain text, but still acts on mentions and references in it."""
    plain = " ".join(redact(without_invisible(step.title)).split())
    title = (
        re.sub(r"(?i)[@#]|gh-(?=\d)|:(?=//)", rf"\g<0>{ZERO_WIDTH_SPACE}", plain) or "Untitled step"
    )
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"


def body_of(step: Step, revision: Revision, blockers: Sequence[int], page_url: str | None) -> str:
    """The body lists the `blockers`, by issue number, because some hosts cannot link them."""
    links = Links(revision)
    content = blocks(
        defuse(mark_names(step.detail, revision)),
        with_title("Files", bullets(links.files([path]) for path in step.files)),
        with_title("Validation", defuse(mark_names(step.validation, revision))),
    )
    page = f" [Read the whole plan]({page_url})." if page_url else ""
    return blocks(
        content if len(content) <= LONGEST_CONTENT else "This step is too long for an issue.",
        with_title("Comes after", bullets(f"#{number}" for number in blockers)),
        "---",
        f"Step {code_span(step.id)} of the approved plan for #{revision.issue.number}: "
        f"revision {revision.number}, at {links.commit()}.{page}",
    )


def names_parent(body: str, number: int) -> bool:
    return f" of the approved plan for #{number}: " in _footer(body)


def names_step(body: str, step: Step) -> bool:
    return _footer(body).startswith(f"{code_span(step.id)} of the approved plan")


def _footer(body: str) -> str:
    """The last line that `body_of` wrote, without its first word. People may have added more."""
    footers = re.findall(r"(?m)^Step (`.*)", body)
    return str(footers[-1]) if footers else ""

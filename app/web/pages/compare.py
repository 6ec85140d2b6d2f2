"""`…/compare`: what changed between any two revisions, down to the word."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from aiohttp import web

from app.domain.diff import diff_revisions
from app.domain.revision import Change, Revision
from app.store import activity
from app.web.pages.markdown import plain
from app.web.pages.request import PageRequest

# Words are not highlighted in long lines, where matching is slow, or in very different ones.
MAX_WORDS = 1000
MIN_SIMILARITY = 0.5

Pieces = list[tuple[str, bool]]


@dataclass(frozen=True)
class DiffRow:
    kind: Literal["kept", "removed", "added"]
    pieces: Pieces
    """Its text, and for each piece whether it is marked as the difference."""


async def show(page: PageRequest) -> web.Response:
    subject = await page.subject()
    new = await subject.revision(page.number("to"))
    old = await subject.revision(page.number("from") or max(1, new.number - 1))
    return await page.respond(
        "compare",
        subject=subject,
        status=await page.status(subject, new) if subject.state.revision == 1 else None,
        old=old,
        new=new,
        stubs=await page.services.database.read(activity.revision_stubs, subject.history.key),
        changes=await asyncio.to_thread(_changes, old, new),
    )


def _changes(old: Revision, new: Revision) -> list[tuple[Change, list[DiffRow]]]:
    changes = diff_revisions(old, new).changes
    return [(change, list(rows_of(change.before, change.after))) for change in changes]


def rows_of(before: str, after: str) -> Iterator[DiffRow]:
    old, new = (plain(text).split("\n") if text else [] for text in (before, after))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            yield from (DiffRow("kept", [(line, False)]) for line in old[start:end])
        else:
            yield from _replacement_rows(old[start:end], new[new_start:new_end])


def _replacement_rows(old: Sequence[str], new: Sequence[str]) -> Iterator[DiffRow]:
    pairs = [_highlight(*pair) for pair in zip(old, new, strict=False)]
    yield from (DiffRow("removed", pieces) for pieces, _ in pairs)
    yield from (DiffRow("removed", [(line, False)]) for line in old[len(pairs) :])
    yield from (DiffRow("added", pieces) for _, pieces in pairs)
    yield from (DiffRow("added", [(line, False)]) for line in new[len(pairs) :])


def _highlight(before: str, after: str) -> tuple[Pieces, Pieces]:
    old, new = (re.findall(r"\w+|\s+|\W", line) for line in (before, after))
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if len(old) + len(new) > MAX_WORDS or matcher.ratio() < MIN_SIMILARITY:
        return [(before, False)], [(after, False)]
    codes = matcher.get_opcodes()
    return (
        [("".join(old[start:end]), kind != "equal") for kind, start, end, _, _ in codes],
        [("".join(new[start:end]), kind != "equal") for kind, _, _, start, end in codes],
    )

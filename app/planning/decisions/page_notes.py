"""Reads the comment that a plan's page makes from a reviewer's notes, in `notes.js`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_HEADING = re.compile(
    r"^#### Revision (\d{1,9}), (?:question (\d{1,3})\b|step |section ).*$", re.MULTILINE
)
_FENCED = re.compile(r"\A\s*> (`{3,})\r?\n((?:>.*\n)*?)> \1\r?$", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)
_BULLET = re.compile(r"^- ", re.MULTILINE)


@dataclass(frozen=True)
class Note:
    revision: int
    question: int | None
    text: str
    """As the reviewer typed it."""


def split_notes(command: str) -> tuple[str, list[Note]]:
    """The text above the first note, and the notes. A heading has the plan's words, so it goes."""
    before, *fields = _HEADING.split(command)
    return before, list(_notes(fields))


def _notes(fields: list[str]) -> Iterator[Note]:
    for revision, question, body in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
        # The page quotes a note that has markup, although the words are the reviewer's own.
        if fenced := _FENCED.match(body):
            body = _QUOTE_MARK.sub("", fenced[2]) + body[fenced.end() :]
        else:
            body = _BULLET.sub("", body)
        yield Note(int(revision), int(question) if question else None, body.strip())

"""Finds the lines of a comment that can hold a command.

A command must start a line of a top-level paragraph, as GitHub renders the comment. In an email
reply it must also come before the trailer: the signature or the quoted message.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.decoding import unix_line_ends
from app.markdown import LineStructure

_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_UNUSUAL_SPACE = re.compile(r"[^\S\n\t ]")
_SLASH_WORD = re.compile(r"^[ \t]*+(/[A-Za-z][A-Za-z0-9-]*+)(?!\S)", re.MULTILINE)

_ON = "On|Am|Le|El|Il|Em|Op|Den|W dniu"
_WROTE = "wrote|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał|pisze"
# Mail programs may wrap "On <date>, <name> wrote:" once. The date is required, so that a sentence
# such as "On that point, the docs wrote:" does not match.
_WRAPPED = r"[^\n]{0,200}(?:\n[^\n]{0,200})?"
_DATE = r"\b(?:19|20)\d\d\b|\d:\d\d|\d[/.]\d\d?[/.]\d\d"
_ATTRIBUTION = rf"(?:{_ON}) (?=[^\n]{{0,80}}(?:{_DATE}))(?>{_WRAPPED}\b(?:{_WROTE})\b){_WRAPPED}:"
_MAIL_HEADERS = (
    r"\**(?:From|Von|De) ?:[^\n]+\n *\**(?:Sent|Date|Gesendet|Envoyé|Enviado(?: el)?) ?:[^\n]+"
)
_TRAILER_FORMS = (
    _ATTRIBUTION,
    rf"(?:_{{8,}} *\n)?{_MAIL_HEADERS}",
    r"-{2,}+ ?(?i:original message|forwarded message|ursprüngliche nachricht) ?-{2,}",
    r"--",
    r"Sent from my \w+(?: \w+){0,2}",
    r"Reply to this email directly[^\n]*",
)
_TRAILER = re.compile(rf"^(?= {{0,3}}(?:{'|'.join(_TRAILER_FORMS)}) *$)", re.MULTILINE)


class Place(NamedTuple):
    """A line that starts with a `/word`, at a place where a command counts."""

    word: str
    rest: str
    """What follows the word on its line."""
    line_number: int
    lines: list[str]
    """The whole comment, without any email trailer."""

    def surrounding_lines(self) -> tuple[list[str], list[str]]:
        return self.lines[: self.line_number], self.lines[self.line_number + 1 :]


class Places(NamedTuple):
    found: list[Place]
    is_complete: bool
    """False if the Markdown meter ran out before the end of the comment."""


def find_places(body: str, max_steps: int | None = None) -> Places:
    if "/" not in body or not _SLASH_WORD.search(text := _normalize(body)):
        return Places([], is_complete=True)
    whole = structure = LineStructure(text, max_steps)
    literal = whole.literal_lines()
    end = next((number for number in _trailer_lines(text) if number not in literal), None)
    lines = text.split("\n")[:end]
    if end is not None:
        # Parse again without the trailer: a signature's `--` turns the line above into a heading.
        structure = LineStructure("\n".join(lines), max_steps)
    found = [
        Place(word[1], lines[number][word.end() :], number, lines)
        for number in structure.top_level_lines()
        if (word := _SLASH_WORD.match(lines[number]))
    ]
    # If the first parse stopped early, the supposed trailer may really be inside a code block.
    return Places(found, whole.is_complete and structure.is_complete)


def _normalize(body: str) -> str:
    """Removes the differences that the comment's author cannot see."""
    return _UNUSUAL_SPACE.sub(" ", _ZERO_WIDTH.sub("", unix_line_ends(body)))


def _trailer_lines(text: str) -> Iterator[int]:
    """The number, from 0, of each line that looks like the start of an email trailer."""
    line = position = 0
    for found in _TRAILER.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield line

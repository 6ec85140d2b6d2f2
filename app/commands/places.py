"""Finds the lines of a comment that can hold a command.

A command must start a line of a top-level paragraph, as GitHub renders the comment. In an email
reply it must also come before the trailer: the signature or the quoted message.
"""

import re
from typing import NamedTuple

from app.commands.mail import find_trailers
from app.decoding import unix_line_ends
from app.markdown import LineStructure

MAX_STEPS = 400_000
"""The allowance on the Markdown meter for finding a command."""

_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202d\u2060\u2066-\u2069\ufeff]")
_UNUSUAL_SPACE = re.compile(r"[^\S\n\t ]")
_SPACE_ONLY_TO_PYTHON = re.compile(r"[^\S\n\t\v\f ]")
_SLASH_WORD = re.compile(r"^[ \t]*+(/[A-Za-z][A-Za-z0-9-]*+)(?!\S)", re.MULTILINE)


class Place(NamedTuple):
    """A line that starts with a `/word`, at a place where a command counts."""

    word: str
    rest: str
    """What follows the word on its line."""
    line_number: int
    lines: list[str]
    """The whole comment, without what is certainly an email trailer."""

    def surrounding_lines(self) -> tuple[list[str], list[str]]:
        return self.lines[: self.line_number], self.lines[self.line_number + 1 :]


class Places(NamedTuple):
    found: list[Place]
    is_complete: bool = True
    """False if the Markdown meter ran out before the end of the comment."""
    has_word_in_trailer: bool = False
    """Whether a `/word` was left out only because it is below the start of an email trailer."""


def has_slash_word(body: str) -> bool:
    """Whether any line starts with a `/word`, in whatever markup."""
    return "/" in body and bool(_SLASH_WORD.search(_normalize(unix_line_ends(body))))


def find_places(body: str, max_steps: int = MAX_STEPS) -> Places:
    if not has_slash_word(body):
        return Places([])
    source = unix_line_ends(body).removeprefix("\ufeff")
    text = _normalize(source)
    # A line must count both as GitHub reads it and as its author sees it. For example, a line with
    # only a no-break space looks blank, but does not end a quote.
    as_github = _SPACE_ONLY_TO_PYTHON.sub("\ufffd", source)
    readings = [LineStructure(each, max_steps) for each in {as_github, text}]
    top_level = set.intersection(*(set(each.top_level_lines()) for each in readings))
    code = set.intersection(*(each.literal_lines() for each in readings))

    lines = text.split("\n")
    trailers = list(find_trailers(lines, code))
    end = min((each.line_number for each in trailers), default=len(lines))
    own_lines = lines[: min((t.line_number for t in trailers if t.is_certain), default=None)]
    places = [
        Place(word[1], lines[number][word.end() :], number, own_lines)
        for number in sorted(top_level)
        if (word := _SLASH_WORD.match(lines[number]))
    ]
    return Places(
        [place for place in places if place.line_number < end],
        is_complete=all(each.is_complete for each in readings),
        has_word_in_trailer=any(place.line_number >= end for place in places),
    )


def _normalize(text: str) -> str:
    """Removes the differences that the comment's author cannot see."""
    return _UNUSUAL_SPACE.sub(" ", _ZERO_WIDTH.sub("", text))

"""Finds a person's own words in their command."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from app.planning.decisions.page_notes import split_notes
from app.planning.passages import sentences

_QUOTED_LINE = re.compile(r"^ {0,3}>.*$", re.MULTILINE)
_NUMBER = re.compile(r"(?<!\S)(\d{1,3})[.)]\s")
_ENDS_A_SENTENCE = re.compile(r"(\A|[\n.!?;:])[ \t]*\Z")
# Mail wraps lines in the middle of a sentence, and such a line goes on in lower case.
_LINE_BREAK = re.compile(r"\n\s*\n|\n(?![ \t]*[a-z`])")
_BULLET = re.compile(r"\A(?:[-*+]|\d{1,3}[.)]) ")


def numbered_items(command: str) -> dict[int, str]:
    """What the command says under each number: in a list, or in a note on that question."""
    text, notes = split_notes(command)
    noted = {note.question: _unquoted(note.text).strip() for note in notes if note.question}
    return _list_items(_unquoted(text)) | noted


def _unquoted(text: str) -> str:
    return _QUOTED_LINE.sub("", text)


def _list_items(text: str) -> dict[int, str]:
    """The items of `1. Five attempts. 2. Yes.`, on one line or several. Numbers only rise."""
    last = 0
    marks: list[re.Match[str]] = []
    for mark in _NUMBER.finditer(text):
        number, before = int(mark[1]), text[max(mark.start() - 20, 0) : mark.start()]
        if number > last and (_ENDS_A_SENTENCE.search(before) or (marks and number == last + 1)):
            marks.append(mark)
            last = number
    ends = [mark.start() for mark in marks[1:]] + [len(text)] * bool(marks)
    items = (text[mark.end() : end].strip() for mark, end in zip(marks, ends, strict=True))
    return {int(mark[1]): item.split("\n\n")[0] for mark, item in zip(marks, items, strict=True)}


def own_words(words: str, command: str, item: int | None = None) -> str | None:
    """The whole sentences of the command that hold `words`, or None if it does not have them.

    A part of a sentence can say the opposite of the whole, as in "do not | add a dependency".
    White space and case do not count. What the command only quotes is not its author's.
    `item` is the number under which to look first.
    """
    if not (wanted := words.strip(" \t\n\"'“”.").split()):
        return None
    # Only the Latin script is relied on to put spaces between words.
    start, end = (r"(?<![a-z0-9])", r"(?![a-z0-9])")
    pattern = re.compile(start + r"\s+".join(map(re.escape, wanted)) + end, re.IGNORECASE)
    above, notes = split_notes(command)
    whole = _unquoted("\n\n".join([above, *(note.text for note in notes)]))
    for text in (numbered_items(command).get(item or 0, ""), whole):
        parts = list(_sentences(text))
        if found := pattern.search(" ".join(parts)):
            return _BULLET.sub("", " ".join(_overlapping(parts, found.start(), found.end())))
    return None


def _sentences(text: str) -> Iterator[str]:
    for line in _LINE_BREAK.split(text):
        yield from sentences(" ".join(line.split()))


def _overlapping(parts: list[str], start: int, end: int) -> Iterator[str]:
    offsets = accumulate((len(part) + 1 for part in parts), initial=0)
    for part, (first, following) in zip(parts, pairwise(offsets), strict=True):
        if first < end and start < following - 1:
            yield part

"""Shows any text as Markdown code, and finds the code spans in a paragraph."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

LONGEST_DELIMITER = 80
"""GitHub takes a longer run of backticks for plain text."""

ELEMENT = r"<code>(?:[^\n!-/:-@\[-`{-~]|&\#\d{2,3};)++</code>"
"""Matches what `as_element` writes."""

_BACKTICKS = re.compile(r"`+")
_ESCAPE_OR_BACKTICKS = re.compile(r"\\[\\`]|`+")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Backticks:
    """Where each run of backticks stands, so that an unclosed one costs no search."""

    def __init__(self, paragraph: str) -> None:
        self._starts = defaultdict(list)
        for run in _BACKTICKS.finditer(paragraph):
            self._starts[len(run[0])].append(run.start())

    def end_of_span(self, opener: re.Match[str]) -> int | None:
        size = len(opener[0])
        starts = self._starts[size] if size <= LONGEST_DELIMITER else []
        closer = bisect_right(starts, opener.start())
        return starts[closer] + size if closer < len(starts) else None


def pieces(paragraph: str) -> Iterator[tuple[str, bool]]:
    """The paragraph in order, each piece with whether it is a code span, delimiters included."""
    backticks, done, position = Backticks(paragraph), 0, 0
    while opener := _ESCAPE_OR_BACKTICKS.search(paragraph, position):
        position = opener.end()
        if opener[0].startswith("`") and (end := backticks.end_of_span(opener)):
            yield paragraph[done : opener.start()], False
            yield paragraph[opener.start() : end], True
            done = position = end
    yield paragraph[done:], False


def span_content(span: str) -> str:
    content = span.strip("`").replace("\n", " ")
    padded = content.startswith(" ") and content.endswith(" ") and content.strip(" ")
    return content[1:-1] if padded else content


def as_span(line: str) -> str:
    """A code span that means the same in a table cell as outside one."""
    taken = {len(run) for run in _BACKTICKS.findall(line)}
    size = next(size for size in count(1) if size not in taken)
    if "|" in line or "<!--" in line or size > LONGEST_DELIMITER:
        return as_element(line)
    needs_room = line.strip(" ") and ("`" in (line[0], line[-1]) or line[0] == line[-1] == " ")
    room = " " if needs_room else ""
    return f"{'`' * size}{room}{line or ' '}{room}{'`' * size}"


def as_element(line: str) -> str:
    """Code that needs no Markdown parser, and is unmoved by one."""
    return f"<code>{_PUNCTUATION.sub(lambda mark: f'&#{ord(mark[0])};', line)}</code>"


def as_fence(code: str, language: str) -> str:
    longest = max(map(len, _BACKTICKS.findall(code)), default=0)
    fence = "`" * max(3, longest + 1)
    ending = "\n" if code and not code.endswith("\n") else ""
    if len(fence) > 255:
        # GitHub counts a fence no further, but never closes one on a line indented this far.
        code = re.sub(r"(?m)^(?= {0,3}`{255})", "    ", code)
    return f"{fence}{language}\n{code}{ending}{fence}"

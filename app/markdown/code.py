"""Finds the code spans in a paragraph, and writes any text as Markdown code."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

LONGEST_DELIMITER = 80
"""GitHub reads a longer run of backticks as plain text."""

ELEMENT = r"<code>(?:[^\n!-/:-@\[-`{-~]|&\#\d{2,3};)++</code>"
"""Matches what `as_element` writes."""

_BACKTICKS = re.compile(r"`+")
_ESCAPE_OR_BACKTICKS = re.compile(r"\\[\\`]|`+")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


class Backticks:
    """An index of a paragraph's backtick runs, to find a span's end without scanning for it."""

    def __init__(self, paragraph: str) -> None:
        self._starts = defaultdict(list)
        for run in _BACKTICKS.finditer(paragraph):
            self._starts[len(run[0])].append(run.start())

    def end_of_span(self, opener: re.Match[str]) -> int | None:
        size = len(opener[0])
        starts = self._starts[size] if size <= LONGEST_DELIMITER else []
        closer = bisect_right(starts, opener.start())
        return starts[closer] + size if closer < len(starts) else None


def split_code_spans(paragraph: str) -> Iterator[tuple[str, bool]]:
    """Splits a paragraph into `(text, is_code)` pieces. A code span keeps its backticks."""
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
    """A code span that renders the same inside and outside a table cell."""
    taken = {len(run) for run in _BACKTICKS.findall(line)}
    size = next(size for size in count(1) if size not in taken)
    if "|" in line or "<!--" in line or size > LONGEST_DELIMITER:
        return as_element(line)
    needs_padding = line.strip(" ") and ("`" in (line[0], line[-1]) or line[0] == line[-1] == " ")
    padding = " " if needs_padding else ""
    return f"{'`' * size}{padding}{line or ' '}{padding}{'`' * size}"


def as_element(line: str) -> str:
    """A `<code>` element, with its punctuation as entities so that Markdown cannot change it."""
    return f"<code>{_PUNCTUATION.sub(lambda mark: f'&#{ord(mark[0])};', line)}</code>"


def as_fence(code: str, language: str) -> str:
    longest = max(map(len, _BACKTICKS.findall(code)), default=0)
    fence = "`" * max(3, longest + 1)
    ending = "\n" if code and not code.endswith("\n") else ""
    if len(fence) > 255:
        # GitHub lets 255 backticks close any longer fence, unless they are indented four spaces.
        code = re.sub(r"(?m)^(?= {0,3}`{255})", "    ", code)
    return f"{fence}{language}\n{code}{ending}{fence}"

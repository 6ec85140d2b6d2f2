"""Code spans, HTML and links within a paragraph, any of which may run over several lines.

markdown-it's inline tokens carry no positions, and its inline pass takes seconds on text built to
be slow. Anybody can send us a comment, so this is one scan in linear time.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

_OPENER = re.compile(r"\\[^\w\s]|`+|<[A-Za-z/!?]|[\[\]]")
_TAG = re.compile(
    r"""<(?P<closes>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)
    (?:\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|"[^"]*+"|'[^']*+'))?)*+\s*+/?>""",
    re.VERBOSE,
)
_LINK_TARGET = re.compile(
    r"""\(\s*+(?:<[^<>\n]*+>|(?:\\\S|[^\s()]|\([^\s()]*+\)){0,2000}+)
    (?:\s++(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\((?:\\.|[^()])*+\)))?\s*+\)
    |\[[^\[\]]*+\]""",
    re.VERBOSE,
)
_UNSHOWN = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<!": ">"}


class Span(NamedTuple):
    start: int
    end: int
    element: str = ""
    """Where the span is a tag, its name."""
    closes: bool = False


def spans(text: str) -> Iterator[Span]:
    """Every stretch of a paragraph that is not plain text. A link comes after what it contains."""
    scanner = _Scanner(text)
    position = 0
    while opener := _OPENER.search(text, position):
        span = scanner.span_at(opener)
        position = span.end if span else opener.end()
        if span:
            yield span


def tags(html: str) -> Iterator[Span]:
    """The tags of raw HTML, outside its comments. A comment left open is the element `!--`."""
    for found in re.finditer(rf"<!--(?s:.*?)(?:(?<=--)>|(?P<open>\Z))|{_TAG.pattern}", html, re.X):
        if found["name"]:
            yield _tag(found)
        elif found["open"] is not None:
            yield Span(*found.span(), "!--")


def _tag(found: re.Match[str]) -> Span:
    return Span(*found.span(), found["name"].lower(), bool(found["closes"]))


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._brackets: list[int] = []
        self._last = {closer: text.rfind(closer) for closer in _UNSHOWN.values()}
        self._backticks: dict[str, list[int]] = defaultdict(list)
        for run in re.finditer("`+", text):
            self._backticks[run[0]].append(run.start())

    def span_at(self, opener: re.Match[str]) -> Span | None:
        match opener[0][0]:
            case "`":
                return self._code(opener)
            case "<":
                return self._html(opener.start())
            case "[":
                self._brackets.append(opener.start())
            case "]" if self._brackets:
                start = self._brackets.pop()
                if target := _LINK_TARGET.match(self._text, opener.end()):
                    return Span(start, target.end())
        return None

    def _code(self, opener: re.Match[str]) -> Span | None:
        runs = self._backticks[opener[0]]
        closer = bisect_left(runs, opener.end())
        return Span(opener.start(), runs[closer] + len(opener[0])) if closer < len(runs) else None

    def _html(self, start: int) -> Span | None:
        for opener, closer in _UNSHOWN.items():
            if self._text.startswith(opener, start):
                if self._last[closer] < start + 2:
                    return None
                return Span(start, self._text.index(closer, start + 2) + len(closer))
        tag = _TAG.match(self._text, start)
        return _tag(tag) if tag else None

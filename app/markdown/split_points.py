"""Rates each place where a Markdown text could be cut, and says what to close and reopen there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from markdown_it.token import Token

from app.decoding import unix_line_ends
from app.markdown.parser import line_range, parse_blocks

_MOST_REOPENED = 8
_DETAILS = re.compile(r"<details\b[^<>]*>|</details>|<summary>[^\n]{0,300}?</summary>", re.I)


class Quality(IntEnum):
    """How clean a cut is, worst first."""

    ORPHANING = 0
    """The cut would separate a heading, a summary, a table's header or a fence from its content."""
    MID_LINE = 1
    MID_BLOCK = 2
    NESTED_BLOCK = 3
    BLOCK = 4
    HEADING = 5


@dataclass(frozen=True)
class SplitPoint:
    quality: int = Quality.MID_BLOCK
    closing: str = ""
    reopening: str = ""
    in_code: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    before: SplitPoint
    within: SplitPoint
    after: SplitPoint


def find_split_points(markdown: str, longest_header: int) -> list[Line]:
    """Raises `TooComplex`. A table's header is repeated if it is at most `longest_header` long."""
    texts = re.findall(r"[^\n]*\n|[^\n]+", unix_line_ends(markdown))
    tokens = [token for token in parse_blocks(markdown).tokens if token.map]
    points = [SplitPoint()] * (len(texts) + 1)
    for token in reversed(tokens):
        _rate_start(token, points)
    for token in tokens:
        _rate_inside(token, texts, points, longest_header)
    for number, openings in enumerate(_open_details(tokens, len(texts))):
        points[number] = _inside_details(points[number], openings)
    return [
        Line(text, points[number], _within(points[number]), points[number + 1])
        for number, text in enumerate(texts)
    ]


def _within(before: SplitPoint) -> SplitPoint:
    margin = before.closing.split("\n")[1].rstrip("`~") if before.in_code else ""
    return replace(before, quality=Quality.MID_LINE, reopening=before.reopening + margin)


def _rate_start(token: Token, points: list[SplitPoint]) -> None:
    start, end = token.map or (0, 0)
    html = token.content.strip().lower() if token.type == "html_block" else ""
    if html.startswith("</details"):
        points[start] = SplitPoint(Quality.ORPHANING)
    elif token.type == "heading_open":
        points[start] = SplitPoint(Quality.HEADING)
    elif token.level == 0 or (token.level == 1 and token.type == "list_item_open"):
        points[start] = SplitPoint(Quality.BLOCK if token.level == 0 else Quality.NESTED_BLOCK)
    if token.type == "heading_open" or html.endswith(("</summary>", "<details>")):
        for after in range(start + 1, min(end + 2, len(points))):
            points[after] = SplitPoint(Quality.ORPHANING)


def _rate_inside(
    token: Token, texts: list[str], points: list[SplitPoint], longest_header: int
) -> None:
    start, end = token.map or (0, 0)
    if token.type == "fence":
        point, first, last = _point_in_fence(token, texts[start]), start + 1, end - 1
    elif token.type == "table_open":
        header = texts[start] + texts[start + 1]
        point = SplitPoint(reopening=header if len(header) <= longest_header else "")
        first = last = start + 2
        points[start + 1] = SplitPoint(Quality.ORPHANING)
    else:
        return
    for number in range(first, end):
        points[number] = (
            replace(point, quality=Quality.ORPHANING) if number in (first, last) else point
        )


def _point_in_fence(fence: Token, opening: str) -> SplitPoint:
    margin = re.sub(r"[^>\s]", " ", opening[: opening.index(fence.markup)])
    # Without its list item, a fence indented by four spaces would become indented code.
    lead = re.sub(r" {4,}", _list_markers, margin)
    reopening = f"{lead}{fence.markup}{fence.info}\n"
    return SplitPoint(closing=f"\n{margin}{fence.markup}", reopening=reopening, in_code=True)


def _list_markers(margin: re.Match[str]) -> str:
    width = len(margin[0])
    return " " * (width % 2) + "- " * (width // 2)


def _open_details(tokens: list[Token], count: int) -> Iterator[tuple[str, ...]]:
    """For each split point, the start tag and summary of each `<details>` that is open there."""
    tags = {
        line_range(token).start + offset: _DETAILS.findall(line)
        for token in tokens
        if token.type == "html_block"
        for offset, line in enumerate(token.content.removesuffix("\n").split("\n"))
    }
    openings: tuple[str, ...] = ()
    for number in range(count + 1):
        yield openings[:_MOST_REOPENED]
        for tag in tags.get(number, ()):
            openings = _after_tag(openings, tag)


def _after_tag(openings: tuple[str, ...], tag: str) -> tuple[str, ...]:
    if tag.lower().startswith("<details"):
        return (*openings, tag)
    if tag.lower().startswith("<summary") and openings:
        return (*openings[:-1], f"{openings[-1]}\n{tag}")
    return openings[:-1]


def _inside_details(point: SplitPoint, openings: tuple[str, ...]) -> SplitPoint:
    if not openings:
        return point
    return SplitPoint(
        quality=min(point.quality, Quality.NESTED_BLOCK),
        closing=point.closing + "\n\n</details>" * len(openings),
        reopening="".join(f"{opening}\n\n" for opening in openings) + point.reopening,
        in_code=point.in_code,
    )

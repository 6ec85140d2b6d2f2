"""Describes each place where a Markdown text could be cut, and what a cut there must mend."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.decoding import unix_line_ends

_BLOCKS = MarkdownIt("commonmark").enable("table").disable("inline")
_MOST_REOPENED = 8
_DETAILS = re.compile(r"<details\b[^<>]*>|</details>|<summary>[^\n]{0,300}?</summary>", re.I)


class Quality(IntEnum):
    """How clean a cut is, worst first."""

    STRANDING = 0
    """It would part a heading, a summary, a table's header or a fence from its content."""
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


def lines_of(markdown: str, longest_header: int) -> list[Line]:
    """A table's header is repeated only if it is no longer than `longest_header`."""
    texts = re.findall(r"[^\n]*\n|[^\n]+", unix_line_ends(markdown))
    tokens = [token for token in _BLOCKS.parse(markdown) if token.map]
    seams = [SplitPoint()] * (len(texts) + 1)
    for token in reversed(tokens):
        _rate_start(token, seams)
    for token in tokens:
        _mend_inside(token, texts, seams, longest_header)
    for number, openings in enumerate(_open_details(tokens, len(texts))):
        seams[number] = _inside_details(seams[number], openings)
    return [
        Line(text, seams[number], _within(seams[number]), seams[number + 1])
        for number, text in enumerate(texts)
    ]


def _within(before: SplitPoint) -> SplitPoint:
    margin = before.closing.split("\n")[1].rstrip("`~") if before.in_code else ""
    return replace(before, quality=Quality.MID_LINE, reopening=before.reopening + margin)


def _span(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end


def _rate_start(token: Token, seams: list[SplitPoint]) -> None:
    start, end = _span(token)
    html = token.content.strip().lower() if token.type == "html_block" else ""
    if html.startswith("</details"):
        seams[start] = SplitPoint(Quality.STRANDING)
    elif token.type == "heading_open":
        seams[start] = SplitPoint(Quality.HEADING)
    elif token.level == 0 or (token.level == 1 and token.type == "list_item_open"):
        seams[start] = SplitPoint(Quality.BLOCK if token.level == 0 else Quality.NESTED_BLOCK)
    if token.type == "heading_open" or html.endswith(("</summary>", "<details>")):
        for after in range(start + 1, min(end + 2, len(seams))):
            seams[after] = SplitPoint(Quality.STRANDING)


def _mend_inside(
    token: Token, texts: list[str], seams: list[SplitPoint], longest_header: int
) -> None:
    start, end = _span(token)
    if token.type == "fence":
        seam, first, last = _fence_seam(token, texts[start]), start + 1, end - 1
    elif token.type == "table_open":
        header = texts[start] + texts[start + 1]
        seam = SplitPoint(reopening=header if len(header) <= longest_header else "")
        first = last = start + 2
        seams[start + 1] = SplitPoint(Quality.STRANDING)
    else:
        return
    for number in range(first, end):
        seams[number] = (
            replace(seam, quality=Quality.STRANDING) if number in (first, last) else seam
        )


def _fence_seam(fence: Token, opening: str) -> SplitPoint:
    margin = re.sub(r"[^>\s]", " ", opening[: opening.index(fence.markup)])
    # Four spaces would make indented code of a fence whose list item stayed in the last part.
    lead = re.sub(r" {4,}", _list_markers, margin)
    reopening = f"{lead}{fence.markup}{fence.info}\n"
    return SplitPoint(closing=f"\n{margin}{fence.markup}", reopening=reopening, in_code=True)


def _list_markers(margin: re.Match[str]) -> str:
    width = len(margin[0])
    return " " * (width % 2) + "- " * (width // 2)


def _open_details(tokens: list[Token], count: int) -> Iterator[tuple[str, ...]]:
    """For each seam, the opening of each `<details>` around it, summary included."""
    tags = {
        _span(token)[0] + offset: _DETAILS.findall(line)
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


def _inside_details(seam: SplitPoint, openings: tuple[str, ...]) -> SplitPoint:
    if not openings:
        return seam
    return SplitPoint(
        quality=min(seam.quality, Quality.NESTED_BLOCK),
        closing=seam.closing + "\n\n</details>" * len(openings),
        reopening="".join(f"{opening}\n\n" for opening in openings) + seam.reopening,
        in_code=seam.in_code,
    )

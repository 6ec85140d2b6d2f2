"""Reads a text as sentences and list items, each with the topic of the heading above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from app.markdown import Block, read_outline, split_code_spans

Topic = Literal["non-goals", "criteria", "background", "requests"]

_TOPICS: dict[Topic, str] = {
    "non-goals": r"non[- ]?goals?|out[- ]of[- ]scope|not in scope",
    "criteria": r"acceptance|definition of done|done when|success criteria|^requirements\b"
    r"|akzeptanzkriterien|critères d.acceptation|criterios de aceptación|critérios de aceit"
    r"|критерии при[её]мки|验收标准|受け入れ(条件|基準)",
    "background": r"reproduc|\brepro\b|environment|^versions?\b|system info|\bactual\b|\blogs?\W*$"
    r"|current behaviou?r|alternatives|workaround|checklist|prerequisites|code of conduct"
    r"|(initial|first) checks?|before (submitting|you)|existing issue|\btried\b|^related\b",
    "requests": r"expected|desired|propos|solution|suggest|\btasks\b|to-?do|\bgoals?\b|\bplan\b"
    r"|\b(should|must|want|would like)\b|['’]d like\b",
}
_TASK = re.compile(r"\[[ xX]\]\s+")
_LEAD_IN = re.compile(r"(\*\*|__)[^\n]{1,80}\1:?|[^\n]{1,80}[:：]")
_SENTENCE = re.compile(r"(?:\b(?:e\.g|i\.e|vs|etc)\.|.)+?(?:[.!?](?=\s)|[。！？]|$)", re.IGNORECASE)
_LABEL_WORDS = 5
_FIELD_LEVEL = 3


@dataclass(frozen=True)
class PassagePlace:
    """Where in its text a passage stands."""

    topic: Topic | None
    heading: str
    """The nearest heading or lead-in above it."""
    block: int
    """The position of its top-level block, which the items of one list share."""
    is_whole_field: bool
    """Whether that block stands alone under a `###` heading, as a field of an issue form does."""


@dataclass(frozen=True)
class Passage:
    text: str
    """Inline Markdown on one line, as its author wrote it."""
    form: Literal["task", "item", "sentence"]
    place: PassagePlace
    is_ticked: bool = False


def passages(markdown: str) -> Iterator[Passage]:
    """The sentences and list items of a text. Code blocks, quotations and tables are skipped."""
    open_headings: dict[int, Topic | None] = {}  # By level.
    heading: Topic | None = None
    topic: Topic | None = None
    title, previous = "", Block("other")
    blocks = pairwise([*read_outline(markdown), Block("heading")])
    for position, (block, following) in enumerate(blocks):
        is_whole_field = previous.level == _FIELD_LEVEL and following.kind == "heading"
        place, previous = PassagePlace(topic, title, position, is_whole_field), block
        if block.kind == "heading":
            open_headings = {n: above for n, above in open_headings.items() if n < block.level}
            enclosing = next(reversed(open_headings.values()), None)
            topic = heading = _nested_topic(enclosing, _topic(block.text))
            open_headings[block.level], title = heading, block.text
        elif block.kind == "list":
            yield from _list_passages(block, place)
            topic = heading
        elif block.kind == "paragraph" and _is_lead_in(block.text, following):
            topic, title = _nested_topic(heading, _topic(block.text)) or heading, block.text
        elif block.kind == "paragraph":
            for text in sentences(block.text.removesuffix(":")):
                yield Passage(text, "sentence", place)


def sentences(line: str) -> list[str]:
    """Punctuation inside a code span ends no sentence."""
    mask = "".join(
        "`" * len(piece) if is_code else piece for piece, is_code in split_code_spans(line)
    )
    found = (line[match.start() : match.end()].strip() for match in _SENTENCE.finditer(mask))
    return list(filter(None, found))


def _is_lead_in(text: str, following: Block) -> bool:
    """Whether a paragraph serves as a heading: a short label, or the introduction to a list."""
    is_label = len(text.split()) <= _LABEL_WORDS
    return bool(_LEAD_IN.fullmatch(text)) and (is_label or following.kind == "list")


def _list_passages(block: Block, place: PassagePlace) -> Iterator[Passage]:
    for item in block.children:
        text = " ".join(part.text for part in item.children if part.kind == "paragraph")
        lists = (part for part in item.children if part.kind == "list")
        nested = [passage for part in lists for passage in _list_passages(part, place)]
        details = "; ".join(passage.text for passage in nested if passage.form == "item")
        text = f"{text} ({details})" if text and details else text or details
        if task := _TASK.match(text):
            yield Passage(text[task.end() :], "task", place, is_ticked=task[0][1] != " ")
        elif text:
            yield Passage(text, "item", place)
        yield from (passage for passage in nested if passage.form == "task")


def _nested_topic(enclosing: Topic | None, own: Topic | None) -> Topic | None:
    """Under "Acceptance criteria", a list headed "It should:" or "Logs" still holds criteria."""
    if enclosing == "criteria" and own != "non-goals":
        return enclosing
    return enclosing if enclosing == "non-goals" and own in (None, "requests") else own


def _topic(heading: str) -> Topic | None:
    words = heading.strip("*_ ").casefold()
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, words)), None)

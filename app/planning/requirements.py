"""Extracts an issue's acceptance criteria, requests, non-goals and questions, without a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from app.domain.github import Issue
from app.domain.plan import Criterion
from app.markdown import Block, read_outline, split_code_spans

Topic = Literal["non-goals", "criteria", "background", "wishes"]

_TOPICS: dict[Topic, str] = {
    "non-goals": r"non[- ]?goals?|out[- ]of[- ]scope|not in scope",
    "criteria": r"acceptance|definition of done|done when|success criteria|^requirements\b"
    r"|akzeptanzkriterien|critères d.acceptation|criterios de aceptación|critérios de aceit"
    r"|критерии при[её]мки|验收标准|受け入れ(条件|基準)",
    "background": r"reproduc|\brepro\b|environment|^versions?\b|system info|\bactual\b|\blogs?\W*$"
    r"|current behaviou?r|alternatives|workaround|checklist|prerequisites|code of conduct"
    r"|(initial|first) checks?|before (submitting|you)|existing issue|\btried\b|^related\b",
    "wishes": r"expected|desired|propos|solution|suggest|\btasks\b|to-?do|\bgoals?\b|\bplan\b"
    r"|\b(should|must|want|would like)\b|['’]d like\b",
}
_TASK = re.compile(r"\[[ xX]\]\s+")
_LEAD_IN = re.compile(r"(\*\*|__)[^\n]{1,80}\1:?|[^\n]{1,80}[:：]")
_SENTENCE = re.compile(r"(?:\b(?:e\.g|i\.e|vs|etc)\.|.)+?(?:[.!?](?=\s)|[。！？]|$)", re.IGNORECASE)
_LABEL_WORDS = 5
# A checkbox that an issue form makes the author tick, such as "I have searched the issues".
_FORM_CHECKBOX = re.compile(r"(?i)(yes,? )?I(['’](ve|m|d))? |.*\bcode of conduct\b")
_WISH = re.compile(
    r"(?i)\b(should(n['’]t)?|must|ought to|needs? to|please|expected|would be (nice|great|good|"
    r"useful|helpful)|(I|we)(['’]d| would)? (like|want|need|expect|propose|suggest))\b"
)


@dataclass(frozen=True)
class Passage:
    text: str
    """Inline Markdown on one line, as its author wrote it."""
    form: Literal["task", "item", "sentence"]
    topic: Topic | None


def passages(markdown: str) -> Iterator[Passage]:
    """The sentences and list items of a text. Code blocks, quotations and tables are skipped."""
    open_headings: dict[int, Topic | None] = {}  # By level.
    heading: Topic | None = None
    topic: Topic | None = None
    for block, following in pairwise([*read_outline(markdown), Block("other")]):
        if block.kind == "heading":
            open_headings = {n: above for n, above in open_headings.items() if n < block.level}
            enclosing = next(reversed(open_headings.values()), None)
            topic = heading = _nested_topic(enclosing, _topic(block.text))
            open_headings[block.level] = heading
        elif block.kind == "list":
            yield from _list_passages(block, topic)
            topic = heading
        elif block.kind == "paragraph" and _is_lead_in(block.text, following):
            topic = _nested_topic(heading, _topic(block.text)) or heading
        elif block.kind == "paragraph":
            for text in sentences(block.text.removesuffix(":")):
                yield Passage(text, "sentence", topic)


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


def _list_passages(block: Block, topic: Topic | None) -> Iterator[Passage]:
    for item in block.children:
        text = " ".join(part.text for part in item.children if part.kind == "paragraph")
        lists = (part for part in item.children if part.kind == "list")
        nested = [passage for part in lists for passage in _list_passages(part, topic)]
        details = "; ".join(passage.text for passage in nested if passage.form == "item")
        text = f"{text} ({details})" if text and details else text or details
        if task := _TASK.match(text):
            yield Passage(text[task.end() :], "task", topic)
        elif text:
            yield Passage(text, "item", topic)
        yield from (passage for passage in nested if passage.form == "task")


def _nested_topic(enclosing: Topic | None, own: Topic | None) -> Topic | None:
    """Under "Acceptance criteria", a list introduced by "It should:" still holds criteria."""
    return enclosing if enclosing in ("criteria", "non-goals") and own in (None, "wishes") else own


def _topic(heading: str) -> Topic | None:
    words = heading.strip("*_ ").casefold()
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, words)), None)


@dataclass(frozen=True)
class Requirements:
    criteria: tuple[Criterion, ...]
    """The items of a task list, or of a list under a heading such as "Acceptance criteria"."""
    wishes: tuple[str, ...]
    """Every other passage that reads like a request."""
    non_goals: tuple[str, ...]
    questions: tuple[str, ...]


def requirements_of(issue: Issue) -> Requirements:
    """The issue's body must already be visible text."""
    found = [passage for passage in passages(issue.body) if not _is_noise(passage)]
    asked = [p for p in found if p.topic != "non-goals" or _is_question(p)]
    criteria = dict.fromkeys(passage.text for passage in asked if _is_criterion(passage))
    wishes = dict.fromkeys(p.text for p in asked if p.text not in criteria and _is_wish(p))
    return Requirements(
        criteria=tuple(Criterion(id=f"C{n}", text=text) for n, text in enumerate(criteria, 1)),
        wishes=tuple(wishes),
        non_goals=tuple(p.text for p in found if p.topic == "non-goals" and not _is_question(p)),
        questions=tuple(p.text for p in asked if _is_question(p) and p.text not in criteria),
    )


def _is_noise(passage: Passage) -> bool:
    if passage.topic == "background" or passage.text == "_No response_":
        return True
    is_plain_task = passage.form == "task" and passage.topic != "criteria"
    return is_plain_task and bool(_FORM_CHECKBOX.match(passage.text))


def _is_criterion(passage: Passage) -> bool:
    return passage.form == "task" or (passage.form == "item" and passage.topic == "criteria")


def _is_wish(passage: Passage) -> bool:
    if _is_question(passage):
        return False
    return passage.topic in ("wishes", "criteria") or bool(_WISH.search(passage.text))


def _is_question(passage: Passage) -> bool:
    return passage.text.endswith(("?", "？"))

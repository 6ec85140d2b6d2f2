"""What an issue asks for, in its own words, found without a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from app.domain.github import Issue
from app.domain.plan import Criterion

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
_SENTENCE = re.compile(
    r"(?:(?<!`)(`++).*?\1|\b(?:e\.g|i\.e|vs|etc)\.|.)+?(?:[.!?](?=\s)|[。！？]|$)", re.IGNORECASE
)
_LABEL_WORDS = 5
_LISTS = ("bullet_list", "ordered_list")


@dataclass(frozen=True)
class Passage:
    text: str
    """Inline Markdown on one line, as its author wrote it."""
    form: Literal["task", "item", "sentence"]
    topic: Topic | None


def passages(markdown: str) -> Iterator[Passage]:
    """Code blocks, quotations and tables are passed over."""
    headings: dict[str, Topic | None] = {}  # Those that are open, by their tag: h1, h2 and so on.
    heading: Topic | None = None
    topic: Topic | None = None
    for block in _blocks(markdown):
        if block.type == "heading":
            headings = {tag: above for tag, above in headings.items() if tag < block.tag}
            enclosing = next(reversed(headings.values()), None)
            topic = heading = headings[block.tag] = _within(enclosing, _topic(_text(block)))
        elif block.type in _LISTS:
            yield from _items(block, topic)
            topic = heading
        elif block.type == "paragraph" and _is_lead_in(block):
            topic = _within(heading, _topic(_text(block))) or heading
        elif block.type == "paragraph":
            for text in sentences(_text(block).removesuffix(":")):
                yield Passage(text, "sentence", topic)


def sentences(line: str) -> list[str]:
    return [match[0].strip() for match in _SENTENCE.finditer(line) if match[0].strip()]


def _blocks(markdown: str) -> list[SyntaxTreeNode]:
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    return SyntaxTreeNode(parser.parse(markdown)).children


def _is_lead_in(paragraph: SyntaxTreeNode) -> bool:
    """Whether it serves as a heading: a label, or the words that open a list."""
    text, following = _text(paragraph), paragraph.next_sibling
    opens_a_list = following is not None and following.type in _LISTS
    return bool(_LEAD_IN.fullmatch(text)) and (opens_a_list or len(text.split()) <= _LABEL_WORDS)


def _items(block: SyntaxTreeNode, topic: Topic | None) -> Iterator[Passage]:
    for item in block.children:
        text = " ".join(_text(part) for part in item.children if part.type == "paragraph")
        nested = [p for part in item.children if part.type in _LISTS for p in _items(part, topic)]
        details = "; ".join(passage.text for passage in nested if passage.form == "item")
        text = f"{text} ({details})" if text and details else text or details
        if task := _TASK.match(text):
            yield Passage(text[task.end() :], "task", topic)
        elif text:
            yield Passage(text, "item", topic)
        yield from (passage for passage in nested if passage.form == "task")


def _text(block: SyntaxTreeNode) -> str:
    return " ".join(line.strip() for line in block.children[0].content.splitlines())


def _within(enclosing: Topic | None, own: Topic | None) -> Topic | None:
    """Under "Acceptance criteria", a list after "It should:" or "API" is still of criteria."""
    return enclosing if enclosing in ("criteria", "non-goals") and own in (None, "wishes") else own


def _topic(heading: str) -> Topic | None:
    words = heading.strip("*_ ").casefold()
    return next((topic for topic, pattern in _TOPICS.items() if re.search(pattern, words)), None)


# The boxes that an issue form makes its author tick.
_PLEDGE = re.compile(r"(?i)(yes,? )?I(['’](ve|m|d))? |.*\bcode of conduct\b")
_WISH = re.compile(
    r"(?i)\b(should(n['’]t)?|must|ought to|needs? to|please|expected|would be (nice|great|good|"
    r"useful|helpful)|(I|we)(['’]d| would)? (like|want|need|expect|propose|suggest))\b"
)


@dataclass(frozen=True)
class Requirements:
    criteria: tuple[Criterion, ...]
    """Stated as such: a task list, or a list under a heading like "Acceptance criteria"."""
    wishes: tuple[str, ...]
    """Whatever else reads like a request."""
    non_goals: tuple[str, ...]
    questions: tuple[str, ...]


def requirements_of(issue: Issue) -> Requirements:
    """`issue` must already be reduced to what its reader can see."""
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
    pledge = passage.form == "task" and passage.topic != "criteria" and _PLEDGE.match(passage.text)
    return bool(pledge) or passage.topic == "background" or passage.text == "_No response_"


def _is_criterion(passage: Passage) -> bool:
    return passage.form == "task" or (passage.form == "item" and passage.topic == "criteria")


def _is_wish(passage: Passage) -> bool:
    if _is_question(passage):
        return False
    return passage.topic in ("wishes", "criteria") or bool(_WISH.search(passage.text))


def _is_question(passage: Passage) -> bool:
    return passage.text.endswith(("?", "？"))

"""What an issue asks for, in its own words, found without a model."""

import re
from dataclasses import dataclass

from app.github.facts import Issue
from app.planning.passages import Passage, passages
from app.planning.plan import Criterion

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

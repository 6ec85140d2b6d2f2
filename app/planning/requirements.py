"""Extracts an issue's acceptance criteria, requests, non-goals and questions, without a model."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.domain.github import Issue
from app.domain.plan import Criterion
from app.investigation.issue_templates import read_templates
from app.investigation.notes import format_names
from app.planning.checkboxes import NO_RESPONSE, BoxKind, classify_boxes
from app.planning.issue_forms import IssueForms
from app.planning.passages import Passage, passages

MAX_CRITERIA = 100

_NAMED_LENGTH = 80
_CHECKBOX = re.compile(r"\[[ xX]\]\s")
_REQUEST = re.compile(
    r"(?i)\b(should(n['’]t)?|must|ought to|needs? to|please|expected|would be (nice|great|good|"
    r"useful|helpful)|(I|we)(['’]d| would)? (like|want|need|expect|propose|suggest))\b"
)


@dataclass(frozen=True)
class Requirements:
    criteria: tuple[Criterion, ...]
    """The items of a task list, or of a list under a heading such as "Acceptance criteria"."""
    requests: tuple[str, ...]
    """Every other passage that reads like a request."""
    non_goals: tuple[str, ...]
    questions: tuple[str, ...]
    doubtful: tuple[str, ...]
    """The ids of the criteria that may be a form's checkboxes."""
    set_aside: tuple[str, ...]
    """The checkboxes that were judged to be no criteria."""
    past_limit: tuple[str, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences that name whatever might be a criterion, and is not among `criteria`."""
        how = 'To have one count, list it unticked under the heading "Acceptance criteria".'
        lists = (
            ("Checkboxes that were not taken as acceptance criteria", self.set_aside, how),
            (f"Past the limit of {MAX_CRITERIA} acceptance criteria", self.past_limit, ""),
        )
        return tuple(
            f"{lead}: {format_names([*map(_shortened, texts)])}. {advice}".strip()
            for lead, texts, advice in lists
            if texts
        )


async def read_requirements(issue: Issue, workspace: Workspace) -> Requirements:
    """The issue's body must already be visible text."""
    forms = IssueForms()
    if _CHECKBOX.search(issue.body):
        for path, template in (await read_templates(workspace)).items():
            await asyncio.to_thread(forms.add, path, template)
    return await asyncio.to_thread(requirements_of, issue, forms)


def requirements_of(issue: Issue, forms: IssueForms | None = None) -> Requirements:
    everything = list(passages(issue.body))
    boxes = classify_boxes(everything, forms or IssueForms())
    aside = {box for box, kind in boxes.items() if kind in (BoxKind.SET_ASIDE, BoxKind.FROM_FORM)}
    found = [passage for passage in everything if not _is_noise(passage)]
    asked = [
        p for p in found if p not in aside and (p.place.topic != "non-goals" or _is_question(p))
    ]
    stated = _texts(filter(_is_criterion, asked))
    criteria = [Criterion(id=f"C{n}", text=t) for n, t in enumerate(stated[:MAX_CRITERIA], 1)]
    taken = set(stated)
    others = [passage for passage in asked if passage.text not in taken]
    doubtful = {box.text for box, kind in boxes.items() if kind is BoxKind.DOUBTFUL}
    return Requirements(
        criteria=tuple(criteria),
        requests=_texts(filter(_is_request, others)),
        non_goals=_texts(p for p in found if p.place.topic == "non-goals" and not _is_question(p)),
        questions=_texts(filter(_is_question, others)),
        doubtful=tuple(criterion.id for criterion in criteria if criterion.text in doubtful),
        set_aside=_texts(
            box for box in boxes if boxes[box] is BoxKind.SET_ASIDE and box.text not in taken
        ),
        past_limit=stated[MAX_CRITERIA:],
    )


def _texts(found: Iterable[Passage]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(passage.text for passage in found))


def _shortened(text: str) -> str:
    return f"{text[:_NAMED_LENGTH]}…" if text[_NAMED_LENGTH:] else text


def _is_noise(passage: Passage) -> bool:
    is_background = passage.place.topic == "background" and passage.form != "task"
    return is_background or passage.text == NO_RESPONSE


def _is_criterion(passage: Passage) -> bool:
    return passage.form == "task" or (passage.form == "item" and passage.place.topic == "criteria")


def _is_request(passage: Passage) -> bool:
    if _is_question(passage):
        return False
    return passage.place.topic in ("requests", "criteria") or bool(_REQUEST.search(passage.text))


def _is_question(passage: Passage) -> bool:
    return passage.text.endswith(("?", "？"))

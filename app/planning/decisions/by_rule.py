"""Without a model, the only decisions are answers that are given by number."""

import re

from app.planning.decisions.answers import DecisionChanges, NewDecision
from app.planning.decisions.record import WITHDRAWAL, DecisionRecord
from app.planning.decisions.words import numbered_items
from app.planning.outline.steps import read_feedback
from app.planning.request import PlanRequest


def decide_by_rule(request: PlanRequest, guidance: str) -> tuple[DecisionRecord, str]:
    """The decisions, and the rest of the sanitized `guidance`, which is feedback on the steps."""
    rest, answers = WITHDRAWAL.sub("", guidance), []
    for number, item in numbered_items(rest).items():
        feedback = read_feedback(item)
        is_an_edit = feedback.renames or feedback.removals or item.lower().startswith("also ")
        if item and number in request.answerable_questions and not is_an_edit:
            answers.append(NewDecision(words=item, question=number))
            # An answer such as "It should stop after five" still adds its step.
            if not feedback.additions:
                rest = _without_item(rest, number, item)
    changes = DecisionChanges(decisions=tuple(answers))
    return DecisionRecord.before(request, guidance).after(changes), rest


def _without_item(text: str, number: int, item: str) -> str:
    in_a_note = r"\s+- ".join(map(re.escape, item.split("\n\n")))
    forms = rf"(?<!\S){number}[.)]\s+{re.escape(item)}|^- {in_a_note}"
    return re.sub(forms, "", text, count=1, flags=re.MULTILINE)

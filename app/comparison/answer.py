"""What the model answers to the comparison task, and its check against the diff."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from app.comparison.diff import Diff
from app.comparison.result import Judgement, Opinion
from app.llm.answers import AnswerPart, AnyCase

MOST_CITATIONS = 3
_UNSUPPORTED = "The model saw work on this step, but cited no line that the diff changes."


class Quotation(AnswerPart):
    path: str
    line: str
    """One added or removed line of that file's diff, copied exactly, with its sign."""


class StepAnswer(AnswerPart):
    id: str
    citations: tuple[Quotation, ...] = ()
    reason: str
    """One or two sentences: what the diff does of this step, and what it lacks."""
    judgement: Annotated[Judgement, AnyCase]


class ComparisonAnswer(AnswerPart):
    steps: tuple[StepAnswer, ...]


@dataclass
class Checked:
    opinions: dict[str, Opinion] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """For the model to mend. They quote nothing of its answer."""
    unjudged: int = 0

    @property
    def penalty(self) -> int:
        """A step without any opinion is worse than one whose evidence fails."""
        return len(self.problems) + 10 * self.unjudged


def check(answer: ComparisonAnswer, step_ids: Sequence[str], diff: Diff) -> Checked:
    given, checked = {step.id: step for step in answer.steps}, Checked()
    for name in step_ids:
        if name not in given:
            checked.problems.append(f"{name} has no judgement.")
            checked.unjudged += 1
            continue
        opinion = _verified(given[name], diff)
        if opinion.unverified:
            checked.problems.append(f"{name} cites a line that is no changed line of that file.")
        if opinion.judgement in ("done", "partly done") and not opinion.citations:
            checked.problems.append(f"{name} is judged {opinion.judgement} without evidence.")
            unsupported = {"judgement": "cannot tell", "reason": _UNSUPPORTED}
            opinion = opinion.model_copy(update=unsupported)
        checked.opinions[name] = opinion
    return checked


def _verified(step: StepAnswer, diff: Diff) -> Opinion:
    found = [diff.locate(cited.path, cited.line) for cited in step.citations[:MOST_CITATIONS]]
    return Opinion(
        judgement=step.judgement,
        reason=step.reason,
        citations=tuple(dict.fromkeys(line for line in found if line)),
        unverified=found.count(None),
    )

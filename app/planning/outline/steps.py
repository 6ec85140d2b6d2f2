"""An outline's steps: the issue's requirements, as changed by feedback."""

import re
from dataclasses import dataclass, field

from app.github.facts import Issue
from app.investigation.discussion import Sieve
from app.investigation.index.words import terms
from app.planning.outline.feedback import Feedback, steps_named
from app.planning.passages import sentences
from app.planning.plan import Criterion, Step
from app.planning.requirements import Requirements, requirements_of
from app.planning.revision import Revision

MOST_STEPS = 30
POINTER = "Look first at"
"""Opens the part of a step's detail that code wrote."""

_FILLER = set(terms("the a an any all that this part parts step about of for on details now"))


@dataclass
class StepList:
    last_number: int = 0
    steps: dict[str, Step] = field(default_factory=dict)
    origins: dict[str, str] = field(default_factory=dict)
    """The id of the step that each requirement became."""
    added: list[str] = field(default_factory=list)
    """The ids of the steps that are new in this revision, and have no files yet."""
    unwanted_files: set[str] = field(default_factory=set)
    unapplied: int = 0

    def add(self, text: str) -> str:
        self.last_number += 1
        title, *rest = sentences(text)
        step = Step(id=f"S{self.last_number}", title=title.removesuffix("."), detail=" ".join(rest))
        self.steps[step.id] = step
        self.added.append(step.id)
        return step.id

    def change(self, step_id: str, **fields: object) -> None:
        self.steps[step_id] = self.steps[step_id].model_copy(update=fields)

    def apply(self, feedback: Feedback) -> None:
        self.unapplied += feedback.ignored + len(feedback.hints)
        for step_id, title in feedback.renames.items():
            if step_id in self.steps:
                self.change(step_id, title=title)
            else:
                self.unapplied += 1
        for removal in feedback.removals:
            self.unapplied += not (self._remove_files(removal) or self._remove_steps(removal))
        for text in feedback.additions:
            self.add(text)

    def criteria(self, issue: Issue, requirements: Requirements) -> tuple[Criterion, ...]:
        """A mere wish that has no step gets no row, so that leaving it out does not repeat it."""
        stated, rows = {criterion.text for criterion in requirements.criteria}, []
        for number, text in enumerate(wanted(issue, requirements), 1):
            row = Criterion(id=f"C{number}", text=text)
            if self.origins.get(text) in self.steps:
                rows.append(row.model_copy(update={"steps": (self.origins[text],)}))
            elif text in stated:
                full = f"An outline takes the first {MOST_STEPS}."
                why = full if number > MOST_STEPS else "A maintainer asked for that."
                rows.append(row.model_copy(update={"left_out_because": why}))
        return tuple(rows)

    def _remove_files(self, words: str) -> bool:
        names = {name.rstrip(".") for name in re.findall(r"[^\s`'\",]+", words)}
        paths = {path for step in self.steps.values() for path in step.files}
        named = {path for path in paths if {path, path.rpartition("/")[2]} & names}
        self.unwanted_files |= named
        return bool(named)

    def _remove_steps(self, words: str) -> bool:
        named = steps_named(words)
        if not named and (meant := set(terms(words)) - _FILLER):
            named = {s.id for s in self.steps.values() if meant <= set(terms(wording(s)))}
        return bool([self.steps.pop(step_id) for step_id in named & self.steps.keys()])


def wording(step: Step) -> str:
    """What a person wrote of it."""
    return f"{step.title} {step.detail.partition(POINTER)[0]}".strip()


def wanted(issue: Issue, requirements: Requirements) -> list[str]:
    stated = [criterion.text for criterion in requirements.criteria]
    return stated or list(requirements.wishes) or [issue.title.strip() or "The issue has no title."]


def step_list(issue: Issue, requirements: Requirements, base: Revision | None) -> StepList:
    """A base keeps its steps, but for the requirements that the issue has gained or lost since."""
    steps, now, before = StepList(), wanted(issue, requirements), []
    if base:
        earlier = Sieve().item(base.issue)
        before = wanted(earlier, requirements_of(earlier))
        steps.last_number = base.last_step_number
        steps.origins = {c.text: c.steps[0] for c in base.plan.criteria if c.steps}
        gone = {step_id for text, step_id in steps.origins.items() if text not in now}
        steps.steps = {step.id: step for step in base.plan.steps if step.id not in gone}
    for text in now[:MOST_STEPS]:
        if text not in before:
            steps.origins[text] = steps.add(text)
    return steps

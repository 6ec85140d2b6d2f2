"""An outline's steps: the issue's requirements, as changed by feedback.

The plan repeats only those sentences of the feedback that clearly add work. Any other sentence
might name something that its author wants left out, so it is applied but not quoted.
"""

import re
from dataclasses import dataclass, field

from app.codesearch.words import terms
from app.domain.github import Issue
from app.domain.plan import Criterion, Step
from app.domain.revision import Revision
from app.investigation.discussion import TextSanitizer
from app.planning.requirements import Requirements, passages, requirements_of, sentences

_POLITE = r"(?:(?:please|only|just|and|then|also),? )*"
_STEP = re.compile(r"(?i)\b(?:steps? #?S?|S)(\d{1,6}(?:(?:,|,? and) S?\d{1,6})*)\b")
_RENAME = re.compile(rf"(?i){_POLITE}rename (?:step #?S?|S)(\d{{1,6}})(?: to| as|:) (.+?)\.?")
_DROP = re.compile(
    rf"(?i){_POLITE}(?:(?:drop|remove|delete|skip|omit|exclude|leave out|do(?: not|n['’]t) "
    r"(?:touch|change|include|mention)) (.+?)|leave (.+?) (?:out|alone))\.?"
)
_NEGATIVE = re.compile(
    r"(?i)n['’]t\b|\b(no|not|nothing|never|without|out|omit\w*|drop\w*|remov\w+|delet\w+|skip\w*|"
    r"exclu\w+|except|avoid\w*|hid\w+|redact\w*|private|secret|confidential|instead)\b"
)
# A negative in a condition, as in "when no token is set", asks for nothing to be left out.
_CONDITION = re.compile(r"(?i)\b(?:when|where|if|so that|that (?:is|are|has|have|do|does))\b[^,]*")
_NEXT_REQUEST = re.compile(
    r"(?i)(?:[,;]|[,;]? (?:and|but|then)) (?=(?:drop|skip|omit|rename|leave out|also) )"
)
_ADDITION = re.compile(
    rf"(?i){_POLITE}(also|add|include|cover|document|test|support|handle|make|update|keep|use|"
    r"ensure|allow|write|show|log)\b|.*\b(should|must|needs? to)\b"
)

MAX_STEPS = 30
LOCATION_PREFIX = "Look first at"
"""Opens the part of a step's detail that code wrote."""

_FILLER = set(terms("the a an any all that this part parts step about of for on details now"))


@dataclass
class Feedback:
    additions: list[str] = field(default_factory=list)
    renames: dict[str, str] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    """What to take out: steps by number, a file, or the words of a step."""
    hints: list[str] = field(default_factory=list)
    """Sentences that can only steer the search."""
    ignored: int = 0


def read_feedback(markdown: str) -> Feedback:
    feedback = Feedback()
    for text in (part for each in passages(markdown) for part in _NEXT_REQUEST.split(each.text)):
        if rename := _RENAME.fullmatch(text):
            feedback.renames[f"S{rename[1]}"] = rename[2].strip("\"'“”")
        elif drop := _DROP.fullmatch(text):
            feedback.removals.append(drop[1] or drop[2])
        elif _NEGATIVE.search(_CONDITION.sub("", text)):
            feedback.ignored += 1
        elif _ADDITION.match(text):
            feedback.additions.append(text[:1].upper() + text[1:])
        else:
            feedback.hints.append(text)
    return feedback


def steps_named(text: str) -> set[str]:
    return {f"S{n}" for numbers in _STEP.findall(text) for n in re.findall(r"\d+", numbers)}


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
        """One row for each requirement. A dropped wish gets none, so it is not repeated."""
        stated, rows = {criterion.text for criterion in requirements.criteria}, []
        for number, text in enumerate(requirement_texts(issue, requirements), 1):
            row = Criterion(id=f"C{number}", text=text)
            if self.origins.get(text) in self.steps:
                rows.append(row.model_copy(update={"steps": (self.origins[text],)}))
            elif text in stated:
                full = f"An outline takes the first {MAX_STEPS}."
                why = full if number > MAX_STEPS else "A maintainer asked for that."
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
            named = {s.id for s in self.steps.values() if meant <= set(terms(step_text(s)))}
        return bool([self.steps.pop(step_id) for step_id in named & self.steps.keys()])


def step_text(step: Step) -> str:
    """The step's text, without the part that code added."""
    return f"{step.title} {step.detail.partition(LOCATION_PREFIX)[0]}".strip()


def requirement_texts(issue: Issue, requirements: Requirements) -> list[str]:
    stated = [criterion.text for criterion in requirements.criteria]
    return stated or list(requirements.wishes) or [issue.title.strip() or "The issue has no title."]


def build_step_list(issue: Issue, requirements: Requirements, base: Revision | None) -> StepList:
    """Keep the base's steps, adjusted for requirements that the issue has gained or lost."""
    steps, now, before = StepList(), requirement_texts(issue, requirements), []
    if base:
        earlier = TextSanitizer().item(base.issue)
        before = requirement_texts(earlier, requirements_of(earlier))
        steps.last_number = base.last_step_number
        steps.origins = {c.text: c.steps[0] for c in base.plan.criteria if c.steps}
        gone = {step_id for text, step_id in steps.origins.items() if text not in now}
        steps.steps = {step.id: step for step in base.plan.steps if step.id not in gone}
    for text in now[:MAX_STEPS]:
        if text not in before:
            steps.origins[text] = steps.add(text)
    return steps

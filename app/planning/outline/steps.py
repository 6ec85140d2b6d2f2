"""An outline's steps: the issue's requirements, as changed by feedback.

The plan repeats only those sentences of the feedback that clearly add work. Any other sentence
might name something that its author wants left out, so it is applied but not quoted.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from app.domain.github import Issue
from app.domain.plan import Criterion, Step
from app.domain.revision import Revision
from app.investigation.sanitizer import TextSanitizer
from app.planning.passages import passages, sentences
from app.planning.requirements import Requirements

_POLITE = r"(?:(?:please|only|just|and|then|also),? )*"
_NUMBER = r"(?:steps? #?S?|#?S?)\d{1,6}"
_STEP_NUMBERS = re.compile(
    rf"(?i)(?:both |the )?(?=step|S\d){_NUMBER}(?:(?:,|,? and| &) {_NUMBER})*+"
)
_REASON = re.compile(
    r"(?i),? (?:(?:because|since) .*|(?:please|entirely|completely|for now|from the plan)$)"
)
_WORD_FOR_A_STEP = re.compile(r"(?i)^(?:the )?step\b|\bstep$")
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


@dataclass
class Feedback:
    additions: list[str] = field(default_factory=list)
    renames: dict[str, str] = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    """What to take out: steps by number, files, or a step by its whole title."""
    hints: list[str] = field(default_factory=list)
    """Sentences that can only steer the search."""
    ignored: int = 0


def read_feedback(markdown: str) -> Feedback:
    feedback = Feedback()
    found = passages(TextSanitizer().text(markdown))
    for text in (part for each in found for part in _NEXT_REQUEST.split(each.text)):
        if rename := _RENAME.fullmatch(text):
            feedback.renames[f"S{rename[1]}"] = rename[2].strip("\"'“”")
        elif drop := _DROP.fullmatch(text):
            feedback.removals.append(drop[1] or drop[2])
        elif _NEGATIVE.search(_CONDITION.sub("", text)):
            feedback.ignored += 1
        elif _ADDITION.match(text) and len(feedback.additions) < MAX_STEPS:
            feedback.additions.append(text[:1].upper() + text[1:])
        else:
            feedback.hints.append(text)
    return feedback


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
        step = _new_step(f"S{self.last_number}", text)
        self.steps[step.id] = step
        self.added.append(step.id)
        return step.id

    def search_text(self, step: Step) -> str:
        """A renamed step still stands for its requirement, and is searched for in those words."""
        stated = (_new_step(step.id, text) for text, at in self.origins.items() if at == step.id)
        step = next(stated, step)
        return f"{step.title} {step.detail.partition(LOCATION_PREFIX)[0]}".strip()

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
        """One row for each requirement, except a request that the feedback dropped."""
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
        """Only if the words name nothing but files: "the limit in client.py" is part of one."""
        listed = re.findall(r"[^\s`'\",]+", _REASON.sub("", words))
        names = {name.rstrip(".") for name in listed} - {"the", "file", "files", "and", "or"}
        paths = {path for step in self.steps.values() for path in step.files}
        named = {path for path in paths if {path, path.rpartition("/")[2]} & names}
        if any(not re.search(r"[./]", name) for name in names - _names_of(named)):
            return False
        self.unwanted_files |= named
        return bool(named)

    def _remove_steps(self, words: str) -> bool:
        """Whether all that the words name was removed. Part of a title names no step."""
        bare = _REASON.sub("", words)
        if _STEP_NUMBERS.fullmatch(bare):
            named = {f"S{number}" for number in re.findall(r"\d+", bare)}
        else:
            titles = {_plain(text) for text in (words, bare, _WORD_FOR_A_STEP.sub("", bare))}
            titles |= {title.removeprefix("the ") for title in titles}
            named = {step.id for step in self.steps.values() if _plain(step.title) in titles}
        removed = [self.steps.pop(step_id) for step_id in named & self.steps.keys()]
        return 0 < len(removed) == len(named)


def _names_of(paths: set[str]) -> set[str]:
    return paths | {path.rpartition("/")[2] for path in paths}


def _plain(title: str) -> str:
    return " ".join(re.findall(r"\w+", title.casefold()))


def _new_step(step_id: str, text: str) -> Step:
    title, *rest = sentences(text)
    return Step(id=step_id, title=title.removesuffix("."), detail=" ".join(rest))


def requirement_texts(issue: Issue, requirements: Requirements) -> list[str]:
    stated = [criterion.text for criterion in requirements.criteria]
    return (
        stated or list(requirements.requests) or [issue.title.strip() or "The issue has no title."]
    )


def build_step_list(
    issue: Issue, requirements: Requirements, base: Revision | None, before: Collection[str]
) -> StepList:
    """Keep the base's steps, adjusted for requirements gained or lost since those `before`."""
    steps, now = StepList(), requirement_texts(issue, requirements)
    if base:
        steps.last_number = base.last_step_number
        steps.origins = {c.text: c.steps[0] for c in base.plan.criteria if c.steps}
        gone = {step_id for text, step_id in steps.origins.items() if text not in now}
        steps.steps = {step.id: step for step in base.plan.steps if step.id not in gone}
    for text in now[:MAX_STEPS]:
        if text not in before:
            steps.origins[text] = steps.add(text)
    return steps

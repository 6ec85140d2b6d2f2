"""A plan's parts as plain text, for a program that will act on them.

A comment is defused for GitHub, which puts entities and invisible breaks into `List<int>` and
`@cache`. A coding agent would copy those, so here text stays as it was written.
"""

import re
from collections.abc import Iterable

from app.planning.plan import Citation, Criterion, FileChange, Question, Step
from app.planning.revision import Revision
from app.text.invisible import without_payload
from app.text.secrets import redact

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """With no secret, no message in invisible characters, and nothing that drives a terminal."""
    return redact(without_payload(_CONTROLS.sub("", "\n".join(text.splitlines())))).strip()


def labelled(label: str, texts: Iterable[str]) -> list[str]:
    return [f"{label}: {text}" for text in dict.fromkeys(texts) if text]


def file_changes(revision: Revision) -> list[FileChange]:
    return [*revision.plan.files, *revision.design.scope_changes]


def step_text(step: Step) -> str:
    lines = [
        f"{step.id}. {step.title}",
        step.detail,
        *labelled("Files", [", ".join(step.files)]),
        *labelled("After", [", ".join(step.depends_on)]),
        *labelled("Validation", [step.validation]),
    ]
    return "\n".join(filter(None, lines))


def criteria_to_meet(revision: Revision) -> list[Criterion]:
    return [each for each in revision.plan.criteria if each.steps or not each.left_out_because]


def limits_of(revision: Revision) -> list[str]:
    plan = revision.plan
    left_out = [each for each in plan.criteria if each not in criteria_to_meet(revision)]
    return [
        *labelled("In scope", plan.scope),
        *labelled("Not a goal", plan.non_goals),
        *labelled("Left out", (f"{each.text} ({each.left_out_because})" for each in left_out)),
        *labelled("Rejected", (f"{each.option} ({each.why_not})" for each in plan.alternatives)),
        *labelled("Departs from the proposed plan", plan.departures),
    ]


def doubts_of(revision: Revision) -> list[str]:
    plan, design = revision.plan.caveats, revision.design.caveats
    outline = "No model wrote this. It is an outline of the issue's requirements, with no design."
    return [
        *([outline] if revision.model is None else []),
        *labelled("Blocker", plan.blockers + design.blockers),
        *labelled("Open question", map(_question_text, revision.questions)),
        *labelled("Failed check", (problem.message for problem in revision.problems)),
        *labelled("Assumption", plan.assumptions + design.assumptions),
        *labelled("Risk", plan.risks + design.risks),
        *labelled("Note", revision.notes),
    ]


def citations_text(citations: Iterable[Citation], revision: Revision) -> str:
    failed = {problem.subject for problem in revision.problems}
    labels = dict.fromkeys(citation.label for citation in citations)
    return ", ".join(f"{label} (not verified)" if label in failed else label for label in labels)


def _question_text(question: Question) -> str:
    parts = (
        question.text,
        "It needs an answer before work starts." if question.blocking else "",
        *labelled("Assumed for now", [question.assumed_answer]),
    )
    return " ".join(filter(None, parts))

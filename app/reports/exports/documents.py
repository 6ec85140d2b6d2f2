"""The two JSON formats. Their schemas are published, so within a version fields are only added.

A comment is defused for GitHub, which puts entities and invisible breaks into `List<int>` and
`@cache`. A coding agent would copy those, so here text stays as it was written.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from app.domain.decision import Decision
from app.domain.plan import Citation, Criterion, FileChange, Question, Step
from app.domain.revision import Revision
from app.markdown import without_payload
from app.redaction import redact
from app.rendering.checked import omission_lines
from app.rendering.name_marks import with_name_marks
from app.reports.exports.provenance import Provenance
from app.reports.plan import PlanReport

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """The text without secrets, invisible characters or terminal control characters."""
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


def scope_of(revision: Revision) -> list[str]:
    plan = revision.plan
    left_out = [each for each in plan.criteria if each not in criteria_to_meet(revision)]
    return [
        *labelled("In scope", plan.scope),
        *labelled("Not a goal", plan.non_goals),
        *labelled("Left out", (f"{each.text} ({each.left_out_because})" for each in left_out)),
        *labelled("Rejected", (f"{each.option} ({each.why_not})" for each in plan.alternatives)),
        *labelled("Departs from the proposed plan", plan.departures),
    ]


def caveats_of(revision: Revision) -> list[str]:
    plan, design = revision.plan.caveats, revision.design.caveats
    outline = "No model wrote this. It is an outline of the issue's requirements, with no design."
    return [
        *([outline] if revision.model is None else []),
        *labelled("Blocker", plan.blockers + design.blockers),
        *labelled("Open question", map(_question_text, revision.questions)),
        *labelled("Failed check", (problem.message for problem in revision.problems)),
        *labelled("Not in the plan, and may need to change", omission_lines(revision)),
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


DIALECT = "https://json-schema.org/draft/2020-12/schema"
# Code generators name their types after a schema's definitions, so those names stay as published.
_PUBLISHED_NAMES = {"ReviewAction": "Act", "StalenessStatus": "Freshness"}
# The first release's exports lack these keys, so they stay optional.
_ADDED_KEYS = {"next_step", "quote", "callers", "new_names", "changed_names", "decisions"}


class ExportDocument(Provenance):
    schema_version: Literal[1] = 1
    decisions: tuple[Decision, ...] = ()
    """What people have settled, in their own words, which are not escaped."""

    @classmethod
    def published_schema(cls) -> dict[str, Any]:
        text = json.dumps(cls.model_json_schema(mode="serialization"))
        for name, published in _PUBLISHED_NAMES.items():
            text = text.replace(f'{name}"', f'{published}"')
        schema = json.loads(text)
        for each in (schema, *schema["$defs"].values()):
            if "required" in each:
                each["required"] = [key for key in each["required"] if key not in _ADDED_KEYS]
        return {"$schema": DIALECT, **schema, "$defs": dict(sorted(schema["$defs"].items()))}


class PlanExport(ExportDocument):
    """One whole revision of a plan, from `groundplan export --format json`."""

    content: Revision
    """Exactly as it is stored. Its text comes from an issue and a model, and is not escaped."""


class Blueprint(ExportDocument):
    """A plan as one task, from `groundplan export --format blueprint`."""

    task_id: str
    """`owner/repo#12`. It is the same in every revision."""
    summary: str
    target_files: tuple[str, ...]
    """The paths to create, modify or delete."""
    instructions: tuple[str, ...]
    """One for each step, in order."""
    constraints: tuple[str, ...]
    """The scope, the design to follow, and the doubts that remain."""
    acceptance_criteria: tuple[str, ...]
    """Those of the issue that the plan takes on, then each step's validation."""


def plan_export(report: PlanReport) -> PlanExport:
    return PlanExport.of(report, content=report.content, decisions=report.content.decisions)


def blueprint(report: PlanReport) -> Blueprint:
    revision = with_name_marks(report.content)
    steps = revision.plan.steps
    paths = [change.path for change in file_changes(revision)]
    criteria = [criterion.text for criterion in criteria_to_meet(revision)]
    validations = [f"{step.id}: {step.validation}" for step in steps if step.validation]
    return Blueprint.of(
        report,
        decisions=revision.decisions,
        task_id=f"{report.repository}#{report.issue}",
        summary=plain(revision.plan.objective),
        target_files=tuple(dict.fromkeys(paths)),
        instructions=_plain(map(step_text, steps)),
        constraints=_plain([*scope_of(revision), *_design(revision), *caveats_of(revision)]),
        acceptance_criteria=_plain([*criteria, *validations]),
    )


def _design(revision: Revision) -> Iterator[str]:
    for section in revision.plan.sections:
        yield from labelled(section.name, [section.body])
    yield from labelled("Design", [revision.design.summary])
    for part in revision.design.sections:
        yield from labelled(f"Design, {part.name}", [part.body])


def _plain(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(plain, texts))

"""The two JSON formats. Their schemas are published, so within a version fields are only added."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from app.planning.revision import Revision
from app.reports.exports.plain import (
    criteria_to_meet,
    doubts_of,
    file_changes,
    labelled,
    limits_of,
    plain,
    step_text,
)
from app.reports.exports.provenance import Provenance
from app.reports.plan import PlanReport

DIALECT = "https://json-schema.org/draft/2020-12/schema"


class Document(Provenance):
    schema_version: Literal[1] = 1

    @classmethod
    def published_schema(cls) -> dict[str, Any]:
        return {"$schema": DIALECT, **cls.model_json_schema(mode="serialization")}


class PlanExport(Document):
    """One whole revision of a plan, from `groundplan export --format json`."""

    content: Revision
    """Exactly as it is stored. Its text comes from an issue and a model, and is not escaped."""


class Blueprint(Document):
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
    return PlanExport.of(report, content=report.content)


def blueprint(report: PlanReport) -> Blueprint:
    revision, steps = report.content, report.content.plan.steps
    paths = [change.path for change in file_changes(revision)]
    criteria = [criterion.text for criterion in criteria_to_meet(revision)]
    validations = [f"{step.id}: {step.validation}" for step in steps if step.validation]
    return Blueprint.of(
        report,
        task_id=f"{report.repository}#{report.issue}",
        summary=plain(revision.plan.objective),
        target_files=tuple(dict.fromkeys(paths)),
        instructions=_plain(map(step_text, steps)),
        constraints=_plain([*limits_of(revision), *_design(revision), *doubts_of(revision)]),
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

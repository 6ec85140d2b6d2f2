"""Filling the store with copies of one real run, grown to the size of a long plan."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import cycle
from typing import Any

import sqlalchemy as sa

from app.domain.revision import Readiness, Revision
from app.store.tables import commands, issues, model_calls, repositories, revisions, utc_now

STEPS = 15
SECTIONS = 9
FINDINGS = 20
FIRST_COMMAND = 10**9


def fill(connection: sa.Connection, repository_ids: Sequence[int], plans: int) -> None:
    """The store must hold one repository, with one plan. Issues are numbered from 2."""
    known = _only(connection, repositories)
    others = [known | {"id": key, "name_key": str(key)} for key in repository_ids]
    connection.execute(repositories.insert(), [row for row in others if row["id"] != known["id"]])
    tables = (issues, revisions, commands, model_calls)
    originals = {table: _only(connection, table) for table in tables}
    originals[revisions]["content"] = _lengthened(originals[revisions]["content"])
    changes = list(map(_changes, range(plans), cycle(repository_ids), cycle(Readiness)))
    for table, row in originals.items():
        copies = [{name: new.get(name, old) for name, old in row.items()} for new in changes]
        connection.execute(table.insert(), copies)


def _only(connection: sa.Connection, table: sa.Table) -> dict[str, Any]:
    return dict(connection.execute(table.select().limit(1)).mappings().one())


def _changes(index: int, repository_id: int, readiness: Readiness) -> Mapping[str, Any]:
    moment = utc_now() - timedelta(minutes=index * 7919 % (80 * 24 * 60))
    return {
        "repository_id": repository_id,
        "issue": index + 2,
        "readiness": readiness.value,
        **dict.fromkeys(("id", "command_id"), FIRST_COMMAND + index),
        **dict.fromkeys(("updated_at", "stored_at", "made_at"), moment),
    }


def _lengthened(revision: Revision) -> Revision:
    plan, design = revision.plan, revision.design
    steps = tuple(
        step.model_copy(
            update={
                "id": f"S{number}",
                "detail": " ".join([step.detail] * 4),
                "depends_on": (f"S{number // 2}",) * (number > 1),
            }
        )
        for number, step in zip(range(1, STEPS + 1), cycle(plan.steps))
    )
    section = design.sections[0]
    section = section.model_copy(update={"body": "\n\n".join(step.detail for step in steps[:3])})
    longer = {
        "plan": plan.model_copy(update={"steps": steps, "findings": plan.findings[:1] * FINDINGS}),
        "design": design.model_copy(update={"sections": (section,) * SECTIONS}),
    }
    return revision.model_copy(update=longer)

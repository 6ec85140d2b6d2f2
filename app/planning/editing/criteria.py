"""Brings a plan's acceptance criteria up to date with an issue that has been edited."""

from collections.abc import Sequence

from app.domain.plan import ActionPlan, Criterion


def with_current_criteria(
    plan: ActionPlan, before: Sequence[Criterion], now: Sequence[Criterion]
) -> ActionPlan:
    """Ids follow the issue's order, so a criterion's steps are found again by its text.

    `before` and `now` are those that the issue lists. The model's own come after them.
    """
    known = {(row.id, row.text) for row in plan.criteria}
    if before == now and all((each.id, each.text) in known for each in now):
        return plan
    rows = {row.text: row for row in plan.criteria}
    listed = {each.text for each in (*before, *now)}
    criteria = [rows.get(each.text, each) for each in now]
    criteria += [row for row in plan.criteria if row.text not in listed]
    renumbered = (row.model_copy(update={"id": f"C{n}"}) for n, row in enumerate(criteria, 1))
    return plan.model_copy(update={"criteria": tuple(renumbered)})

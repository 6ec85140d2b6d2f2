"""Has the names in a plan's or a design's prose checked, and words the missing ones."""

from collections.abc import Sequence

from app.codesearch.workspace import Workspace
from app.domain.names import CheckedName, NameStatus
from app.domain.plan import ActionPlan, Design
from app.domain.prose import Place, prose_of
from app.domain.revision import Problem, distinct_names
from app.markdown import code_span, join_words
from app.names import check_names

# What these fields name need not exist, now or afterwards.
_HYPOTHETICAL = {"non_goals", "alternatives", "departures", "questions", "assumptions", "blockers"}
_NOT_CLAIMED = {
    "status": NameStatus.UNCHECKED,
    "nearest": (),
    "reason": "the plan does not say that it exists",
}


async def names_in(
    part: ActionPlan | Design, plan: ActionPlan, workspace: Workspace, issue: str
) -> tuple[CheckedName, ...]:
    """A design is read with its plan, since it may use the names that the plan introduces."""
    own = prose_of(part)
    context = [] if isinstance(part, ActionPlan) else list(prose_of(plan).values())
    changes = (*plan.files, *(part.scope_changes if isinstance(part, Design) else ()))
    new = [*plan.new_names, *part.new_names, *(c.path for c in changes if c.action == "create")]
    checked = await check_names([*own.values(), *context], workspace, new=new, issue=issue)
    return distinct_names(
        name.model_copy(update=_NOT_CLAIMED)
        if name.status is NameStatus.MISSING and _may_be_absent(name.name, place, part)
        else name
        for place, names in zip(own, checked, strict=False)
        for name in names
    )


def name_problems(names: Sequence[CheckedName]) -> tuple[Problem, ...]:
    missing = (name for name in names if name.status is NameStatus.MISSING)
    return tuple(Problem(subject=name.name, message=_message(name)) for name in missing)


def _may_be_absent(name: str, place: Place, part: ActionPlan | Design) -> bool:
    match place:
        case ("criteria", _, "text"):
            return True  # These are the issue's words, which the model cannot correct.
        case ("findings", int(number), _):
            finding = part.findings[number]
            term = finding.search_term.strip()
            return bool(term) and not finding.found_only_in and (term in name or name in term)
    return not _HYPOTHETICAL.isdisjoint(place)


def _message(name: CheckedName) -> str:
    reason = f" ({name.reason})" if name.reason else ""
    nearest = join_words([code_span(each) for each in name.nearest], "or")
    return (
        f"{code_span(name.name)} is not found at this commit{reason}, and is not declared as new."
        + (f" Nearest: {nearest}." if nearest else "")
    )

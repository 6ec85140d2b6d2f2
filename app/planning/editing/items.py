"""The plain lists of a plan or a design: numbered for the model, and edited by those numbers."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from app.domain.plan import ActionPlan, Caveats, Design, Part
from app.domain.revision import Problem
from app.planning.editing.answers import ItemEdit, ListName

_VALUE_FIELDS = {"findings": "finding", "questions": "question", "alternatives": "alternative"}

NumberedLists = dict[str, dict[int, Any]]


def numbered_for_prompt(part: ActionPlan | Design, first_question: int = 1) -> dict[str, Any]:
    """The part as JSON without empty fields, in which each item has the number that edits it."""
    fields = part.model_dump(mode="json", exclude_defaults=True)
    fields |= fields.pop("caveats", {})
    for name in fields.keys() & get_args(ListName):
        fields[name] = _numbered(name, fields[name], first_question)
    return fields


def edit_items(
    part: Part, edits: Sequence[ItemEdit], first_question: int = 1
) -> tuple[Part, list[Problem]]:
    """Numbers are those that the model was shown, whatever other edits remove or add."""
    owner = "action plan" if isinstance(part, ActionPlan) else "design"
    fields = dict(part) | dict(part.caveats)
    lists: NumberedLists = {
        name: _numbered(name, fields[name], first_question)
        for name in get_args(ListName)
        if name in fields
    }
    added: dict[str, list[Any]] = {name: [] for name in lists}
    problems = []
    for edit in edits:
        if problem := next(_problems(edit, lists), None):
            item = "a new item" if edit.number is None else f"item {edit.number}"
            message = f"The edit of {item} of the {owner}'s `{edit.list}` {problem}."
            problems.append(Problem(subject=edit.list, message=message))
        elif edit.number is None:
            added[edit.list].append(_value(edit))
        elif edit.remove:
            del lists[edit.list][edit.number]
        else:
            lists[edit.list][edit.number] = _value(edit)
    return part.model_copy(update=_as_fields(lists, added)), problems


def _as_fields(lists: NumberedLists, added: dict[str, list[Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: (*kept.values(), *added[name]) for name, kept in lists.items()}
    caveats = Caveats(**{name: fields.pop(name) for name in Caveats.model_fields})
    return fields | {"caveats": caveats}


def _numbered(name: str, items: Sequence[Any], first_question: int) -> dict[int, Any]:
    """The design's questions go on from the plan's, as they do for the reviewer."""
    return dict(enumerate(items, first_question if name == "questions" else 1))


def _problems(edit: ItemEdit, lists: NumberedLists) -> Iterator[str]:
    if edit.list not in lists:
        yield "names a list that only the action plan has"
    if edit.number is None and edit.remove:
        yield "removes it, and gives no `number`"
    if edit.number is not None and edit.number not in lists[edit.list]:
        yield "names no item of that list"
    if not (edit.remove or _value(edit)):
        yield f"gives no `{_VALUE_FIELDS.get(edit.list, 'text')}`"


def _value(edit: ItemEdit) -> Any:
    return getattr(edit, _VALUE_FIELDS.get(edit.list, "text"))

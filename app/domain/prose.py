"""The fields of a plan or a design that hold Markdown, as opposed to ids, paths and code."""

from collections.abc import Callable
from typing import Any

from app.domain.plan import ActionPlan, Design, Part

Place = tuple[str | int, ...]
"""The keys that lead to a text, such as `("steps", 0, "detail")`."""

_PROSE_FIELDS = {
    *("objective", "scope", "non_goals", "departures", "summary", "statement", "reason", "body"),
    *("title", "detail", "validation", "text", "left_out_because", "option", "why_not"),
    *("assumptions", "risks", "blockers", "assumed_answer"),
}


def prose_of(part: ActionPlan | Design) -> dict[Place, str]:
    texts: dict[Place, str] = {}
    _rewrite(part.model_dump(), (), texts.setdefault)
    return texts


def with_prose(part: Part, rewrite: Callable[[str], str]) -> Part:
    return type(part).model_validate(_rewrite(part.model_dump(), (), lambda _, text: rewrite(text)))


def _rewrite(value: Any, place: Place, rewrite: Callable[[Place, str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _rewrite(item, (*place, key), rewrite) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_rewrite(item, (*place, number), rewrite) for number, item in enumerate(value)]
    field = next(key for key in reversed(place) if isinstance(key, str))
    return rewrite(place, value) if value and field in _PROSE_FIELDS else value

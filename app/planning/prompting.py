"""Fills in the templates in `prompts/`. The same values always give the same text."""

import json
import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import BaseModel

_OWN_CLOSING_TAG = re.compile(r"</(?=previous_|action_plan|first_attempt|guidance)")


def _json(value: object) -> str:
    """On one line, so that no text within can pass for a part of the task."""
    plain = value.model_dump(mode="json") if isinstance(value, BaseModel) else value
    return _OWN_CLOSING_TAG.sub(r"<\\/", json.dumps(plain, ensure_ascii=False))


_TEMPLATES = Environment(
    loader=PackageLoader("app.planning", "prompts"),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters["json"] = _json


def prompt(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()

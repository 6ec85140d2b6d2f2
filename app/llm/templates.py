"""Fills in the prompt templates of a package. The same values always give the same text."""

import json

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import BaseModel


class PromptTemplates:
    """`PromptTemplates("app.triage").render("task")` fills in `app/triage/prompts/task.md`."""

    def __init__(self, package: str) -> None:
        self._environment = Environment(
            loader=PackageLoader(package, "prompts"),
            undefined=StrictUndefined,
            trim_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters["json"] = _json

    def render(self, name: str, **values: object) -> str:
        return self._environment.get_template(f"{name}.md").render(values).strip()


def _json(value: object) -> str:
    """One line that closes no tag, so that no text within can pass for a part of the task."""
    plain = value.model_dump(mode="json") if isinstance(value, BaseModel) else value
    return json.dumps(plain, ensure_ascii=False).replace("</", "<\\/")

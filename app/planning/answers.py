"""Reading a model's reply into an answer."""

import re
from typing import Any

from pydantic import ValidationError

from app.planning.plan import ActionPlan, Content, Design
from app.planning.revision import Stage

KEYS: dict[Stage, str] = {"plan": "action_plan", "design": "design"}
_FENCED = re.compile(r"\A\s*```(?:json)?\n(.*)\n```\s*\Z", re.DOTALL)


# Both stages share this schema, because a change of output format would void the cached evidence.
class Answer(Content):
    lacks_evidence: tuple[str, ...] = ()
    """Code that must be read before this answer can be trusted. Usually empty."""
    action_plan: ActionPlan | None = None
    design: Design | None = None


SCHEMA: dict[str, Any] = Answer.model_json_schema(mode="serialization")


class Unreadable(Exception):
    """The reply is not an answer in the schema. The text says why, and quotes none of it."""


def read_answer(text: str, stage: Stage) -> Answer:
    fenced = _FENCED.match(text)
    try:
        answer = Answer.model_validate_json(
            (fenced[1] if fenced else text).encode(errors="replace")
        )
    except ValidationError as error:
        raise Unreadable(_first_fault(error)) from None
    if getattr(answer, KEYS[stage]) is None:
        raise Unreadable(f"`{KEYS[stage]}` is missing")
    return answer


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    if not fault["loc"]:
        return "it is not a JSON object"
    place = ".".join(map(str, fault["loc"]))
    return f"`{place}` is {'missing' if fault['type'] == 'missing' else 'not valid'}"

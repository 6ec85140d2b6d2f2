"""The model's output schema. Its docstrings are the descriptions that the model reads."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ValidationError

from app.planning.answers import Unreadable
from app.planning.plan import Content
from app.triage.result import IssueKind

_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
_FENCE = re.compile(r"\A\s*```(?:json)?\n|\n```\s*\Z")


class Comparison(Content):
    number: int
    """A candidate's number."""
    quote_here: str = ""
    """A passage copied exactly from the body of the issue under triage."""
    quote_there: str = ""
    """The passage that corresponds to it, copied exactly from the candidate's body."""
    reason: str
    """One sentence: what the two have in common and, if they are only related, how they differ."""
    relation: Annotated[Literal["duplicate", "related"], _AnyCase]


class TriageAnswer(Content):
    summary: str
    kind: Annotated[IssueKind, _AnyCase]
    missing_information: tuple[str, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    """Only the candidates that are duplicates or related. Often empty."""
    labels: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """The paths from the ranking that the issue concerns, the most central first."""


SCHEMA: dict[str, Any] = TriageAnswer.model_json_schema(mode="serialization")


def read_triage(text: str) -> TriageAnswer:
    try:
        return TriageAnswer.model_validate_json(_FENCE.sub("", text).encode(errors="replace"))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        fault = f"`{place}` is missing or not valid" if place else "it is not a JSON object"
        raise Unreadable(fault) from None

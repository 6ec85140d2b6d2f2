"""What the model answers to the triage task."""

from typing import Annotated, Literal

from app.llm.answers import AnswerPart, AnyCase
from app.triage.result import IssueKind


class Comparison(AnswerPart):
    number: int
    """A candidate's number."""
    quote_here: str = ""
    """A passage copied exactly from the body of the issue under triage."""
    quote_there: str = ""
    """The passage that corresponds to it, copied exactly from the candidate's body."""
    reason: str
    """One sentence: what the two have in common and, if they are only related, how they differ."""
    relation: Annotated[Literal["duplicate", "related"], AnyCase]


class TriageAnswer(AnswerPart):
    summary: str
    kind: Annotated[IssueKind, AnyCase]
    missing_information: tuple[str, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    """Only the candidates that are duplicates or related. Often empty."""
    labels: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """The paths from the ranking that the issue concerns, the most central first."""

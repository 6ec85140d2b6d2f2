"""What a person has settled about a plan, kept so that they need not say it twice."""

from datetime import datetime

from app.domain.plan import Content


class Decision(Content):
    id: str
    """D1, D2 and so on. An id is never used again on the issue."""
    words: str
    """The person's own, from their command."""
    question: str
    """The plan's question that they answer. Empty if they answer none."""
    by: str
    at: datetime
    revision: int
    """The revision that their command made."""

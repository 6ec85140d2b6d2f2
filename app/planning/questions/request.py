"""What a caller gives to have a question answered."""

from collections.abc import Awaitable, Callable
from typing import Literal

from app.domain.revision import Revision
from app.planning.request import PlanRequest

OnStage = Callable[[Literal["investigate", "answer"]], Awaitable[None]]


class QuestionRequest(PlanRequest):
    """Its `guidance` is the question, and its `number` is the answer's."""

    question_url: str
    revision: Revision | None = None
    """The plan that the model is shown."""
    is_latest_withheld: bool = False
    """Whether there is a newer revision, which the answer's readers may not see."""
    revisions_seen: tuple[int, ...] = ()

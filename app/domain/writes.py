"""Writes to GitHub or a chat, as values. Handlers return them, and `app.publishing` sends them.

They are stored in the outbox, so their `kind` strings and field names must not change.
"""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.values import Value


class WriteScope(StrEnum):
    """What a grant can allow. Each kind of write `needs` one of these."""

    COMMENT = "comment"
    LABEL = "label"
    ASSIGN = "assign"
    SUB_ISSUES = "sub-issues"
    NOTIFY = "notify"


class PostText(Value):
    kind: Literal["post-text"] = "post-text"
    needs: ClassVar[WriteScope] = WriteScope.COMMENT

    markdown: str


class PostRevision(Value):
    kind: Literal["post-revision"] = "post-revision"
    needs: ClassVar[WriteScope] = WriteScope.COMMENT

    number: int
    compared_with: int | None = None


class PostAnswer(Value):
    kind: Literal["post-answer"] = "post-answer"
    needs: ClassVar[WriteScope] = WriteScope.COMMENT

    number: int


class SetReadinessLabel(Value):
    kind: Literal["set-readiness-label"] = "set-readiness-label"
    needs: ClassVar[WriteScope] = WriteScope.LABEL

    name: str
    colour: str
    description: str
    replaces: tuple[str, ...]


class AddLabels(Value):
    """Adds labels that the repository already has."""

    kind: Literal["add-labels"] = "add-labels"
    needs: ClassVar[WriteScope] = WriteScope.LABEL

    names: tuple[str, ...]


class Assign(Value):
    kind: Literal["assign"] = "assign"
    needs: ClassVar[WriteScope] = WriteScope.ASSIGN

    login: str


class SplitRevision(Value):
    """Opens a sub-issue for each group of steps that has none yet, and links them."""

    kind: Literal["split-revision"] = "split-revision"
    needs: ClassVar[WriteScope] = WriteScope.SUB_ISSUES

    number: int
    groups: tuple[tuple[str, ...], ...] = ()
    """Step ids. Empty stands for every step, each on its own."""


class Notify(Value):
    """One message to the team's chat. It holds no address, which is looked up when it is sent."""

    kind: Literal["notify"] = "notify"
    needs: ClassVar[WriteScope] = WriteScope.NOTIFY

    command: str
    summary: str
    advice: str


Post = PostText | PostRevision | PostAnswer
Write = Annotated[
    Post | SetReadinessLabel | AddLabels | Assign | SplitRevision | Notify,
    Field(discriminator="kind"),
]

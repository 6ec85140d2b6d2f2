"""Writes to GitHub as values. A handler describes them; only the publisher makes them."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from app.commands.table import Write
from app.values import Value


class PostText(Value):
    kind: Literal["post-text"] = "post-text"
    needs: ClassVar[Write] = Write.COMMENT

    markdown: str


class PostRevision(Value):
    kind: Literal["post-revision"] = "post-revision"
    needs: ClassVar[Write] = Write.COMMENT

    number: int
    compared_with: int | None = None


class SetReadinessLabel(Value):
    kind: Literal["set-readiness-label"] = "set-readiness-label"
    needs: ClassVar[Write] = Write.LABEL

    name: str
    colour: str
    description: str
    replaces: tuple[str, ...]


class AddLabels(Value):
    """Labels that the repository already has."""

    kind: Literal["add-labels"] = "add-labels"
    needs: ClassVar[Write] = Write.LABEL

    names: tuple[str, ...]


class Assign(Value):
    kind: Literal["assign"] = "assign"
    needs: ClassVar[Write] = Write.ASSIGN

    login: str


class SplitRevision(Value):
    """One sub-issue for each step that has none yet, and the links between them."""

    kind: Literal["split-revision"] = "split-revision"
    needs: ClassVar[Write] = Write.SUB_ISSUES

    number: int


Post = PostText | PostRevision
Effect = Annotated[
    Post | SetReadinessLabel | AddLabels | Assign | SplitRevision, Field(discriminator="kind")
]

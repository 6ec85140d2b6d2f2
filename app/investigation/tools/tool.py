"""The definition of a tool, and the context in which it runs."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from app.codesearch.workspace import Workspace
from app.investigation.issue_access import GuardedIssues
from app.investigation.shown import Shown

RESULT_CHARACTERS = 24_000


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True)
class ToolContext:
    """All that a tool can reach: one commit, and the issues that this run may read."""

    workspace: Workspace
    issues: GuardedIssues


_Arguments = TypeVar("_Arguments", bound=Arguments)


@dataclass(frozen=True)
class Tool(Generic[_Arguments]):
    name: str
    description: str
    arguments: type[_Arguments]
    run: Callable[[ToolContext, _Arguments], Awaitable[Shown]]

    @cached_property
    def input_schema(self) -> dict[str, Any]:
        return self.arguments.model_json_schema()


def how_many_fit(texts: Iterable[str], room: int = RESULT_CHARACTERS) -> int:
    """How many of the first texts fit in one result. At least one is always counted."""
    count = 0
    for text in texts:
        room -= len(text) + 1
        if room < 0 and count:
            break
        count += 1
    return count

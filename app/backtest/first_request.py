"""Runs the planner up to its first request to the model, and keeps that request."""

from collections.abc import Callable
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.domain.github import IssueSource
from app.domain.model_calls import ModelReply, Usage
from app.investigation.evidence import Evidence
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.model import ModelRequest
from app.llm.prices import Prices
from app.planning.pipeline import make_revision
from app.planning.request import PlanRequest

_FREE = Prices.of(0, 0)


@dataclass(frozen=True)
class FirstRequest:
    text: str
    """The system prompt, the evidence and the task."""
    ranking: tuple[str, ...]
    """The files most likely to change, best first."""
    history_note: str


@dataclass
class _Asked(Exception):
    request: ModelRequest


class _RequestRecorder:
    """A `Model` that ends the run in place of answering."""

    name = "none"

    async def ask(self, request: ModelRequest, on_usage: Callable[[Usage], None]) -> ModelReply:
        raise _Asked(request)


async def first_request(
    request: PlanRequest, workspace: Workspace, source: IssueSource | None, limits: Limits
) -> FirstRequest:
    gathered: list[Evidence] = []
    try:
        await make_revision(
            request,
            workspace=workspace,
            source=source,
            model=_RequestRecorder(),
            budget=Budget(limits, _FREE),
            on_evidence=gathered.append,
        )
    except _Asked as asked:
        ranking = gathered[0].ranking
        paths = tuple(file.path for file in ranking.files)
        return FirstRequest(_text_of(asked.request), paths, ranking.history_note)
    raise AssertionError("A plan was made without asking the model.")


def _text_of(request: ModelRequest) -> str:
    blocks = (*request.system, *(block for each in request.messages for block in each.content))
    return "\n".join(block["text"] for block in blocks if block["type"] == "text")

"""A language model as the rest of Groundplan sees it: requests and replies as plain values."""

from collections.abc import Callable
from typing import Any, Protocol

from app.domain.model_calls import Block, Message, ModelReply, Usage
from app.values import Value

BYTES_PER_TOKEN = 2.5
"""What Anthropic documents for current models. Used wherever tokens must be estimated."""


def estimate_tokens(text: str) -> int:
    return int(len(text.encode(errors="replace")) / BYTES_PER_TOKEN)


class ToolSpec(Value):
    name: str
    description: str
    input_schema: dict[str, Any]


class ModelRequest(Value):
    system: tuple[Block, ...]
    messages: tuple[Message, ...]
    """The last is the assistant's only when a paused turn is to be continued."""
    tools: tuple[ToolSpec, ...] = ()
    may_call_tools: bool = True
    """False keeps the tools declared, as the history requires, but forbids their use."""
    max_tokens: int | None = None
    """Unset allows as many as the operator does."""
    low_effort: bool = False


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def ask(self, request: ModelRequest, on_usage: Callable[[Usage], None]) -> ModelReply:
        """Make one attempt. Raises a `Failure` that names the cause if no whole reply comes.

        `on_usage` is told the tokens used, also when the attempt fails or is cancelled.
        """
        ...

"""A language model as the rest of Groundplan sees it: requests and replies as plain values."""

import hashlib
from collections.abc import Callable
from typing import Any, Protocol

from pydantic import Field

from app.domain.images import Image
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
    images: tuple[Image, ...] = Field((), exclude=True)
    """An image block in `messages` has only the `sha256` of one of these."""

    @property
    def digest(self) -> str:
        """Identifies the request in the ledger, even after an image's content has been lost."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    @property
    def estimated_tokens(self) -> int:
        return estimate_tokens(self.model_dump_json()) + sum(image.tokens for image in self.images)


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def ask(self, request: ModelRequest, on_usage: Callable[[Usage], None]) -> ModelReply:
        """Make one attempt. Raises a `Failure` that names the cause if no whole reply comes.

        `on_usage` is told the tokens used, also when the attempt fails or is cancelled.
        """
        ...

"""What the planner knows of a language model: requests and replies as plain values."""

from typing import Any, Literal, Protocol

from pydantic import Field

from app.values import Value

SHORTEST_USEFUL_REPLY = 4_000
"""In tokens. A request is not worth sending if no more than this can be paid for."""

Block = dict[str, Any]
"""A content block in the Messages protocol's own JSON form."""


class Message(Value):
    role: Literal["user", "assistant"]
    content: tuple[Block, ...]


class ToolSpec(Value):
    name: str
    description: str
    input_schema: dict[str, Any]


class ModelRequest(Value):
    system: tuple[Block, ...]
    messages: tuple[Message, ...]
    output_schema: dict[str, Any]
    """A full JSON Schema. The client reduces it to what the service accepts."""
    tools: tuple[ToolSpec, ...] = ()
    may_call_tools: bool = True
    """False keeps the tools declared, as the history requires, but forbids their use."""
    max_tokens: int | None = None
    """Where a reply should be shorter than the operator allows."""
    reply_dollars: float | None = Field(default=None, exclude=True)
    """What the run's cap leaves, once this prompt is paid for, for the reply and failed attempts.

    It is no part of the JSON, by which a recorded reply is found again.
    """


class Usage(Value):
    input_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0
    output_tokens: int = 0


class ToolCall(Value):
    id: str
    name: str
    arguments: dict[str, Any]


class ModelReply(Value):
    """A whole reply: either tool calls, or text. A reply that was cut short never becomes one."""

    message: Message
    """Every block as it came, to be sent back unchanged."""
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    usage: Usage


class Model(Protocol):
    @property
    def name(self) -> str: ...

    async def ask(self, request: ModelRequest) -> ModelReply:
        """Raises a `Failure` that names the cause when no whole reply can be had."""
        ...

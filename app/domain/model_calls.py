"""The record of a model call: its reply, its tokens and its cost."""

from dataclasses import dataclass, field
from typing import Any, Literal

from app.values import Value

Block = dict[str, Any]
"""A content block in the Messages protocol's own JSON form."""


class Message(Value):
    role: Literal["user", "assistant"]
    content: tuple[Block, ...]


class Usage(Value):
    input_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{kind: tokens + getattr(other, kind) for kind, tokens in self})


class Cost(Value):
    calls: int = 0
    usage: Usage = Usage()
    dollars: float = 0.0


class ToolCall(Value):
    id: str
    name: str
    arguments: dict[str, Any]


class ModelReply(Value):
    """A whole reply: text, or tool calls where the request allowed them."""

    message: Message
    """The blocks to send back with the next request."""
    text: str
    tool_calls: tuple[ToolCall, ...] = ()


@dataclass(eq=False)
class ModelCall:
    """One request to the model, with all the attempts that it took."""

    task: str
    model: str
    request_digest: str
    usage: Usage = field(default_factory=Usage)
    dollars: float = 0.0
    reply: ModelReply | None = None

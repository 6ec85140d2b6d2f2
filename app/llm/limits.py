"""The bounds of one command's run, from the operator's settings."""

from typing import Self

from app.config.model_settings import ImageSetting, ModelSettings
from app.errors import Failure
from app.llm.model import BYTES_PER_TOKEN
from app.values import Value

_DEFAULTS = ModelSettings.model_construct()


class PastDeadline(Failure):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            "deadline",
            f"The run passed its deadline of {seconds:g} seconds. Try again, "
            "or allow longer with GROUNDPLAN_RUN_SECONDS, which a policy may lower.",
        )


class Limits(Value):
    tool_turns: int = _DEFAULTS.tool_turns
    """For each of a plan's two tasks."""
    deep_tool_turns: int = _DEFAULTS.deep_tool_turns
    calls: int | None = None
    """Only a policy sets this. Without it, the turns and repairs bound the calls."""
    dollars: float = _DEFAULTS.run_dollars
    deadline_seconds: float = _DEFAULTS.run_seconds
    context_tokens: int = _DEFAULTS.context_tokens
    """For the evidence that is gathered before the first call."""
    output_tokens: int = _DEFAULTS.output_tokens
    images: ImageSetting = _DEFAULTS.images
    readable_repositories: tuple[str, ...] = ()
    """Other private repositories whose issues a private repository may refer to."""

    @classmethod
    def of(cls, settings: ModelSettings) -> Self:
        return cls(
            tool_turns=settings.tool_turns,
            deep_tool_turns=settings.deep_tool_turns,
            dollars=settings.run_dollars,
            deadline_seconds=settings.run_seconds,
            context_tokens=settings.context_tokens,
            output_tokens=settings.output_tokens,
            images=settings.images,
            readable_repositories=settings.readable_repositories,
        )

    @property
    def context_bytes(self) -> int:
        return int(self.context_tokens * BYTES_PER_TOKEN)

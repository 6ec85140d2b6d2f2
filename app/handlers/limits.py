"""The operator's settings, as the bounds of one planning run."""

from app.config.model_settings import ModelSettings
from app.planning.request import Limits


def limits_from(settings: ModelSettings) -> Limits:
    return Limits(
        tool_turns=settings.tool_turns,
        deep_tool_turns=settings.deep_tool_turns,
        dollars=settings.run_dollars,
        deadline_seconds=settings.run_seconds,
        context_tokens=settings.context_tokens,
        readable_repositories=settings.readable_repositories,
    )

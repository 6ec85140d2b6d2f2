"""The paths that a policy hides from the model."""

from collections.abc import Sequence

from app.config.policy.patterns import UnusablePattern, matcher_for
from app.errors import Failure


class HiddenPaths:
    """Supports `path in hidden`, for a policy's `hidden_paths`. The file need not exist."""

    def __init__(self, entries: Sequence[str]) -> None:
        try:
            self._matcher = matcher_for(tuple(entries)) if entries else None
        except UnusablePattern as error:
            message = f"A hidden path {error.fault}. {error.fix}"
            raise Failure("bad-hidden-pattern", message) from None

    def __contains__(self, path: str) -> bool:
        return self._matcher is not None and self._matcher.matches(path)

"""The paths that a policy hides from the model."""

from collections.abc import Sequence

from pathspec import GitIgnoreSpec

from app.errors import Failure


class HiddenPaths:
    """Supports `path in hidden`, by gitignore's rules. The file need not exist."""

    def __init__(self, patterns: Sequence[str]) -> None:
        try:
            self._spec = GitIgnoreSpec.from_lines(patterns) if patterns else None
        except ValueError as error:
            message = f"A hidden path is not a pattern: {error}"
            raise Failure("bad-hidden-pattern", message) from None

    def __contains__(self, path: str) -> bool:
        return self._spec is not None and self._spec.match_file(path)

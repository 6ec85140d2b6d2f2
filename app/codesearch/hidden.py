"""The paths that a policy hides from the model."""

from collections.abc import Sequence

from app.config.policy.patterns import UnusablePattern, matcher_for
from app.errors import Failure


class HiddenPaths:
    """Supports `path in hidden`, for a policy's `hidden_paths`. The file need not exist."""

    def __init__(self, entries: Sequence[str]) -> None:
        self.entries = tuple(entries)
        self.entries = tuple(entries)
        try:
            self._matcher = matcher_for(self.entries) if entries else None
        except UnusablePattern as error:
            message = f"A hidden path {error.fault}. {error.fix}"
            raise Failure("bad-hidden-pattern", message) from None

    def __contains__(self, path: str) -> bool:
        return self._matcher is not None and self._matcher.matches(path)


def find_unused(entries: Sequence[str], paths: Sequence[str]) -> list[str]:
    """The entries that are meant to hide something, and match none of the paths.

    Halving the list keeps this from trying every entry on every path.
    """
    hiding = [entry for entry in entries if not entry.startswith("!")]
    matched = list(filter(HiddenPaths(hiding).__contains__, paths))
    if not matched or len(hiding) == 1:
        return [] if matched else hiding
    middle = len(hiding) // 2
    return find_unused(hiding[:middle], matched) + find_unused(hiding[middle:], matched)


def count_effects(entries: Sequence[str], paths: Sequence[str]) -> dict[str, int]:
    """How many of the paths each entry hides in the end, or as an exception uncovers."""
    hiding = [entry for entry in entries if not entry.startswith("!")]
    hidden, without_exceptions = HiddenPaths(entries), HiddenPaths(hiding)
    covered = [path for path in paths if path in hidden]
    uncovered = [path for path in paths if path in without_exceptions and path not in hidden]

    def count(entry: str) -> int:
        if entry in hiding:
            return sum(map(HiddenPaths([entry]).__contains__, covered))
        all_but_it = HiddenPaths(["**", entry])
        return sum(path not in all_but_it for path in uncovered)

    return {entry: count(entry) for entry in entries}

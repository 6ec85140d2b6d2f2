"""Tells the files that nearly every change touches. Two plans share those as a matter of course."""

import re
from collections import Counter
from collections.abc import Iterable

from app.codesearch.file_kinds import MANIFESTS, file_name, is_code

MIN_PLANS = 6
MIN_SHARE = 0.75

_PROJECT_DOCUMENT = re.compile(
    r"(readme|change[-_]?log|changes|history|news|release[-_]?notes|whats[-_]?new|unreleased"
    r"|authors|contributors)([-_.].*)?"
)
_VERSIONS = re.compile(
    r"_*version_*(\.(py|rb|go|txt))?|(requirements|constraints).*\.txt|go\.sum|npm-shrinkwrap\.json"
    r"|.*[-.]lock(b|file|\.json|\.yaml)?"
)


class RoutineFiles:
    """Known by their names, or by being in most of the repository's plans."""

    def __init__(self, files_of_plans: Iterable[frozenset[str]]) -> None:
        # Plans for exactly the same files show that those are contested, not that they are routine.
        distinct = set(filter(None, files_of_plans))
        self._uses = Counter(path for files in distinct for path in files)
        self._least_uses = max(MIN_PLANS, MIN_SHARE * len(distinct))

    def __contains__(self, path: str) -> bool:
        name = file_name(path).lower()
        return bool(
            name in MANIFESTS
            or _VERSIONS.fullmatch(name)
            or (_PROJECT_DOCUMENT.fullmatch(name) and not is_code(path))
            or self._uses[path] >= self._least_uses
        )

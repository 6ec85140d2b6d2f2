"""Where in the code each step of an outline leads."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.investigation.findings import Findings, Kind, Query, RankedFile
from app.investigation.workspace import Workspace

_FILES_FOR_A_STEP = 2
_FILES_FOR_A_LONE_STEP = 3
_CONSIDERED = 10


@dataclass(frozen=True)
class Lead:
    files: tuple[RankedFile, ...]
    test: RankedFile | None


async def lead_for(text: str, overall: Findings, workspace: Workspace, *, is_alone: bool) -> Lead:
    """A requirement is a few words, so its own ranking is fused with that of the whole issue."""
    if is_alone:
        return Lead(overall.files[:_FILES_FOR_A_LONE_STEP], next(iter(overall.tests), None))
    own = await workspace.investigate(Query(title=text), top=_CONSIDERED)
    files = _fused(own.files, overall.files)[:_FILES_FOR_A_STEP]
    if own.files and (own.files[0].kind is not Kind.SOURCE or own.files[0].path in text):
        # The step is about docs, tests or a file that it names, whatever the issue is about.
        files = [own.files[0]]
    return Lead(tuple(files), next(iter(_fused(own.tests, overall.tests)), None))


def by_path(files: Iterable[RankedFile]) -> dict[str, RankedFile]:
    """The first of each path."""
    first: dict[str, RankedFile] = {}
    for file in files:
        first.setdefault(file.path, file)
    return first


def _fused(*rankings: Sequence[RankedFile]) -> list[RankedFile]:
    scores: defaultdict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, file in enumerate(ranking[:_CONSIDERED]):
            scores[file.path] += 1 / (rank + 2)
    files = by_path(file for ranking in rankings for file in ranking[:_CONSIDERED])
    return sorted(files.values(), key=lambda file: -scores[file.path])

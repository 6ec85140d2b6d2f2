"""Where in the code each step of an outline leads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.investigation.findings import Findings, Query, RankedFile
from app.investigation.workspace import Workspace

_FILES_FOR_A_STEP = 2
_FILES_FOR_A_LONE_STEP = 3
_CONSIDERED = 10
_WEIGHT_OF_THE_ISSUE = 0.7
_ABOUT_DOCS = re.compile(r"(?i)\b(docs?|document(ed|ation)|readme|changelog)\b|^(also )?document\b")
_ABOUT_TESTS = re.compile(r"(?i)^(also )?((add|write) )?(an? )?(\w+ )?tests?\b")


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
    tests = _fused(own.tests, overall.tests)
    if named := _named(
        text, (*own.files, *own.tests, *own.docs, *own.configuration, *overall.docs)
    ):
        files = named
    elif _ABOUT_DOCS.search(text) and (docs := _fused(own.docs, overall.docs)):
        files = docs[:1]
    elif _ABOUT_TESTS.search(text) and overall.tests:
        files = list(overall.tests[:1])
    return Lead(tuple(files), next(iter(tests), None))


def by_path(files: Iterable[RankedFile]) -> dict[str, RankedFile]:
    """The first of each path."""
    first: dict[str, RankedFile] = {}
    for file in files:
        first.setdefault(file.path, file)
    return first


def _named(text: str, files: Iterable[RankedFile]) -> list[RankedFile]:
    words = {word.rstrip(".") for word in re.findall(r"[\w./-]+", text)}
    words |= {f"README{ending}" for ending in (".md", ".rst") if "README" in words}
    return [file for file in by_path(files).values() if file.path in words]


def _fused(own: Sequence[RankedFile], overall: Sequence[RankedFile]) -> list[RankedFile]:
    scores: defaultdict[str, float] = defaultdict(float)
    for ranking, weight in ((own, 1.0), (overall, _WEIGHT_OF_THE_ISSUE)):
        for rank, file in enumerate(ranking[:_CONSIDERED]):
            scores[file.path] += weight / (rank + 2)
    files = by_path([*own[:_CONSIDERED], *overall[:_CONSIDERED]])
    return sorted(files.values(), key=lambda file: -scores[file.path])

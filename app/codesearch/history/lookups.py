"""Chooses the commits that are shown: for an issue, and for one file or folder."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from app.codesearch.history.reader import History
from app.codesearch.history.visible import VisibleHistory
from app.codesearch.ranking.history_signals import MAX_FILES_PER_COMMIT
from app.codesearch.results import FileHistory, RelatedCommits

RESEMBLING_COMMITS = 3
MIN_SHARED_TERMS = 2
LEADING_FILES = 3
COMMITS_PER_FILE = 2


def related_commits(
    visible: VisibleHistory, terms: Mapping[str, float], ranked: Sequence[str]
) -> RelatedCommits:
    history = visible.history
    resembling = islice(_resembling(history, terms), RESEMBLING_COMMITS)
    return RelatedCommits(
        resembling=tuple(map(visible.summary, resembling)),
        latest={
            path: tuple(map(visible.summary, ages))
            for path in ranked[:LEADING_FILES]
            if (ages := history.changing(path)[:COMMITS_PER_FILE])
        },
    )


def file_history(visible: VisibleHistory, path: str, skip: int, count: int) -> FileHistory:
    history, folder = visible.history, f"{path}/" if path else ""
    ages = history.changing(path) or [
        age
        for age, commit in enumerate(history.commits)
        if any(each.startswith(folder) for each in commit.paths)
    ]
    return FileHistory(
        commits=tuple(map(visible.summary, ages[skip:][:count])),
        total=len(ages),
        searched=len(history.commits),
    )


def _resembling(history: History, terms: Mapping[str, float]) -> Iterator[int]:
    for age in history.resembling(terms):
        commit = history.commits[age]
        shared = terms.keys() & commit.terms.split()
        if len(shared) >= MIN_SHARED_TERMS and len(commit.paths) <= MAX_FILES_PER_COMMIT:
            yield age

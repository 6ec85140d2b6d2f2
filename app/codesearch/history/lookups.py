"""Chooses the commits that are shown: for an issue, and for one file or folder."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from app.codesearch.file_kinds import is_code, kind_of
from app.codesearch.history.reader import History
from app.codesearch.history.visible import VisibleHistory
from app.codesearch.ranking.history_signals import MAX_FILES_PER_COMMIT
from app.codesearch.results import Companion, Companions, FileHistory, FileKind, RelatedCommits

RESEMBLING_COMMITS = 3
MIN_SHARED_TERMS = 2
LEADING_FILES = 3
COMMITS_PER_FILE = 2
COMPANION_CHANGES = 30
"""How many of a file's latest changes show its habits."""
MIN_CHANGES_TOGETHER = 4
MIN_SHARE_TOGETHER = 0.8
MIN_SHARE_FOR_CODE = 0.9
"""Higher, because neighbouring code often changes together without having to."""
# These follow the code that they are about. A change to one of them calls for no other.
_FOLLOWERS = (FileKind.TEST, FileKind.DOCS, FileKind.EXAMPLE)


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


def companions(history: History, paths: Sequence[str]) -> Companions:
    leaders = (path for path in paths if kind_of(path, "") not in _FOLLOWERS)
    found = tuple(each for path in leaders for each in _companions_of(history, path))
    return Companions(files=found, searched=len(history.commits))


def _companions_of(history: History, path: str) -> Iterator[Companion]:
    changes = (history.commits[age].paths for age in history.changing(path))
    small = list(islice((c for c in changes if len(c) <= MAX_FILES_PER_COMMIT), COMPANION_CHANGES))
    counts = Counter(other for changed in small for other in changed if other != path)
    for other, count in counts.most_common():
        share = MIN_SHARE_FOR_CODE if is_code(other) else MIN_SHARE_TOGETHER
        if count >= MIN_CHANGES_TOGETHER and count / len(small) >= share:
            yield Companion(path=other, of=path, together=count, changes=len(small))


def _resembling(history: History, terms: Mapping[str, float]) -> Iterator[int]:
    for age in history.resembling(terms):
        commit = history.commits[age]
        shared = terms.keys() & commit.terms.split()
        if len(shared) >= MIN_SHARED_TERMS and len(commit.paths) <= MAX_FILES_PER_COMMIT:
            yield age

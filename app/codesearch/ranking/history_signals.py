"""Signals from earlier commits: those that resemble the issue, and files that change together."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice

from app.codesearch.history.reader import History
from app.codesearch.index.reader import Index
from app.codesearch.ranking.text_signals import Scores, normalize, score_field
from app.codesearch.results import FileKind

RESEMBLING_COMMITS = 200
# A file's second-best commit counts this much of its best, and so on.
COMMIT_DECAY = 0.6
# A commit that changes more files is a clean-up or a release, and says little about any of them.
MAX_FILES_PER_COMMIT = 20
RECENT_CHANGES = 80
# Added to a file's number of changes, so that one shared commit does not look like a habit.
SMOOTHING = 2
LEADING_TESTS = 8


def score_resembling_commits(index: Index, history: History, terms: Mapping[str, float]) -> Scores:
    """Score the files that were changed by commits whose messages resemble the issue."""
    resembling = normalize(dict(islice(history.resembling(terms).items(), RESEMBLING_COMMITS)))
    totals: Scores = defaultdict(float)
    decay: Scores = defaultdict(lambda: 1.0)
    for age, score in resembling.items():
        paths = list(filter(index.is_ranked, history.commits[age].paths))
        for path in paths if len(paths) <= MAX_FILES_PER_COMMIT else ():
            totals[path] += decay[path] * score**2 / math.sqrt(len(paths))
            decay[path] *= COMMIT_DECAY
    return normalize(totals)


def score_changed_together(index: Index, history: History, leaders: Mapping[str, float]) -> Scores:
    """Score the files that tend to change with the leading ones, unless they change with all."""
    totals: Scores = defaultdict(float)
    for leader, share in leaders.items():
        for path, rate in _changed_with(index, history, leader).items():
            ratio = (len(history.changing(leader)) + SMOOTHING) / (
                len(history.changing(path)) + SMOOTHING
            )
            totals[path] += share * rate * math.sqrt(min(ratio, 1.0))
    return {path: math.sqrt(total) for path, total in totals.items()}


def score_changed_with_tests(index: Index, history: History, terms: Mapping[str, float]) -> Scores:
    """Score the files that tend to change with the tests that match the issue best."""
    if not history.commits:
        return {}
    totals: Scores = defaultdict(float)
    tests = score_field(index, "content", terms, FileKind.TEST, limit=LEADING_TESTS)
    for test, score in tests.items():
        for path, rate in _changed_with(index, history, test).items():
            totals[path] += score**2 * rate / LEADING_TESTS
    return {path: math.sqrt(total) for path, total in totals.items()}


def _changed_with(index: Index, history: History, path: str) -> Scores:
    """For each ranked file, the share of the recent changes to `path` that changed it too."""
    changes = (history.commits[age].paths for age in history.changing(path))
    small = list(islice((c for c in changes if len(c) <= MAX_FILES_PER_COMMIT), RECENT_CHANGES))
    counts = Counter(other for paths in small for other in paths if other != path)
    return {
        other: count / (len(small) + SMOOTHING)
        for other, count in counts.items()
        if index.is_ranked(other)
    }

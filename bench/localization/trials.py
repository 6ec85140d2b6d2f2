"""Each case's signals, computed once so that different weights can be fitted on them."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.codesearch.cache import Cache, RepositoryCache
from app.codesearch.history.packed import HistoryGap
from app.codesearch.history.prepare import read_local_history
from app.codesearch.history.reader import History
from app.codesearch.history.visible import open_history
from app.codesearch.index.prepare import prepare
from app.codesearch.index.reader import Index, open_index
from app.codesearch.ranking.clues import Clues, extract_clues
from app.codesearch.ranking.passage_signals import compute_passage_signals
from app.codesearch.ranking.signals import Signals, compute_signals
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.workspace import MAX_FILES, SIZE_LIMIT_BYTES
from app.config.server_settings import DEFAULT_HISTORY_COMMITS
from app.errors import Failure
from bench.localization.cases import Case, HistoryCase, in_replay_order

LabelledPassages = list[tuple[dict[str, float], bool]]
"""The signals of each passage of one file, and whether the fix changed it."""


@dataclass(frozen=True)
class Trial:
    case: Case | HistoryCase
    signals: Signals
    changed_files: list[LabelledPassages]


def run_trials(cases: Sequence[Case | HistoryCase], code: Path, cache_dir: Path) -> Iterator[Trial]:
    cache = Cache(cache_dir, SIZE_LIMIT_BYTES)
    for done, case in enumerate(in_replay_order(cases, code), 1):
        folder = case.folder(code)
        source = (
            LocalCommit(folder, case.commit) if isinstance(case, HistoryCase) else Folder(folder)
        )
        repo_cache = cache.repo_cache(f"trial-{case.project.replace('/', '+')}")
        index = open_index(prepare(source, repo_cache, (), MAX_FILES).index_folder)
        history = _history(source, repo_cache) if isinstance(source, LocalCommit) else History()
        clues = extract_clues(case.query)
        changed = [
            _label_passages(index, clues, path, hunks)
            for path, hunks in case.gold_lines.items()
            if path in index.kinds
        ]
        yield Trial(case, compute_signals(index, history, clues), changed)
        print(f"{done}/{len(cases)} {case.id} signals", file=sys.stderr)


def _history(source: LocalCommit, cache: RepositoryCache) -> History:
    """As a plan reads it, with the default setting."""
    packed = read_local_history(source, source.commit, cache.history, DEFAULT_HISTORY_COMMITS)
    if isinstance(packed, HistoryGap):
        raise Failure("no-history", f"{source.path}: {packed.note}")
    return open_history(packed, ()).history


def _label_passages(
    index: Index, clues: Clues, path: str, hunks: Sequence[tuple[int, int]]
) -> LabelledPassages:
    return [
        (signals, any(start <= last and first <= end for first, last in hunks))
        for (start, end), signals in compute_passage_signals(index, clues, path).items()
    ]

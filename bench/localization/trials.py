"""Each case's signals, computed once so that different weights can be fitted on them."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.codesearch.cache import Cache
from app.codesearch.history.commits import list_commits, read_commits
from app.codesearch.history.reader import History
from app.codesearch.index.prepare import prepare
from app.codesearch.index.reader import Index, open_index
from app.codesearch.ranking.clues import Clues, extract_clues
from app.codesearch.ranking.passage_signals import compute_passage_signals
from app.codesearch.ranking.signals import Signals, compute_signals
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.git import Git
from app.codesearch.snapshots.local_commit import LocalCommit
from app.codesearch.workspace import MAX_FILES, SIZE_LIMIT_BYTES
from bench.localization.cases import Case, HistoryCase, in_replay_order

HISTORY_COMMITS = 3000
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
        folder, history = case.folder(code), History()
        source = (
            LocalCommit(folder, case.commit) if isinstance(case, HistoryCase) else Folder(folder)
        )
        if isinstance(case, HistoryCase):
            git = Git(folder, as_user=True)
            history = History(read_commits(git, list_commits(git, case.commit, HISTORY_COMMITS)))
        repo_cache = cache.repo_cache(f"trial-{case.project.replace('/', '+')}")
        index = open_index(prepare(source, repo_cache, (), MAX_FILES).index_folder)
        clues = extract_clues(case.query)
        changed = [
            _label_passages(index, clues, path, hunks)
            for path, hunks in case.gold_lines.items()
            if path in index.kinds
        ]
        yield Trial(case, compute_signals(index, history, clues), changed)
        print(f"{done}/{len(cases)} {case.id} signals", file=sys.stderr)


def _label_passages(
    index: Index, clues: Clues, path: str, hunks: Sequence[tuple[int, int]]
) -> LabelledPassages:
    return [
        (signals, any(start <= last and first <= end for first, last in hunks))
        for (start, end), signals in compute_passage_signals(index, clues, path).items()
    ]

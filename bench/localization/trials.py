"""Each case's signals, computed once so that different weights can be tried on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from app.codesearch.cache import Cache
from app.codesearch.index.prepare import prepare
from app.codesearch.index.reader import Index, open_index
from app.codesearch.ranking.clues import extract_clues
from app.codesearch.ranking.investigate import files_to_change
from app.codesearch.ranking.signals import Signals, compute_signals
from app.codesearch.snapshots.folder import Folder
from app.codesearch.words import terms
from app.codesearch.workspace import MAX_FILES, SIZE_LIMIT_BYTES
from bench.localization.cases import DEPTHS, Case


@dataclass(frozen=True)
class Trial:
    case: Case
    index: Index
    signals: Signals

    def ranking(self, weights: dict[str, float]) -> list[str]:
        sources = self.signals.ranking(weights)
        return files_to_change(self.index, self.case.query, sources)

    def plain_bm25(self) -> list[str]:
        """Every word of the issue against every whole text file."""
        wanted = Counter(terms(f"{self.case.title}\n{self.case.body}"))
        files = self.index.files
        return [path for path, _ in files.hits(files.any_of("content", wanted), max(DEPTHS))]


def run_trials(cases: Sequence[Case], releases: Path, cache_dir: Path) -> Iterator[Trial]:
    cache = Cache(cache_dir, SIZE_LIMIT_BYTES)
    for release, group in groupby(sorted(cases, key=lambda c: c.release), lambda c: c.release):
        prepared = prepare(Folder(releases / release), cache.repo_cache(release), (), MAX_FILES)
        index = open_index(prepared.index_folder)
        for case in group:
            yield Trial(case, index, compute_signals(index, extract_clues(case.query)))

"""Evidence from the words that a file shares with the issue."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from tantivy import Query

from app.codesearch.file_kinds import file_name
from app.codesearch.index.reader import Index
from app.codesearch.ranking.locator import FOLDER_MODULES
from app.codesearch.results import FileKind
from app.codesearch.words import folded, terms

Strengths = dict[str, float]
"""How strongly one signal speaks for each path, mostly from 0 to 1."""

FILE_HITS = 400
DEFINER_HITS = 200
PASSAGE_HITS = 2000
# A file's second-best passage counts half as much as its best, and so on.
PASSAGE_DECAY = 0.5
MAX_FILES_WITH_A_QUOTE = 5


def telling(index: Index, wanted: Mapping[str, float]) -> dict[str, float]:
    """An issue is a long query, in which BM25 lets many common words outvote one rare word."""
    passages = index.passages
    return {term: w * math.sqrt(passages.rarity("content", term)) for term, w in wanted.items()}


def matching(
    index: Index, field: str, wanted: Mapping[str, float], *kinds: FileKind, limit: int = FILE_HITS
) -> Strengths:
    files = index.files
    only = files.of_kind(*kinds or [FileKind.SOURCE])
    return _relative(dict(files.hits(files.any_of(field, wanted), limit, only)))


def in_passages(index: Index, query: Query) -> Strengths:
    totals: Strengths = defaultdict(float)
    shares: Strengths = defaultdict(lambda: 1.0)
    for path, score in index.passages.hits(query, PASSAGE_HITS):
        totals[path] += score * shares[path]
        shares[path] *= PASSAGE_DECAY
    return _relative(totals)


def quoted(index: Index, phrases: Iterable[tuple[str, ...]]) -> Strengths:
    """Runs of words that few files hold, such as an error message or pasted source."""
    counts: Strengths = defaultdict(float)
    for phrase in phrases:
        query = index.passages.phrase("content", phrase)
        holders = {path for path, _ in index.passages.hits(query, 3 * MAX_FILES_WITH_A_QUOTE)}
        if len(holders) <= MAX_FILES_WITH_A_QUOTE:
            for path in holders:
                counts[path] += 1 / len(holders)
    return {path: min(math.log1p(count) / 2, 1.5) for path, count in counts.items()}


def files_defining(index: Index, name: str) -> list[str]:
    files = index.files
    return [path for path, _ in files.hits(files.all_of("defines", [name]), DEFINER_HITS)]


def name_coverage(index: Index, path: str, said: Mapping[str, float]) -> float:
    """How much of a file's own name the issue says, with rare words counting for more."""
    stem = file_name(path).split(".")[0]
    if folded(stem) in FOLDER_MODULES:
        stem = file_name(path.rpartition("/")[0])
    found = terms(stem.replace("-", "_"))
    parts = found[:-1] or found  # The last of several terms is the whole name.
    rarities = {term: index.files.rarity("path", term) for term in parts}
    return sum(rarities[term] for term in rarities if term in said) / (sum(rarities.values()) or 1)


def _relative(scores: Mapping[str, float]) -> Strengths:
    best = max(scores.values(), default=0.0) or 1.0
    return {path: score / best for path, score in scores.items()}

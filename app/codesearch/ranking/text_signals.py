"""Signals from the words that a file shares with the issue."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from tantivy import Query

from app.codesearch.file_kinds import file_name
from app.codesearch.index.reader import Index
from app.codesearch.ranking.locator import FOLDER_MODULES
from app.codesearch.results import FileKind
from app.codesearch.words import fold_name, terms

Key = TypeVar("Key")
Scores = dict[str, float]
"""One signal's score for each path, mostly from 0 to 1."""

FILE_HITS = 400
DEFINER_HITS = 200
PASSAGE_HITS = 2000
# A file's second-best passage counts half as much as its best, and so on.
PASSAGE_DECAY = 0.5
MAX_FILES_PER_PHRASE = 5
# An example reads like the code in a bug report, and would otherwise set the scale of a signal.
OTHER_KIND_DISCOUNT = 0.6


def boost_rare_terms(index: Index, weights: Mapping[str, float]) -> dict[str, float]:
    """Weight rare terms up: in a long query, BM25 lets common words outweigh a rare one."""
    passages = index.passages
    return {term: w * math.sqrt(passages.rarity("content", term)) for term, w in weights.items()}


def score_field(
    index: Index, field: str, weights: Mapping[str, float], *kinds: FileKind, limit: int = FILE_HITS
) -> Scores:
    """BM25 over one field, scaled so that the best file scores 1. Ranked files by default."""
    files = index.files
    only = files.of_kind(*kinds) if kinds else files.ranked()
    scores = dict(files.hits(files.any_of(field, weights), limit, only))
    return normalize(scores if kinds else _sources_first(index, scores))


def score_passages(index: Index, query: Query) -> Scores:
    totals: Scores = defaultdict(float)
    decay: Scores = defaultdict(lambda: 1.0)
    for path, score in index.passages.hits(query, PASSAGE_HITS):
        totals[path] += score * decay[path]
        decay[path] *= PASSAGE_DECAY
    return normalize(_sources_first(index, totals))


def score_phrases(index: Index, phrases: Iterable[tuple[str, ...]]) -> Scores:
    """Score the files that contain a rare phrase of the issue, such as an error message."""
    counts: Scores = defaultdict(float)
    for phrase in phrases:
        query = index.passages.phrase("content", phrase)
        paths = {path for path, _ in index.passages.hits(query, 3 * MAX_FILES_PER_PHRASE)}
        if len(paths) <= MAX_FILES_PER_PHRASE:
            for path in paths:
                counts[path] += 1 / len(paths)
    return {path: min(math.log1p(count) / 2, 1.5) for path, count in counts.items()}


def files_defining(index: Index, name: str) -> list[str]:
    files = index.files
    return [path for path, _ in files.hits(files.all_of("defines", [name]), DEFINER_HITS)]


def score_file_name(index: Index, path: str, issue_terms: Mapping[str, float]) -> float:
    """The share of the file's name that occurs in the issue. Rare words count for more."""
    stem = file_name(path).split(".")[0]
    if fold_name(stem) in FOLDER_MODULES:
        stem = file_name(path.rpartition("/")[0])
    found = terms(stem.replace("-", "_"))
    parts = found[:-1] or found  # The last of several terms is the whole name.
    rarities = {term: index.files.rarity("path", term) for term in parts}
    return sum(rarities[term] for term in rarities if term in issue_terms) / (
        sum(rarities.values()) or 1
    )


def _sources_first(index: Index, scores: Mapping[str, float]) -> Scores:
    return {
        path: score * (1 if index.kinds[path] is FileKind.SOURCE else OTHER_KIND_DISCOUNT)
        for path, score in scores.items()
    }


def normalize(scores: Mapping[Key, float]) -> dict[Key, float]:
    best = max(scores.values(), default=0.0) or 1.0
    return {key: score / best for key, score in scores.items()}

"""Signals for the files around the leading ones: a fix often reaches a helper or a header."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from heapq import nlargest

from app.codesearch.file_kinds import file_name, folder_of
from app.codesearch.index.reader import Index
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.excerpts import score_passages
from app.codesearch.ranking.mention_signals import distinctiveness
from app.codesearch.ranking.parsed_files import Span, parsed_file
from app.codesearch.ranking.text_signals import Scores, files_defining

BEST_PASSAGES = 3
MAX_USED_NAMES = 300
MAX_DEFINING_FILES = 3
MAX_FOLDER_FILES = 40
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{3,}")


def score_neighbours(index: Index, clues: Clues, leaders: Scores) -> dict[str, Scores]:
    """`leaders` gives each leading file its share, and the shares add up to 1."""
    best = {path: _best_passages(index, clues, path) for path in leaders}

    def spread(neighbours: Callable[[str], Mapping[str, float]]) -> Scores:
        totals: Scores = defaultdict(float)
        for leader, share in leaders.items():
            for path, closeness in neighbours(leader).items():
                if path != leader and index.is_ranked(path):
                    totals[path] += share * min(closeness, 1.0)
        return {path: math.sqrt(total) for path, total in totals.items()}

    return {
        "imported": spread(lambda path: parsed_file(index, path).imports),
        "callee": spread(lambda path: _callees(index, path, best[path])),
        "same_folder": spread(lambda path: _in_same_folder(index, path)),
    }


def _best_passages(index: Index, clues: Clues, path: str) -> list[Span]:
    scores = score_passages(index, clues, path)
    return nlargest(BEST_PASSAGES, scores, key=scores.__getitem__)


def names_used(index: Index, path: str, spans: Iterable[Span]) -> dict[str, None]:
    """The identifiers in these lines, in order."""
    lines = index.text(path).split("\n")
    text = "\n".join(line for start, end in spans for line in lines[start - 1 : end])
    return dict.fromkeys(_IDENTIFIER.findall(text))


def _callees(index: Index, path: str, spans: Iterable[Span]) -> Scores:
    """The files that define what these lines use. Two distinctive names make a full score."""
    scores: Scores = defaultdict(float)
    for name in list(names_used(index, path, spans))[:MAX_USED_NAMES]:
        if 0 < index.files.frequency("defines", name) <= MAX_DEFINING_FILES:
            for other in (paths := files_defining(index, name)):
                scores[other] += distinctiveness(index, name) / len(paths) / 2
    return scores


def _in_same_folder(index: Index, path: str) -> Scores:
    """The other files of a small folder, and above all a namesake such as a header."""
    others = _ranked_by_folder(index)[folder_of(path)]
    closeness = 1 / math.sqrt(len(others)) if len(others) <= MAX_FOLDER_FILES else 0.0
    scores = {other: 1.0 if _stem(other) == _stem(path) else closeness for other in others}
    return {other: score for other, score in scores.items() if score}


def _stem(path: str) -> str:
    return file_name(path).partition(".")[0].removesuffix("-inl")


@lru_cache(maxsize=1)
def _ranked_by_folder(index: Index) -> dict[str, list[str]]:
    folders = defaultdict(list)
    for path in filter(index.is_ranked, index.kinds):
        folders[folder_of(path)].append(path)
    return folders

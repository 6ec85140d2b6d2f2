"""Signals for the files around the leading ones: a fix often reaches a helper or a header."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import lru_cache

from app.codesearch.file_kinds import file_name, folder_of
from app.codesearch.index.reader import Index
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.ranking.text_signals import Scores

MAX_FOLDER_FILES = 40


def score_neighbours(index: Index, leaders: Scores) -> dict[str, Scores]:
    """`leaders` gives each leading file its share, and the shares add up to 1."""

    def spread(neighbours: Callable[[str], Mapping[str, float]]) -> Scores:
        totals: Scores = defaultdict(float)
        for leader, share in leaders.items():
            for path, closeness in neighbours(leader).items():
                if path != leader and index.is_ranked(path):
                    totals[path] += share * min(closeness, 1.0)
        return {path: math.sqrt(total) for path, total in totals.items()}

    return {
        "imported": spread(lambda path: parsed_file(index, path).imports),
        "same_folder": spread(lambda path: _in_same_folder(index, path)),
    }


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

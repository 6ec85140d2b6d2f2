"""Searches a snapshot's history by the words of its messages, and by file."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from app.codesearch.history.commits import Commit

# BM25's usual constants.
SATURATION = 1.2
LENGTH_NORMALIZATION = 0.75


class History:
    """A commit is known by its age: its position in `commits`, where the newest is first."""

    def __init__(self, commits: Iterable[Commit] = ()) -> None:
        self.commits = list(_with_current_paths(commits))
        self._by_path: dict[str, list[int]] = defaultdict(list)
        self._by_term: dict[str, list[int]] = defaultdict(list)
        lengths = []
        for age, commit in enumerate(self.commits):
            for path in commit.paths:
                self._by_path[path].append(age)
            for term in (terms := commit.terms.split()):
                self._by_term[term].append(age)
            lengths.append(len(terms))
        mean_length = sum(lengths) / len(lengths) if any(lengths) else 1
        self._length_factors = [_length_factor(length / mean_length) for length in lengths]

    def changing(self, path: str) -> list[int]:
        """The ages of the commits that changed this file, newest first."""
        return self._by_path.get(path, [])

    def containing(self, term: str) -> list[int]:
        """The ages of the commits whose message has this search term."""
        return self._by_term.get(term, [])

    def rarity(self, term: str) -> float:
        count = len(self.containing(term))
        return math.log(1 + (len(self.commits) - count + 0.5) / (count + 0.5))

    def resembling(self, weights: Mapping[str, float]) -> dict[int, float]:
        """The BM25 score of each message that has any of these terms, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term, weight in weights.items():
            score = weight * self.rarity(term)
            for age in self.containing(term):
                scores[age] += score * self._length_factors[age]
        return dict(sorted(scores.items(), key=lambda pair: (-pair[1], pair[0])))


def _length_factor(relative_length: float) -> float:
    norm = 1 - LENGTH_NORMALIZATION + LENGTH_NORMALIZATION * relative_length
    return (SATURATION + 1) / (1 + SATURATION * norm)


def _with_current_paths(commits: Iterable[Commit]) -> Iterator[Commit]:
    """Name each file as the newest commit does, so that a moved file keeps its history."""
    current: dict[str, str] = {}
    for commit in commits:
        current |= {old: current.get(new, new) for old, new in commit.moves.items()}
        paths = dict.fromkeys(current.get(path, path) for path in commit.paths)
        yield commit._replace(paths=list(paths))

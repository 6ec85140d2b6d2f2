"""What is worked out from a file's text whatever the issue, kept for the files asked for last."""

import sys
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from app.investigation.index.outline import Definition, passages
from app.investigation.index.reader import Index
from app.investigation.index.words import terms
from app.investigation.ranking.imports import imported_by
from app.investigation.ranking.locator import Shares, locator_of

KEPT_FILES = 300

Span = tuple[int, int]


class Digest:
    def __init__(self, index: Index, path: str) -> None:
        self._index, self._path = index, path

    @cached_property
    def definitions(self) -> list[Definition]:
        return self._index.outline(self._path)

    @cached_property
    def imports(self) -> Shares:
        return imported_by(self._path, self._index.text(self._path), locator_of(self._index))

    @cached_property
    def vocabularies(self) -> dict[Span, tuple[str, ...]]:
        """Each passage's distinct terms, interned so that each costs only a pointer."""
        lines = self._index.text(self._path).split("\n")
        return {
            (start, end): tuple(map(sys.intern, set(terms(" ".join(lines[start - 1 : end])))))
            for start, end in passages(self.definitions, self._index.line_counts[self._path])
        }


def digest_of(index: Index, path: str) -> Digest:
    return _digests(index)(path)


@lru_cache(maxsize=1)
def _digests(index: Index) -> Callable[[str], Digest]:
    return lru_cache(KEPT_FILES)(partial(Digest, index))

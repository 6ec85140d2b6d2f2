"""What is worked out from a file's text whatever the issue, kept for the files asked for last."""

import re
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache, partial

from app.codesearch.index.outline import Definition, passages
from app.codesearch.index.reader import Index
from app.codesearch.ranking.locator import PACKAGED, Shares, imported_by, locator_of
from app.codesearch.words import terms

KEPT_FILES = 300
USED_FILES = 8
_USED_NAME = re.compile(r"\b(?:[A-Z]\w{2,}|(?<!\.)[a-z]\w{2,}(?=[({]))")

Span = tuple[int, int]


class ParsedFile:
    def __init__(self, index: Index, path: str) -> None:
        self._index, self._path = index, path

    @cached_property
    def definitions(self) -> list[Definition]:
        return self._index.outline(self._path)

    @cached_property
    def imports(self) -> Shares:
        text, locator = self._index.text(self._path), locator_of(self._index)
        imports = imported_by(self._path, text, locator)
        if not self._path.endswith(PACKAGED):
            return imports
        return imports | self._used(text, [*imports, *locator.siblings(self._path)])

    @cached_property
    def vocabularies(self) -> dict[Span, tuple[str, ...]]:
        """Each passage's distinct terms, interned so that each costs only a pointer."""
        lines = self._index.text(self._path).split("\n")
        return {
            (start, end): tuple(map(sys.intern, set(terms(" ".join(lines[start - 1 : end])))))
            for start, end in passages(self.definitions, self._index.line_counts[self._path])
        }

    def _used(self, text: str, visible: list[str]) -> Shares:
        """Where a whole package is in view, the files whose types and functions are named."""
        own = {found.name for found in self.definitions}
        names = sorted(set(_USED_NAME.findall(text)) - own)
        files = self._index.files
        query = files.any_of("defines", dict.fromkeys(names, 1.0))
        return dict.fromkeys(
            (p for p, _ in files.hits(query, USED_FILES, files.among(visible))), 1.0
        )


def parsed_file(index: Index, path: str) -> ParsedFile:
    return _digests(index)(path)


@lru_cache(maxsize=1)
def _digests(index: Index) -> Callable[[str], ParsedFile]:
    return lru_cache(KEPT_FILES)(partial(ParsedFile, index))

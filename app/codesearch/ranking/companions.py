"""Finds the tests, docs and configuration related to an issue and its leading source files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from app.codesearch.file_kinds import extension, is_code
from app.codesearch.index.reader import Index
from app.codesearch.ranking import mention_signals, text_signals
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.excerpts import describe_file
from app.codesearch.ranking.locator import locator_of
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.ranking.structure_signals import sources_tested_by
from app.codesearch.results import FileKind, LineRange, RankedFile
from app.codesearch.words import terms

MAX_COMPANIONS = 5
CANDIDATES = 15
# Bonuses that are added to the text score, which is 1 for the best file.
NAMED_IN_ISSUE = 1.5
NAMED_AFTER_SOURCE = 1.5
IMPORTS_SOURCE = 0.5
PATH_MATCH = 0.4
SOURCE_SYMBOL_WEIGHT = 1.0
# Release notes match almost any issue, and are seldom useful.
RELEASE_NOTES = re.compile(
    r"(^|/)(change(s|log)|history|news|release(s|[-_]?notes))\b", re.IGNORECASE
)
RELEASE_NOTES_DISCOUNT = 0.5


class Companions:
    def __init__(self, index: Index, clues: Clues, sources: Sequence[RankedFile]) -> None:
        self._index, self._clues = index, clues
        self._sources = {file.path: 1 / rank for rank, file in enumerate(sources, 1)}
        symbols = (symbol.name for file in sources for symbol in file.symbols)
        names = mention_signals.name_terms(dict.fromkeys(symbols, SOURCE_SYMBOL_WEIGHT))
        self._terms = mention_signals.merge_max([clues.terms, names])
        in_traces = (locator_of(index).file(frame.file) for frame in clues.frames)
        self._named = mention_signals.merge_max(
            [mention_signals.locate_paths(index, clues.paths), *in_traces]
        )

    def of_kind(self, *kinds: FileKind) -> tuple[RankedFile, ...]:
        scores: dict[str, float] = defaultdict(float)
        reasons: dict[str, dict[str, float]] = defaultdict(dict)
        for path, score, reason in self._score_files(kinds):
            scores[path] += score
            reasons[path][reason] = score
        best = sorted(scores, key=lambda path: (-scores[path], path))[:MAX_COMPANIONS]
        return tuple(describe_file(self._index, self._clues, path, reasons[path]) for path in best)

    def tests(self) -> tuple[RankedFile, ...]:
        return (*self._inline_tests(), *self.of_kind(FileKind.TEST))[:MAX_COMPANIONS]

    def _score_files(self, kinds: Sequence[FileKind]) -> Iterator[tuple[str, float, str]]:
        """Yield a path, a score to add and its reason. A path may come several times."""
        index = self._index
        matches = text_signals.score_field(index, "content", self._terms, *kinds, limit=CANDIDATES)
        for path, confidence in self._named.items():
            if index.kinds[path] in kinds:
                yield path, NAMED_IN_ISSUE * confidence, "named in the issue"
        if FileKind.TEST in kinds:
            yield from self._named_after_sources()
            yield from self._importing_sources([path for path in matches if is_code(path)])
        for path, score in matches.items():
            discount = RELEASE_NOTES_DISCOUNT if RELEASE_NOTES.search(path) else 1.0
            yield path, discount * score, "shares words with the issue or its files"
        paths = text_signals.score_field(
            index, "path", self._clues.title_terms, *kinds, limit=CANDIDATES
        )
        for path, score in paths.items():
            yield path, PATH_MATCH * score, "its path matches the title"

    def _named_after_sources(self) -> Iterator[tuple[str, float, str]]:
        index = self._index
        for source, weight in self._sources.items():
            words = dict.fromkeys(terms(source), 1.0)
            for test in text_signals.score_field(
                index, "path", words, FileKind.TEST, limit=4 * CANDIDATES
            ):
                if source in sources_tested_by(index, test):
                    yield test, NAMED_AFTER_SOURCE * weight, f"named after {source}"

    def _importing_sources(self, tests: Sequence[str]) -> Iterator[tuple[str, float, str]]:
        for test in tests:
            imports = parsed_file(self._index, test).imports
            for source, weight in self._sources.items():
                if source in imports:
                    yield test, IMPORTS_SOURCE * weight, f"uses {source}"

    def _inline_tests(self) -> Iterator[RankedFile]:
        """Rust keeps unit tests in a module of the file that they test."""
        for path in (path for path in self._sources if extension(path) == "rs"):
            for found in self._index.outline(path):
                if found.kind == "module" and found.name in ("tests", "test"):
                    yield RankedFile(
                        path=path,
                        ranges=(LineRange(start=found.start, end=found.end),),
                        symbols=(found.at(path),),
                        reasons=("holds its own tests",),
                    )
                    break

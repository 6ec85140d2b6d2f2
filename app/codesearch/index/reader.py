"""Searches and reads one finished index."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from app.codesearch.file_kinds import is_code, is_ranked
from app.codesearch.index.manifest import CHECKSUM_FILE, IndexManifest
from app.codesearch.index.outline import Definition, outline
from app.codesearch.index.schema import RANKED, key_of, open_files, open_passages
from app.codesearch.results import FileKind, Symbol
from app.codesearch.words import terms
from app.errors import Failure

Weights = Mapping[str, float]

# Files other than source are parsed on demand, so only the best matches among them are.
MAX_FILES_PARSED = 200
# The rarest terms of a text are enough to find its other versions.
DISTINCTIVE_TERMS = 100
SIMILAR_FILES = 50


class Search:
    """BM25 over one kind of document, each of which belongs to a path."""

    def __init__(self, index: tantivy.Index, paths: Mapping[int, str]) -> None:
        self._schema = index.schema
        self._searcher = index.searcher()
        self._paths = paths

    def frequency(self, field: str, term: str) -> int:
        return self._searcher.doc_freq(field, term)

    def rarity(self, field: str, term: str) -> float:
        """The inverse document frequency."""
        frequency = min(self.frequency(field, term), self._searcher.num_docs)
        return math.log(1 + (self._searcher.num_docs - frequency + 0.5) / (frequency + 0.5))

    def any_of(self, field: str, terms: Weights) -> Query:
        boosted = (Query.boost_query(self._term(field, t), weight) for t, weight in terms.items())
        return Query.boolean_query([(Occur.Should, query) for query in boosted])

    def all_of(self, field: str, terms: Iterable[str]) -> Query:
        return Query.boolean_query([(Occur.Must, self._term(field, term)) for term in terms])

    def phrase(self, field: str, terms: Iterable[str]) -> Query:
        return Query.phrase_query(self._schema, field, list(terms))

    def of_kind(self, *kinds: FileKind) -> Query:
        return Query.term_set_query(self._schema, "kind", [kind.value for kind in kinds])

    def ranked(self) -> Query:
        return self._term("kind", RANKED)

    def among(self, paths: Iterable[str]) -> Query:
        return Query.term_set_query(self._schema, "key", [key_of(path) for path in paths])

    def hits(self, query: Query, limit: int, only: Query | None = None) -> list[tuple[str, float]]:
        """Paths and scores, best first."""
        if only:
            unscored = Query.const_score_query(only, 0.0)
            query = Query.boolean_query([(Occur.Must, query), (Occur.Must, unscored)])
        hits = self._searcher.search(query, max(limit, 1), count=False).hits
        keys = self._searcher.fast_field_values("key", [address for _, address in hits])
        return [(self._paths[int(key or 0)], hit[0]) for key, hit in zip(keys, hits, strict=True)]

    def stored(self, path: str) -> tantivy.Document:
        query = Query.term_query(self._schema, "key", key_of(path))
        return self._searcher.doc(self._searcher.search(query, 1, count=False).hits[0][1])

    def _term(self, field: str, term: str) -> Query:
        return Query.term_query(self._schema, field, term, index_option="freq")


class Index:
    def __init__(self, folder: Path) -> None:
        manifest = IndexManifest.load(folder)
        kinds = {kind.value: kind for kind in FileKind}
        self.kinds = {path: kinds[kind] for path, (_, kind, _) in sorted(manifest.files.items())}
        self.line_counts = {path: lines for path, (_, _, lines) in manifest.files.items()}
        self.coverage = manifest.coverage
        paths = {key_of(path): path for path in self.kinds}
        self.files = Search(open_files(folder), paths)
        self.passages = Search(open_passages(folder), paths)

    def is_ranked(self, path: str) -> bool:
        return path in self.kinds and is_ranked(path, self.kinds[path])

    def text(self, path: str) -> str:
        content: bytes = self.files.stored(path)["text"][0]
        return content.decode()

    def texts(self, under: str) -> Iterator[tuple[str, str]]:
        folder = under.rstrip("/") + "/" if under else ""
        wanted = (path for path in self.kinds if path == under or path.startswith(folder))
        return ((path, self.text(path)) for path in wanted)

    def texts_like(self, text: str) -> Iterator[tuple[str, str]]:
        """The files that share most of its rare terms."""
        present = [term for term, count in self._terms_by_rarity(text) if count]
        query = self.files.any_of("content", dict.fromkeys(present[:DISTINCTIVE_TERMS], 1.0))
        return ((path, self.text(path)) for path, _ in self.files.hits(query, SIMILAR_FILES))

    def texts_that_may_hold(self, text: str) -> Iterator[tuple[str, str]]:
        """The files that have all of its rare terms."""
        rarest = [term for term, _ in self._terms_by_rarity(text)[:DISTINCTIVE_TERMS]]
        hits = self.files.hits(self.files.all_of("content", rarest), len(self.kinds))
        return ((path, self.text(path)) for path, _ in hits)

    def _terms_by_rarity(self, text: str) -> list[tuple[str, int]]:
        """Each term with the number of files that have it."""
        counts = {
            term: self.files.frequency("content", term) for term in dict.fromkeys(terms(text))
        }
        return sorted(counts.items(), key=lambda pair: pair[1])

    def outline(self, path: str) -> list[Definition]:
        """Source files were parsed when they were indexed; the rest are parsed on demand."""
        if stored := self.files.stored(path).get_first("outline"):
            return [Definition(*fields) for fields in json.loads(stored)]
        return outline(path, self.text(path))


def open_index(folder: Path) -> Index:
    try:
        return _open_cached(folder, (folder / CHECKSUM_FILE).stat().st_mtime_ns)
    except (OSError, ValueError):
        raise Failure(
            "index-lost",
            "The repository's index was damaged while in use. Try again to rebuild it.",
        ) from None


@lru_cache(maxsize=1)
def _open_cached(folder: Path, _built_at: int) -> Index:
    return Index(folder)


def definitions(index: Index, name: str) -> tuple[Symbol, ...]:
    """Find where `name` is defined. A qualifier may name a parent, a file or a folder."""
    *qualifiers, wanted = re.split(r"\.|::|(?<=\w)#|->|\\", name.strip().removesuffix("()"))
    if not wanted.isprintable():
        return ()
    found = [
        definition.at(path)
        for path in _likely_files(index, wanted)
        for definition in index.outline(path)
        if definition.name == wanted
    ]
    if not qualifiers:
        return tuple(found)
    members = tuple(symbol for symbol in found if symbol.parent == qualifiers[-1])
    return members or tuple(s for s in found if qualifiers[-1] in re.split(r"[/.]", s.path))


def _likely_files(index: Index, name: str) -> list[str]:
    files = index.files
    sources = files.hits(files.all_of("defines", [name]), len(index.kinds))
    other_kinds = files.of_kind(*(kind for kind in FileKind if kind is not FileKind.SOURCE))
    others = files.hits(files.all_of("content", terms(name)), MAX_FILES_PARSED, other_kinds)
    unparsed = (path for path, _ in others if is_code(path) and name in index.text(path))
    paths = {*(path for path, _ in sources), *unparsed}
    return sorted(paths, key=lambda path: (index.kinds[path] is not FileKind.SOURCE, path))

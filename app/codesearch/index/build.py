"""Builds a snapshot's index from an earlier one, reading only the blobs that differ."""

import json
import re
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tantivy import Document, Index, IndexWriter

from app.codesearch.disk import require_room
from app.codesearch.file_kinds import is_ranked, kind_of
from app.codesearch.index.manifest import IndexManifest, search_files
from app.codesearch.index.outline import Definition, outline, passages
from app.codesearch.index.schema import RANKED, key_of, open_files, open_passages
from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import FileEntry, Snapshot, file_text
from app.codesearch.words import spaced_terms
from app.codesearch.worker_process import IndexProgress, report_progress

WRITER_HEAP_BYTES = 30_000_000
FILES_PER_REPORT = 200
_TRANSLATION = re.compile(r'^msgstr.*(?:\n".*)*', re.MULTILINE)


def build(snapshot: Snapshot, folder: Path, base: Path | None) -> None:
    previous = IndexManifest.load(base) if base else IndexManifest()
    manifest, unread = previous.reusable_for(snapshot.entries)
    report_progress(IndexProgress(0, len(unread)))
    if base:
        _link_files(base, folder)
    with ExitStack() as stack:
        writer = _Writer(folder, manifest, stack)
        for path in previous.files.keys() - manifest.files.keys():
            writer.remove(path)
        for done, (entry, content) in enumerate(
            zip(unread, snapshot.contents(unread), strict=True), 1
        ):
            writer.add(entry, content)
            if done % FILES_PER_REPORT == 0:
                report_progress(IndexProgress(done, len(unread)))
    manifest.save(folder)


def _link_files(base: Path, folder: Path) -> None:
    """Hard-link the base index's files. This is safe, as Tantivy never changes a file in place."""
    for file in search_files(base):
        shared = folder / file.relative_to(base)
        shared.parent.mkdir(exist_ok=True)
        try:
            shared.hardlink_to(file)
        except OSError:
            shutil.copyfile(file, shared)


class _Writer:
    def __init__(self, folder: Path, manifest: IndexManifest, stack: ExitStack) -> None:
        self._folder = folder
        self._manifest = manifest
        self._text_bytes = 0
        self._files = stack.enter_context(_writer(open_files(folder)))
        self._passages = stack.enter_context(_writer(open_passages(folder)))

    def remove(self, path: str) -> None:
        for writer in (self._files, self._passages):
            writer.delete_documents_by_term("key", key_of(path))

    def add(self, entry: FileEntry, content: bytes) -> None:
        path, text = entry.path, file_text(entry.path, content)
        if isinstance(text, SkipReason):
            self._manifest.skipped[path] = (entry.blob_id, text)
            return
        # The writers hold text in memory, and later write it faster than it could be stopped.
        self._text_bytes += len(text.encode())
        require_room(self._folder, min(self._text_bytes, WRITER_HEAP_BYTES))
        kind = kind_of(path, text)
        self._manifest.files[path] = (entry.blob_id, kind, text.count("\n", 0, -1) + 1)
        names = spaced_terms(path.replace("-", "_"))
        document = _document(path, path=names, kind=kind)
        document.add_text("content", names)  # A file seldom contains its own name.
        document.add_bytes("text", text.encode())
        if is_ranked(path, kind):
            document.add_text("kind", RANKED)
            self._add_source(document, path, text)
        else:
            document.add_text("content", spaced_terms(_without_translations(path, text)))
        self._files.add_document(document)

    def _add_source(self, document: Document, path: str, text: str) -> None:
        definitions, lines = outline(path, text), text.split("\n")
        _add_definitions(document, definitions)
        for start, end in passages(definitions, len(lines)):
            terms = spaced_terms(" ".join(lines[start - 1 : end]))
            document.add_text("content", terms)
            self._passages.add_document(_document(path, content=terms))


def _without_translations(path: str, text: str) -> str:
    """Drop translated strings, which would swell the index and never lead to code."""
    return _TRANSLATION.sub("", text) if path.endswith(".po") else text


def _add_definitions(document: Document, definitions: Sequence[Definition]) -> None:
    names = [found.name for found in definitions]
    qualified = [f"{found.parent}.{found.name}" for found in definitions if found.parent]
    document.add_text("symbols", spaced_terms(" ".join(names)))
    document.add_text("defines", " ".join(names + qualified))
    document.add_bytes("outline", json.dumps(definitions).encode())


def _document(file: str, /, **fields: str) -> Document:
    document = Document()
    document.add_integer("key", key_of(file))
    for field, terms in fields.items():
        document.add_text(field, terms)
    return document


def _writer(index: Index) -> IndexWriter:
    return index.writer(heap_size=WRITER_HEAP_BYTES, num_threads=1)

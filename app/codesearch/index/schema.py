"""The two search indexes of a snapshot: whole files, and the passages of source files."""

import hashlib
from pathlib import Path

import tantivy

FILES = "files"
PASSAGES = "passages"
RANKED = "ranked"
"""A second value of `kind`, for the files that have definitions and passages."""


def key_of(path: str) -> int:
    """A numeric key for a path. A hit's number can be read without decompressing its document."""
    return int.from_bytes(hashlib.blake2b(path.encode(), digest_size=7).digest())


def open_files(folder: Path) -> tantivy.Index:
    builder = _searchable("content", "path", "symbols", "defines", "kind", option="freq")
    builder.add_bytes_field("text", stored=True)
    builder.add_bytes_field("outline", stored=True)
    return _open(builder, folder / FILES)


def open_passages(folder: Path) -> tantivy.Index:
    return _open(_searchable("content", option="position"), folder / PASSAGES)


def _searchable(*fields: str, option: str) -> tantivy.SchemaBuilder:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("key", indexed=True, fast=True)
    for field in fields:
        builder.add_text_field(field, tokenizer_name="whitespace", index_option=option)
    return builder


def _open(builder: tantivy.SchemaBuilder, folder: Path) -> tantivy.Index:
    folder.mkdir(exist_ok=True)
    index = tantivy.Index(builder.build(), str(folder))
    index.config_reader(reload_policy="manual")
    return index

"""Finds the code in a file: all of it, a component's script blocks, or a notebook's code cells."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.codesearch.file_kinds import extension
from app.notebooks import CODE_MARKER, is_notebook, language_of_notebook

COMPONENTS = ("vue", "svelte", "astro")
# The names of kernels and interpreters, where they differ from the language's extension.
EXTENSIONS = {
    "python": "py", "pypy": "py", "ruby": "rb", "node": "js", "javascript": "js", "rust": "rs",
    "typescript": "ts", "kotlin": "kt", "elixir": "ex", "c++": "cpp", "c#": "cs", "dash": "sh",
}  # fmt: skip

_SCRIPT_BLOCK = re.compile(
    r"<!--.*?(?:-->|\Z)"
    # An attribute may hold a `>`, as Vue's `generic="T extends List<U>"` does.
    r"""|<script\b(?P<attributes>(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)(?<!/)>"""
    r"(?P<code>.*?)(?:</script|\Z)"
    r"|\A---\n(?P<front_matter>.*?)\n---",
    re.DOTALL,
)
_SCRIPT_LANGUAGE = re.compile(r"""\blang=["']?(\w+)""")
_CODE_CELL = re.compile(rf"^{CODE_MARKER}\n(.*?)(?=^{CODE_MARKER}( \[markdown])?$|\Z)", re.M | re.S)
_MAGIC = re.compile(r"^([ \t]*)[%!]+[A-Za-z].*", re.MULTILINE)
_INTERPRETER = re.compile(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-z]+)")


class CodeBlock(NamedTuple):
    extension: str
    """The one that a file in its language would have."""
    code: str
    lines_above: int = 0


def code_blocks(path: str, text: str) -> Iterable[CodeBlock]:
    if is_notebook(path):
        return _code_cells(text)
    if extension(path) in COMPONENTS:
        return _script_blocks(text)
    if not extension(path) and (interpreter := _INTERPRETER.match(text)):
        return [CodeBlock(_extension_of(interpreter[1]), text)]
    return [CodeBlock(extension(path), text)]


def _extension_of(language: str) -> str:
    return EXTENSIONS.get(language, language)


def _code_cells(text: str) -> Iterator[CodeBlock]:
    """Each cell is parsed alone, so that a broken one costs only its own definitions."""
    suffix = _extension_of(language_of_notebook(text))
    for cell, lines_above in _with_lines_above(_CODE_CELL, text):
        yield CodeBlock(suffix, _MAGIC.sub(r"\1pass", cell[1]), lines_above + 1)


def _script_blocks(text: str) -> Iterator[CodeBlock]:
    for block, lines_above in _with_lines_above(_SCRIPT_BLOCK, text):
        if block["front_matter"]:
            yield CodeBlock("ts", block["front_matter"], 1)
        elif block["code"]:
            language = _SCRIPT_LANGUAGE.search(block["attributes"])
            suffix = _extension_of(language[1]) if language else "js"
            yield CodeBlock(suffix, block["code"], lines_above + block["attributes"].count("\n"))


def _with_lines_above(pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], int]]:
    lines = position = 0
    for match in pattern.finditer(text):
        lines += text.count("\n", position, match.start())
        position = match.start()
        yield match, lines

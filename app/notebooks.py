"""A Jupyter notebook as text: its cells in order, each below a `# %%` line, without outputs.

Every line number that Groundplan gives for a notebook counts lines of this text, not of the JSON.
Running a notebook again changes neither the text nor the numbers.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from app.decoding import unix_line_ends

DEFAULT_LANGUAGE = "python"
CODE_MARKER = "# %%"
HEADING = "# A notebook in {language}, shown as its cells. The file is JSON and also holds outputs."
DAMAGED = "# The file is damaged. These are the cells that could be read."

_MARK = "\ufdd0"  # Unicode reserves it for a program's own use, so no text has it.
_HEADING = re.compile(HEADING.format(language=r"(\S+)"))
_LANGUAGE_NAME = re.compile(r"[\w+#]{1,20}")
# Older notebooks break the data into lines of 76 characters.
_BASE64 = re.compile(
    r"(?<![A-Za-z0-9+/])(?:[A-Za-z0-9+/]{76}(?:\\n)?){3,}+[A-Za-z0-9+/]*={0,2}"
    r"|(?<=;base64,)[A-Za-z0-9+/]{20,}={0,2}"
)
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_CELL_FIELD = re.compile(
    rf'"cell_type"\s*:\s*"(?P<type>\w+)"'
    rf'|"source"\s*:\s*(?P<source>{_STRING}|\[(?:{_STRING}|[^"\]]++)*+)'
)


class Cell(NamedTuple):
    is_code: bool
    source: str


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def notebook_text(content: str) -> str:
    """Never fails. A file that has no trace of a cell is kept as it is, less its base64."""
    try:
        notebook = json.loads(content, strict=False)
        cells, notes = list(_cells(notebook)), []
        language = _language(notebook)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if '"cell_type"' not in content:
            return without_base64(content)
        cells, notes, language = list(_salvaged_cells(content)), [DAMAGED], DEFAULT_LANGUAGE
    parts = [HEADING.format(language=language), *notes, *map(_cell_text, cells)]
    # JSON can spell half of a surrogate pair, which UTF-8 cannot.
    return without_base64("\n".join(parts) + "\n").encode(errors="replace").decode()


def lines_in_cells(content: str, start: int, end: int) -> tuple[int, int] | None:
    """Where those lines of the JSON are in `notebook_text`. None if they hold no cell's source."""
    lines = content.split("\n")
    lines[start - 1 : end] = [
        line.replace('"', f'"{_MARK}', 1) if re.fullmatch(rf"\s*{_STRING},?\s*", line) else line
        for line in lines[start - 1 : end]
    ]
    shown = notebook_text("\n".join(lines)).split("\n")
    marked = [number for number, line in enumerate(shown, 1) if _MARK in line]
    return (marked[0], marked[-1]) if marked else None


def language_of_notebook(text: str) -> str:
    """`text` is what `notebook_text` returned."""
    heading = _HEADING.match(text)
    return heading[1] if heading else DEFAULT_LANGUAGE


def without_base64(text: str) -> str:
    """Line numbers stay as they were."""
    return _BASE64.sub("[base64 left out]", text)


def _cells(notebook: Any) -> Iterator[Cell]:
    # Format 3 keeps cells in worksheets, and calls the source of a code cell `input`.
    for sheet in notebook.get("worksheets") or [notebook]:
        for cell in sheet["cells"]:
            source = cell.get("source") or cell.get("input") or ""
            yield Cell(cell["cell_type"] == "code", "".join(source))


def _language(notebook: Any) -> str:
    match notebook.get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            if language := _LANGUAGE_NAME.match(name):
                return language[0].lower()
    return DEFAULT_LANGUAGE


def _salvaged_cells(content: str) -> Iterator[Cell]:
    """Reads past a merge's conflict markers, and up to where a file was cut off."""
    is_code = True
    for field in _CELL_FIELD.finditer(content):
        if field["type"]:
            is_code = field["type"] == "code"
        else:
            yield Cell(is_code, "".join(map(_unquote, re.findall(_STRING, field["source"]))))


def _unquote(string: str) -> str:
    with suppress(ValueError):
        return str(json.loads(string, strict=False))
    return string[1:-1].removesuffix("\\n") + "\n"


def _cell_text(cell: Cell) -> str:
    lines = unix_line_ends(cell.source).rstrip("\n").split("\n")
    if cell.is_code:
        return "\n".join([CODE_MARKER, *lines])
    return "\n".join([f"{CODE_MARKER} [markdown]", *(f"# {line}".rstrip() for line in lines)])

"""Finds the lines that match a pattern. It runs in a worker, with an engine of linear time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import re2

from app.errors import Failure
from app.redaction import redact

MOST_MATCHES = 100
MOST_IN_A_FILE = 15


@dataclass(frozen=True)
class FileMatches:
    path: str
    lines: tuple[tuple[int, str], ...]
    has_more: bool


def literal(text: str) -> str:
    return str(re2.escape(text))


def compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.never_nl = True
    try:
        return re2.compile(f"(?m){pattern}".encode(errors="replace"), options)
    except re2.error as error:
        cause = error.args[0]
        cause = cause.decode(errors="replace") if isinstance(cause, bytes) else cause
        raise Failure(
            "bad-pattern",
            f"The pattern is not valid RE2, which has no lookaround or backreference: {cause}",
        ) from None


def matching_lines(
    texts: Iterable[tuple[str, str]], pattern: str, only_file: bool
) -> tuple[list[FileMatches], bool]:
    """The matches, and whether the search stopped before the last file that has any."""
    expression, left = compiled(pattern), MOST_MATCHES
    found: list[FileMatches] = []
    for path, text in texts:
        if not expression.search(text.encode(errors="replace")):
            continue
        most = left if only_file else min(left, MOST_IN_A_FILE)
        # Matched again once secrets are gone, or patterns could spell one out letter by letter.
        lines = tuple(islice(_lines(expression, redact(text)), most + 1))
        if lines and not left:
            return found, True
        if lines:
            found.append(FileMatches(path, lines[:most], has_more=len(lines) > most))
            left -= len(lines[:most])
    return found, False


def _lines(expression: Any, text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if expression.search(line.encode(errors="replace")):
            yield number, line

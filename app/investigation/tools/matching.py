"""Finds the lines that match a pattern. It runs in a worker, on RE2, which takes linear time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import re2

from app.errors import Failure
from app.redaction import redact

MAX_MATCHES = 100
MAX_IN_A_FILE = 15


@dataclass(frozen=True)
class FileMatches:
    path: str
    lines: tuple[tuple[int, str], ...]
    has_more: bool


def escape_pattern(text: str) -> str:
    return str(re2.escape(text))


def compile_pattern(pattern: str) -> Any:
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
    expression, left = compile_pattern(pattern), MAX_MATCHES
    found: list[FileMatches] = []
    for path, text in texts:
        if not expression.search(text.encode(errors="replace")):
            continue
        limit = left if only_file else min(left, MAX_IN_A_FILE)
        # Match again after redaction, or patterns could reveal a secret letter by letter.
        lines = tuple(islice(_lines(expression, redact(text)), limit + 1))
        if lines and not left:
            return found, True
        if lines:
            found.append(FileMatches(path, lines[:limit], has_more=len(lines) > limit))
            left -= len(lines[:limit])
    return found, False


def _lines(expression: Any, text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if expression.search(line.encode(errors="replace")):
            yield number, line

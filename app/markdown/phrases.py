"""Small parts of sentences: excerpts, enumerations and counts."""

from collections.abc import Sequence

from app.markdown.defuse import code_span
from app.redaction import redact


def quoted(text: str, longest: int = 60) -> str:
    """The start of somebody's text, as a code span."""
    # Redact before shortening, because half a secret would not be recognized.
    line = " ".join("".join(c if c.isprintable() else " " for c in redact(text)).split())
    return code_span(f"{line[:longest]}…" if len(line) > longest else line)


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""Arranges safe text into Markdown blocks and phrases. Empty content gives an empty string."""

from collections.abc import Iterable, Sequence

from app.markdown.defusing import code_span, defuse_line
from app.redaction import redact

WARNING = "⚠️"


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def join_with_dots(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def with_title(title: str, body: str) -> str:
    return blocks(f"**{title}**", body) if body else ""


def titled_list(title: str, texts: Iterable[str]) -> str:
    """Unlike the other blocks here, this one defuses its texts itself."""
    return with_title(title, bullets(map(defuse_line, texts)))


def details_block(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>" if body else ""


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def code_excerpt(text: str, longest: int = 60) -> str:
    """The start of somebody's text, as a code span."""
    # Redact before shortening, because half a secret would not be recognized.
    line = " ".join("".join(c if c.isprintable() else " " for c in redact(text)).split())
    return code_span(f"{line[:longest]}…" if len(line) > longest else line)


def join_words(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def count_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

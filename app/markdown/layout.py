"""Arranges text that is already safe into Markdown. Empty content gives an empty string."""

from collections.abc import Iterable, Sequence

from app.markdown.defuse import defuse_line

WARNING = "⚠️"


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def titled(title: str, body: str) -> str:
    return blocks(f"**{title}**", body) if body else ""


def titled_list(title: str, texts: Iterable[str]) -> str:
    """Unlike the other blocks here, this one defuses its texts itself."""
    return titled(title, bullets(map(defuse_line, texts)))


def folded(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>" if body else ""


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""

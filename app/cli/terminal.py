"""Printing text, JSON and Markdown. Untrusted text must not be able to control the terminal."""

import html
import json
import re
import sys
from collections.abc import Mapping
from typing import Any

# A terminal cannot fold <details>, and rich would drop the summary's text with its tags.
_SUMMARY = re.compile(r"^(?:<details>\s*)?<summary>(.*)</summary>$", re.MULTILINE)
_WRAPPING = re.compile(r"^</?details>$|^<!-- groundplan .* -->$", re.MULTILINE)
_TAGS = re.compile(r"</?(?:b|code|sub)>")


def printable(line: str) -> str:
    """Escape control characters, and characters that the terminal's encoding lacks."""
    inert = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in line)
    return inert.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


def print_lines(*lines: str) -> None:
    print("\n".join(map(printable, lines)), flush=True)


def print_note(line: str) -> None:
    """Print to standard error, so that standard output holds only the result."""
    print(printable(line), file=sys.stderr, flush=True)


def one_line(text: str) -> str:
    return " ".join(text.split())


def print_json(data: Mapping[str, Any]) -> None:
    print(json.dumps(data, indent=2))


def print_markdown(markdown: str) -> None:
    """Format the Markdown for a terminal, or print it unchanged to a file or a pipe."""
    if not sys.stdout.isatty():
        print(markdown, flush=True)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    unfolded = _SUMMARY.sub(lambda line: f"**{html.unescape(_TAGS.sub('', line[1]))}**", markdown)
    Console().print(Markdown(_WRAPPING.sub("", unfolded)))

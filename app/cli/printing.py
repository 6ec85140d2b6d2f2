"""Markdown on standard output: formatted for a terminal, and exact for a file or a pipe."""

import html
import re
import sys

from rich.console import Console
from rich.markdown import Markdown

# A terminal cannot fold, and rich would drop these lines along with their text.
_SUMMARY = re.compile(r"^(?:<details>\s*)?<summary>(.*)</summary>$", re.MULTILINE)
_WRAPPING = re.compile(r"^</?details>$|^<!-- groundplan .* -->$", re.MULTILINE)
_TAGS = re.compile(r"</?(?:b|code|sub)>")


def print_markdown(markdown: str) -> None:
    if not sys.stdout.isatty():
        print(markdown, flush=True)
        return
    unfolded = _SUMMARY.sub(lambda line: f"**{html.unescape(_TAGS.sub('', line[1]))}**", markdown)
    Console().print(Markdown(_WRAPPING.sub("", unfolded)))

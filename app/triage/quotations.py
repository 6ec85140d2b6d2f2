"""Finds a quotation in the text that it claims to come from."""

import re
import unicodedata

# Scripts that are written without spaces may be quoted from any character on.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_OPENERS = "`'\"([*_"
_CLOSERS = "`'\")]*_.!?"


def spelling_free(text: str) -> str:
    """The words alone, between spaces: case, punctuation, wrapping and Markdown do not count."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFC', text))).casefold()} "


def located(quotation: str, text: str) -> str | None:
    """The passage as `text` has it, so that a misquoted sign never reaches a reader."""
    text, wanted = unicodedata.normalize("NFC", text), spelling_free(quotation)
    before, found, _ = spelling_free(text).partition(wanted)
    if not (found and wanted.strip()):
        return None
    words = list(_WORD.finditer(text))[len(before.split()) :][: len(wanted.split())]
    start = len(text[: words[0].start()].rstrip(_OPENERS))
    end = len(text) - len(text[words[-1].end() :].lstrip(_CLOSERS))
    return text[start:end]

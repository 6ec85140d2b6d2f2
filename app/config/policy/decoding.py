"""A policy's files, in whichever encoding an editor saved them."""

import codecs
import re

LARGEST_FILE = 64 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Raises `UnicodeDecodeError` where it is no text."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        if b"\0" in data or data.startswith(codecs.BOM_UTF8):
            raise
        text = data.decode("cp1252")
    return re.sub(r"\r+\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte of a first ASCII character.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(data[:2].find(0), "utf-8")

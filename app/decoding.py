"""Turns the bytes of a file, as people really save it, into text with `\\n` line ends."""

import codecs
import re

from charset_normalizer import from_bytes

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_LEGACY = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "euc_jp", "gb18030"]
_LEGACY += ["big5", "cp949"]
_SAMPLE = 4096
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DECLARATION = re.compile(rb"(?:coding[:=][ \t]*|charset=)[\"']?([\w.-]{1,30})")
_FOREIGN_RUN = re.compile(rb"[\x80-\xff]{3,}")
_ASCII = bytes(range(128))


def decode(data: bytes) -> str:
    """Never fails: a byte that no likely encoding explains becomes U+FFFD."""
    return unix_line_ends(_characters(data).lstrip("\ufeff"))


def unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def wide_encoding(data: bytes) -> str | None:
    """The UTF-16 or UTF-32 of a file with no byte order mark, which else looks binary."""
    sample = data[:_SAMPLE]
    if b"\0" not in sample:
        return None
    readings = {name: text for name in _WIDE if (text := _plain_start(sample, name))}
    # The wrong byte order turns spaces and line ends into ideographs.
    best = max(readings, key=lambda name: _ascii_share(readings[name]), default=None)
    return best if best and _ascii_share(readings[best]) >= 0.02 else None


def _characters(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding := marked or wide_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _damaged_utf8(data) or _as_declared(data) or data.decode(_guess(data), "replace")


def _plain_start(sample: bytes, encoding: str) -> str | None:
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(sample)
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text


def _ascii_share(text: str) -> float:
    return sum(character.isascii() for character in text) / len(text)


def _damaged_utf8(data: bytes) -> str | None:
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return text if sound >= 2 * damaged else None


def _as_declared(data: bytes) -> str | None:
    declared = _DECLARATION.search(data[:200])
    try:
        text = data.decode(declared[1].decode()) if declared else ""
        text.encode()  # Some of Python's codecs make lone surrogates.
    except (LookupError, ValueError):
        return None
    return text if text.count("\n") == data.count(b"\n") else None


def _guess(data: bytes) -> str:
    """Scattered accents mean a Latin code page, where detectors are least reliable."""
    in_runs = sum(len(run) for run in _FOREIGN_RUN.findall(data))
    if 2 * in_runs < len(data.translate(None, _ASCII)):
        return "cp1252"
    foreign = b"\n".join(line for line in data.splitlines() if not line.isascii())
    best = from_bytes(foreign, cp_isolation=_LEGACY, preemptive_behaviour=False).best()
    return best.encoding if best else "cp1252"

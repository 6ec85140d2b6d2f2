"""From a file's bytes to its text, or to the reason that it has none."""

import codecs

from app.investigation.findings import Skip
from app.text.decoding import decode, wide_encoding

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
SAMPLE_BYTES = 8000  # As much as git looks at.
CONTROL_BYTES = bytes([*range(0x01, 0x09), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


def text_of(content: bytes) -> str | Skip:
    if content.startswith(LFS_POINTER):
        return Skip.LFS_POINTER
    return Skip.BINARY if _is_binary(content[:SAMPLE_BYTES]) else decode(content)


def _is_binary(sample: bytes) -> bool:
    if sample.startswith(WIDE_MARKS):
        return False
    if b"\0" in sample:
        return wide_encoding(sample) is None
    controls = len(sample) - len(sample.translate(None, CONTROL_BYTES))
    return controls > max(2, len(sample) // 20)

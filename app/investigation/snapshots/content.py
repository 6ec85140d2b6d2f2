"""From a file's bytes to its text, or to the reason that it has none."""

import codecs
import re

from app.investigation.findings import Skip
from app.text.decoding import decode, wide_encoding

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
SAMPLE_BYTES = 8000  # As much as git looks at.
CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def text_of(content: bytes) -> str | Skip:
    if content.startswith(LFS_POINTER):
        return Skip.LFS_POINTER
    return Skip.BINARY if _is_binary(content[:SAMPLE_BYTES]) else decode(content)


def _is_binary(sample: bytes) -> bool:
    if sample.startswith(WIDE_MARKS):
        return False
    if b"\0" in sample:
        return wide_encoding(sample) is None
    return len(CONTROL_BYTES.findall(sample)) > max(2, len(sample) // 20)

"""Turns the bytes of a file, in any common encoding, into text with `\\n` line ends."""


def decode(data: bytes) -> str:
    """Never fails: bytes that are not valid in the detected encoding become U+FFFD."""
    return unix_line_ends(data.decode(_detect_encoding(data), "replace").lstrip("\ufeff"))


def unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_wide_text(data: bytes) -> bool:
    """Whether the data is UTF-16 or UTF-32, whose zero bytes would make it look binary."""
    encoding = _detect_encoding(data)
    # A table of small numbers also looks like UTF-16, but no text has the character zero.
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    return is_wide and "\0" not in data.decode(encoding, "replace")


def _detect_encoding(data: bytes) -> str:
    import chardet  # Imported here, since many subcommands decode nothing.

    detected = chardet.detect(
        data,
        # With DOS and Mac code pages as candidates, short Windows-1252 files are misread.
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        # These two would turn plain ASCII into text that nobody sees on GitHub.
        exclude_encodings=("utf-7", "hz"),
        # A file's first non-ASCII character may be its last.
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    return detected["encoding"] or "utf-8"  # chardet names no encoding for binary data.

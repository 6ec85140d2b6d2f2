"""Removes invisible characters, which can carry text that no reader sees."""

import re

ZERO_WIDTH_SPACE = "\u200b"
"""A zero-width space, to break up a mention. Unlike a backslash, it also stops other bots."""

_INVISIBLE = (
    r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    r"\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    r"\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_RUN = re.compile(f"[{_INVISIBLE}]+")
_PAYLOAD = re.compile(rf"[{_INVISIBLE}]{{4,}}|[\U000e0000-\U000e0fff\ud800-\udfff]")
# Emoji, Persian and Indic scripts need these characters.
_JOINERS = ("\u200c", "\u200d", "\ufe0e", "\ufe0f", "\ufe0f\u200d")


def without_invisible(prose: str) -> str:
    return _RUN.sub(lambda run: run[0] if _is_spelling(run) else "", prose)


def without_payload(code: str) -> str:
    """Removes only what could encode a message. One stray character may be the reported bug."""
    return _PAYLOAD.sub("", code)


def _is_spelling(run: re.Match[str]) -> bool:
    before = run.string[run.start() - 1 : run.start()]
    return run[0] in _JOINERS and not before.isascii()

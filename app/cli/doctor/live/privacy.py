"""Keeps secrets, source, and the text of issues and plans out of a service's words.

A service may quote any part of a request, cut short or escaped. So its words are compared, one by
one, with everything private that the run has seen.
"""

import html
import re
from collections.abc import Collection, Mapping
from itertools import groupby
from urllib.parse import unquote

from app.cli.doctor.live.common_words import COMMON_WORDS
from app.cli.logs import mask_secrets

WITHHELD = "[withheld]"
QUOTATION_WORDS = 4
"""So many words in a row are a quotation, however common each of them is."""

_SERVICE_WORDS = re.compile(
    r"""(?:The\ service\ said|The\ connection\ failed\ with|GitHub\ answered\ \d+
        |unknown\ reason|category):\ (?P<fence>`++)?
    (?P<said>.*?)  # A code span, or else the rest of the message.
    (?=(?<!`)(?P=fence)(?!`)|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[^\W_]+")
_OPENING_QUOTE = re.compile(r"""["{`“‘«]|(?<!\w)'""")
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt])")
_REQUEST_ID = re.compile(r"\breq_\w{10,40}")
_SECRET_SETTING = re.compile("KEY|TOKEN$|SECRET|PASSWORD|HEADERS|_PROXY", re.IGNORECASE)
_LONGEST_COUNT = 7
_LONGEST_WORD = 19
_SHORTEST_FRAGMENT = 4


class PrivateText:
    def __init__(self) -> None:
        self.has_unread_text = False
        """Whether a service holds text that this run has not seen, such as half of a reply."""
        self._secrets: list[str] = []
        self._texts: set[str] = set()

    def add(self, *texts: str) -> None:
        self._texts.update(texts)

    def add_json(self, value: object) -> None:
        if isinstance(value, str):
            self.add(value)
        elif isinstance(value, dict | list | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                self.add_json(item)

    def add_secrets(self, secrets: Collection[str]) -> None:
        self._secrets += secrets
        self.add(*secrets)

    def add_environment(self, environment: Mapping[str, str]) -> None:
        """The SDKs read credentials that are not among our settings."""
        self.add(*(value for name, value in environment.items() if _SECRET_SETTING.search(name)))

    def withhold(self, message: str, *, may_quote_unread_text: bool = False) -> str:
        """Our own words lose only secrets."""
        is_doubtful = may_quote_unread_text or self.has_unread_text

        def rewrite(found: re.Match[str]) -> str:
            lead = found.string[found.start() : found.start("said")]
            return lead + self._without_quotations(_unescaped(found["said"]), is_doubtful)

        return _SERVICE_WORDS.sub(rewrite, mask_secrets(message, self._secrets))

    def _without_quotations(self, said: str, is_doubtful: bool) -> str:
        known = f" {' '.join(_plain(text) for text in self._texts)} "
        found = list(_WORD.finditer(said))
        words = [each[0].lower() for each in found]
        # What the service puts in quotes may be text that the run has not seen.
        quote = _OPENING_QUOTE.search(said)
        doubtful_from = 0 if is_doubtful else quote.start() if quote else len(said)
        request_ids = {each.end() for each in _REQUEST_ID.finditer(said)}
        hidden = [
            each.end() not in request_ids
            and _may_be_private(word, known, is_doubtful=each.start() >= doubtful_from)
            for each, word in zip(found, words, strict=True)
        ]
        for first in range(len(words) - QUOTATION_WORDS + 1):
            last = first + QUOTATION_WORDS
            if f" {' '.join(words[first:last])} " in known:
                hidden[first:last] = [True] * QUOTATION_WORDS
        pieces, position = [], 0
        for is_hidden, group in groupby(zip(found, hidden, strict=True), lambda pair: pair[1]):
            if is_hidden:
                run = [each for each, _ in group]
                pieces += [said[position : run[0].start()], WITHHELD]
                position = run[-1].end()
        return "".join(pieces) + said[position:]


def _may_be_private(word: str, known: str, *, is_doubtful: bool) -> bool:
    if word in COMMON_WORDS or (word.isdecimal() and len(word) <= _LONGEST_COUNT):
        return False
    if is_doubtful or len(word) > _LONGEST_WORD:  # A long one may be a key, or encoded text.
        return True
    may_be_fragment = len(word) >= _SHORTEST_FRAGMENT or not word.isascii()
    return (word if may_be_fragment else f" {word} ") in known


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(_unescaped(text).lower()))


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1] or escape[2]
        return chr(int(code, 16)) if code else " "

    return _ESCAPE.sub(character, html.unescape(unquote(text)))

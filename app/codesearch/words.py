"""Turns code and prose into the same search terms.

`parseHTTPHeaders` and `parse_http_headers` both become `pars http header parsehttphead`: the
stemmed parts, which match prose, and the whole name, which matches only itself.
"""

import re
import string

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

STOP_WORDS = frozenset(
    """a about an and are as at be been but by can could did do does for from had has have how i if
    in into is it its me my of on or our should so such than that the their them then there these
    they this to us was we were what when which while who why will with would you your""".split()  # noqa: SIM905
)
MAX_WORD_BYTES = 80
MAX_CACHED_WORDS = 500_000

_WORD_BYTES = (string.ascii_letters + string.digits + "_").encode() + bytes(range(128, 256))
_SEPARATORS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))
_PART = re.compile(r"\d[dD](?![a-z])|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+")
# Scripts that are written without spaces are searched one character at a time.
_UNICODE_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_STEMMER = TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stemmer("english")).build()


class _Stems(dict[str, str]):
    def __missing__(self, part: str) -> str:
        is_noise = len(part) < 2 or part in STOP_WORDS
        stem = self[part] = "" if is_noise else _STEMMER.analyze(part)[0]
        return stem


class _Terms(dict[bytes, str]):
    """A cache of each word's terms. Most words repeat, so most cost only one lookup."""

    def __missing__(self, word: bytes) -> str:
        if len(self) > MAX_CACHED_WORDS:
            self.clear()
            _stems.clear()
        terms = self[word] = _ascii_terms(word.decode()) if word.isascii() else _mixed_terms(word)
        return terms


_stems = _Stems()
_terms = _Terms()


def spaced_terms(text: str) -> str:
    words = text.encode(errors="replace").translate(_SEPARATORS).split()
    return " ".join(map(_terms.__getitem__, words))


def terms(text: str) -> list[str]:
    return spaced_terms(text).split()


def fold_name(name: str) -> str:
    """One spelling for `FooBar`, `foo_bar` and `foo-bar`."""
    return name.replace("_", "").replace("-", "").lower()


def _ascii_terms(word: str) -> str:
    if len(word) > MAX_WORD_BYTES:
        return ""
    if word.islower() and word.isalpha():
        return _stems[word]
    parts = _PART.findall(word)
    stems = [_stems[part.lower()] for part in parts]
    return " ".join([*stems, _stems[fold_name(word)]] if len(parts) > 1 else stems)


def _mixed_terms(word: bytes) -> str:
    pieces = _UNICODE_WORD.findall(word.decode())
    return " ".join(_ascii_terms(piece) if piece.isascii() else piece.lower() for piece in pieces)

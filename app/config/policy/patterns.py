"""What an entry of `hidden_paths` means, as gitignore patterns.

People also write lists, shell globs and Windows paths there. An entry hides what it matches as
written, and what it matches in each of those notations, so a wrong guess can only hide more.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice

import re2
from pathspec import GitIgnoreSpec

MAX_PATTERNS = 2000
MAX_CHARACTERS = 100_000
"""Both are for the whole list, with its braces written out."""

_REGULAR_EXPRESSION = re.compile(r"^\^|\\\..*\$$|\.[*+]\\\.|/\.\+|\(\?|\(\.[*+]\)")
_OUTSIDE = re.compile(r"~[/\\].|[A-Za-z]:[/\\]|\w+://")
# In a repository of templates, a folder may really have such a name.
_VARIABLE_FOLDER = re.compile(r"^(?:\$\{[^/]*\}|%\w+%)(?=/.*\w)")
_BRACES = re.compile(r"\{([^{},]*,[^{}]*)\}")
_EXTENDED_GLOB = re.compile(r"[@+]?\(([^()|]*\|[^()]*)\)")
# A name may hold spaces, so a space divides only where one pattern plainly ends or another starts.
_SEPARATOR = re.compile(
    r"[,;|、\n\t]| - |(?<=/) |(?<=[/*]\*) |(?<=\.\*) | (?=\.?/|\*[.*]|\.\w)|(?<=[\"'”’»`]) "
)
_DECORATION = re.compile(r"^(?:[-–—•·]\s*|[*+]\s+|\d+[.)]\s+)?[\"'“”„‘’«»`]*|[\"'“”‘’«»`]+$")


class UnusablePattern(ValueError):
    def __init__(self, fault: str, fix: str, entry: str | None = None) -> None:
        """`entry` is None if the fault is in the list as a whole."""
        super().__init__(fault)
        self.fault = fault
        self.fix = fix
        self.entry = entry


def _patterns_of(entry: str) -> list[str]:
    """Raises `UnusablePattern` if the entry cannot hide what it was meant to."""
    written = entry.replace("\n", " ")
    if entry.startswith("!"):  # An exception uncovers files, so nothing is guessed.
        meant = _expand_braces(written)
    else:
        pieces = [piece for text in _expand_braces(_plain(entry)) for piece in _split(text)]
        for piece in pieces:
            _require_path(piece, entry)
        meant = [pattern for piece in pieces for pattern in _notations(piece)]
    if patterns := list(filter(_can_match, dict.fromkeys([written, *meant]))):
        return patterns
    raise UnusablePattern(
        "can match no path, so it would hide nothing",
        "Write it as in `.gitignore`, with a backslash before a literal `#` or `[`.",
        entry,
    )


class PathMatcher:
    """Matches as git does, and also with letter case and the encoding of accents ignored."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._exact = GitIgnoreSpec.from_lines(patterns, backend="re2")
        # The case of a range such as `[A-Z]` is deliberate.
        folded = (re.sub(r"(\[[^]]*\])|[^[]+", lambda m: m[1] or _fold(m[0]), p) for p in patterns)
        self._folded = GitIgnoreSpec.from_lines(folded, backend="re2")

    def matches(self, path: str) -> bool:
        # The library's wildcards stop at a line feed, and it cannot encode a lone surrogate.
        path = path.replace("\n", " ").encode(errors="replace").decode()
        return self._exact.match_file(path) or self._folded.match_file(_fold(path))


@lru_cache(maxsize=64)
def matcher_for(entries: tuple[str, ...]) -> PathMatcher:
    _require_small(entries)
    every = (pattern for entry in entries for pattern in _patterns_of(entry))
    if len(patterns := list(islice(every, MAX_PATTERNS + 1))) > MAX_PATTERNS:
        raise _too_many()
    try:
        return PathMatcher(patterns)
    except re2.error:
        fix = "Use fewer patterns and plainer wildcards."
        raise UnusablePattern("is too complex to match", fix) from None


def _require_small(entries: Sequence[str]) -> None:
    written_out = (text for entry in entries for text in _expand_braces(_plain(entry)))
    for count, characters in enumerate(accumulate(map(len, written_out)), 1):
        if count > MAX_PATTERNS or characters > MAX_CHARACTERS:
            raise _too_many()


def _fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()


def _plain(entry: str) -> str:
    """Drop full-width forms, invisible characters and comments, and spell `(a|b)` as `{a,b}`."""
    text = unicodedata.normalize("NFKC", entry)
    text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    text = re.sub(r"\s#\s.*", "", text)
    return _EXTENDED_GLOB.sub(lambda found: f"{{{found[1].replace('|', ',')}}}", text)


def _expand_braces(text: str) -> list[str]:
    expanded, pending = [], [text]
    while pending:
        if found := _BRACES.search(text := pending.pop()):
            before, after = text[: found.start()], text[found.end() :]
            pending += [before + choice.strip() + after for choice in found[1].split(",")[::-1]]
        else:
            expanded.append(text)
        if len(expanded) > MAX_PATTERNS:
            raise _too_many()
    return expanded


def _split(text: str) -> Iterator[str]:
    for part in _SEPARATOR.split(text):
        piece = _DECORATION.sub("", part.strip())
        words = piece.split()
        # `docs/My Notes/` is one path. `src/keys src/exports` and `keys.json exports/` are two.
        is_list = all("/" in word[1:-1] for word in words) or re.match(r"\S*\.[a-z]\w* ", piece)
        for each in (piece, *words) if is_list else (piece,):
            # A stray `*` in a list is a bullet, and would hide everything.
            if each.strip("*") or each == text:
                yield each


def _require_path(piece: str, entry: str) -> None:
    if _OUTSIDE.match(piece):
        fix = "Give the path from the repository's root, as in `internal/`."
        raise UnusablePattern(
            "is not a path in the repository, so it would hide nothing", fix, entry
        )
    if _REGULAR_EXPRESSION.search(piece):
        fix = 'Write it as in `.gitignore`, as in `internal/` or `"*.sql"`.'
        raise UnusablePattern("is a regular expression, so it would hide nothing", fix, entry)


def _notations(piece: str) -> Iterator[str]:
    yield piece
    path = re.sub(r"\\(?![ #!\[\]])", "/", piece)  # Windows
    path = re.sub(r"(?:^\./|/)(?:\.?/)*(?:\.$|\.{3}$)?", "/", path)  # `./a//b/.`, Go's `a/...`
    yield path
    yield re.sub(r"(?<![^/])\*\*(?=[^/*])", "**/*", path)  # `docs/**.sql`, as in a workflow
    yield _VARIABLE_FOLDER.sub("", path)
    yield re.sub(r"(?<=\w)\$$", "", path)  # The anchor of a regular expression
    if re.fullmatch(r"\.\w+", path):  # An extension
        yield f"*{path}"
    if _can_match(path):  # A route's folder, such as `[id]`
        yield re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", path)


def _can_match(pattern: str) -> bool:
    try:
        parsed = GitIgnoreSpec.from_lines([pattern], backend="simple").patterns
    except (ValueError, re.error):
        return False
    return ".." not in pattern.split("/") and any(one.include is not None for one in parsed)


def _too_many() -> UnusablePattern:
    fault = f"stands for more than {MAX_PATTERNS:,} patterns or {MAX_CHARACTERS:,} characters"
    return UnusablePattern(fault, "Hide whole folders, or use fewer braces.")

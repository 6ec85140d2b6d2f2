"""Finds links to files, and places such as `src/cart.py:120`, in visible text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from app.investigation.issue_access import REPOSITORY_NAME
from app.investigation.links import without_link_texts
from app.investigation.references import normalize_host

MAX_REF_SEGMENTS = 5

Lines = tuple[int, int]

_LINK = re.compile(
    rf"""https?://(?P<host>[\w.:-]{{1,260}})/(?P<repository>{REPOSITORY_NAME})/(?:blob|blame)/
      (?P<rest>(?:[^\s<>"`|?#()]|\([^\s<>"`|?#()]{{0,100}}\)){{1,1000}}+)
      (?:\?[^\s<>"`|#()]{{0,300}}+)?
      (?:\#L(?P<start>\d{{1,9}})(?:C\d+)?(?:-L?(?P<end>\d{{1,9}}))?)?""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
_COMMIT_ID = re.compile(r"[0-9a-f]{7,64}", re.IGNORECASE)
# What git forbids in a name. Some of it would be read as an option or as revision syntax.
_NOT_IN_REF = re.compile(r"^-|[ ~^:?*\[\\]|\.\.|@\{")

_URL = re.compile(r"https?://\S+")
_FENCED = re.compile(r"^[ >]*+(```|~~~).*?(?:^[ >]*+\1|\Z)", re.DOTALL | re.MULTILINE)
# An indented line that is no item of a list, or a frame of the JVM, JavaScript or Ruby.
_FRAME = re.compile(r"^(?:(?: {4}|\t)[ \t]*+(?![-*+] |\d+\. )| *+at |.*:\d+:in ).*", re.MULTILINE)
_PATH = r"(?<![\w@+./\\-])(?P<path>[\w@+./\\-]{0,300}\w)"
_RANGE = r"(?P<start>\d{1,9})(?:(?: ?[-–] ?| to | through )L?(?P<end>\d{1,9}))?(?!\w|\.\d)"
_PLACES = (
    re.compile(rf"{_PATH}(?::L?|\#L|`?,? \(?(?:(?:at|on|around) )?[Ll]ines? ){_RANGE}"),
    re.compile(rf"\b[Ll]ines? {_RANGE} (?:of|in) (?:the )?(?:file )?[`*]{{0,2}}{_PATH}"),
)


@dataclass(frozen=True)
class FileLink:
    host: str
    repository: str
    segments: tuple[str, ...]
    """Those of the commit, branch or tag, and then those of the path."""
    lines: Lines | None

    def readings(self, default_branch: str) -> list[tuple[str, str]]:
        """Each ref and path that it may mean, since a branch's name may have slashes."""
        splits = [
            ("/".join(self.segments[:count]), "/".join(self.segments[count:]))
            for count in range(1, min(len(self.segments), MAX_REF_SEGMENTS + 1))
        ]
        valid = [(ref, path) for ref, path in splits if not _NOT_IN_REF.search(ref)]
        sure = [(ref, path) for ref, path in valid if ref == default_branch or is_commit_id(ref)]
        return sure[:1] or valid


@dataclass(frozen=True)
class LineMention:
    path: str
    """As it was written, which may be only the end of the file's path."""
    lines: Lines


def is_commit_id(ref: str) -> bool:
    return bool(_COMMIT_ID.fullmatch(ref))


def find_pointers(text: str) -> list[FileLink | LineMention]:
    text = without_link_texts(text)
    return [*_links(text), *_mentions(text)]


def _links(text: str) -> Iterator[FileLink]:
    for found in _LINK.finditer(text):
        segments = tuple(unquote(found["rest"].rstrip(".,;:!*']")).split("/"))
        if all(each.isprintable() and each not in ("", ".", "..") for each in segments):
            lines = _lines(found) if found["start"] else None
            yield FileLink(normalize_host(found["host"]), found["repository"], segments, lines)


def _mentions(text: str) -> Iterator[LineMention]:
    """Logs and stack traces are left to the ranking: nobody chose the lines that they name."""
    sentences = _FRAME.sub("", _URL.sub(" ", _FENCED.sub("", text)))
    for pattern in _PLACES:
        for found in pattern.finditer(sentences):
            yield LineMention(found["path"].replace("\\", "/").removeprefix("./"), _lines(found))


def _lines(found: re.Match[str]) -> Lines:
    start, end = sorted(
        max(int(each), 1) for each in (found["start"], found["end"] or found["start"])
    )
    return start, end

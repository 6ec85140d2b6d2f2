"""Tells what a code span names by its shape alone."""

import re
from collections.abc import Iterator

from app.codesearch.file_types import type_of
from app.names.library import KEYWORDS
from app.names.mentions import Name, NameKind, is_compound

MAX_NAME_LENGTH = 300

_WORD = r"(?:[^\W\d]|\$)[\w$]*+"
IDENTIFIER = rf"[#@]?{_WORD}(?:(?:\.#?|::|#|->|\\){_WORD})*+"
_REFERENCE = re.compile(
    rf"(?:new |await |[&*.!]|::)?(?P<key>{IDENTIFIER})[?!]?(?:<[^()]*>)?"
    r"(?:(?P<call>\(.*\));?|\[.*\]|:|(?: ?= ?|: )[^\s(]+)?"
)
_GO_METHOD = re.compile(r"(?<!\w)\(\*?(\w+)\)(?=\.)")
_CALL = re.compile(rf"(?<![\w.$>:#)\]])({IDENTIFIER})\(")
_STRING = re.compile(r"\"[^\"]*\"|'[^']*'")
_HYPHENATED = re.compile(r"[A-Za-z][\w.]*+(?:-[\w.]++)+")
_PATH = re.compile(
    r"(?P<key>[\w.@~*+\[\]()/\\$-]++)"
    r"(?:(?::{1,2}|#)(?P<detail>L?\d+(?:(?: ?[-–:,] ?)L?\d+)*|[^\W\d][\w:.-]*+)(?:\[.*\]|\(\))?)?"
)
_MEMBER_LIKE_A_FILE = re.compile(r"[\w.]+\.(?!Dockerfile|Rmd)[A-Z][a-z]+|process\.env")
_OPTION = re.compile(r"(--[A-Za-z][\w-]*+)(?:=.*)?")
_HASH = re.compile(r"(?=.*\d)[0-9a-f]{7,}|v\d[\w.-]*")


def read_name(text: str) -> Name | None:
    """The name that all of `text` is, if it is one."""
    if len(text) > MAX_NAME_LENGTH or text in KEYWORDS or _HASH.fullmatch(text):
        return None
    if option := _OPTION.fullmatch(text):
        return Name(text, NameKind.OPTION, option[1])
    if (path := _PATH.fullmatch(text)) and _is_path(path["key"]):
        return Name(text, NameKind.PATH, path["key"], path["detail"] or "")
    if path and re.match(r"\d", path["detail"] or "") and path["key"].endswith("file"):
        return Name(text, NameKind.PATH, path["key"], path["detail"])
    if reference := _REFERENCE.fullmatch(_GO_METHOD.sub(r"\1", text)):
        key, is_called = reference["key"].lstrip("#@$"), bool(reference["call"])
        if len(key) > 1 and key not in KEYWORDS:
            return Name(text, NameKind.IDENTIFIER, key, is_code=is_called)
    return Name(text, NameKind.IDENTIFIER, text) if _HYPHENATED.fullmatch(text) else None


def called_names(expression: str) -> Iterator[Name]:
    """In a piece of code the rest may be made up on the spot, as variables are."""
    for called in _CALL.findall(_STRING.sub("", expression)):
        if is_compound(called):
            yield Name(called, NameKind.IDENTIFIER, called.lstrip("#@$"))


def _is_path(text: str) -> bool:
    if not re.search(r"[^\W\d_]", text) or text.endswith(")") or text.startswith("-"):
        return False
    has_file_type = "." in text.lstrip("*")[1:] and type_of(text) is not None
    return "/" in text or (has_file_type and not _MEMBER_LIKE_A_FILE.fullmatch(text))

"""Finds the names in Markdown: in code spans, in shell blocks, and bare among words."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from app.markdown import LeafBlock, span_content, split_code_spans
from app.names.library import TOOLS
from app.names.mentions import NAME_MARK, Mention, Name, NameKind
from app.names.phrases import CODE_NOUN
from app.names.shell import command_names, folder_after, is_command
from app.names.spans import MAX_NAME_LENGTH, called_names, read_name

CONTEXT_CHARACTERS = 200
MAX_COMMAND_LENGTH = 1000
SHELLS = frozenset({"sh", "bash", "zsh", "fish", "shell", "console", "shell-session", "terminal"})

_TOKEN = re.compile(r"<!--[^>]*+>|</?\w[^<>]*+>|(?:[^\s()\[\],;|\"“”—<>]|\(\))++")
_BARE = re.compile(
    r"--[a-z][a-z-]+"
    r"|[\w.@/-]*\w\.[a-z]{1,5}(?:(?::|#L)\d+(?:[-–]L?\d+)?|::[\w:]+)?"
    r"|[\w.:#]+\(\)|\w+(?:::\w+)+"
    r"|(?:\w+\.)*(?:_*[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z]{2,}\d*)+)"
)
_CAPITALIZED = re.compile(r"[A-Z][A-Za-z\d]+")
_CODE_AFTER = re.compile(rf" (?:{CODE_NOUN}\b|(?:\w+ )?in `?[\w./-]+\.[a-z]{{1,4}}\b)")
_PATH_TO_CHANGE = re.compile(
    r"(?<![\w./-])([\w./-]++)[ \t]++(?:[#(\[]|//|←|<-) ?(?i:modif|exist|update|edit)"
)
_PRODUCT = re.compile(r"[A-Z]\w*\.js|(?:node|vue|next|three|d3)\.js|\w+\.(?:com|org|net|io|dev)")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?;](?=\s|$)")
_LINES = r"(?i:lines? |L)(\d{1,9}(?: ?(?:[-–]|to) ?L?\d{1,9})?)\b"
_LINES_AFTER = re.compile(rf",? \(?(?:(?:at|on|around) )?{_LINES}")
_LINES_BEFORE = re.compile(rf"\b{_LINES} (?:of|in) $")
_CITED_CODE = re.compile(r"(\d{1,9}):(\d{1,9}):(\S+)")
_ADDRESS = re.compile(r" <[^<>\s@]++@")
_PROMPT = re.compile(r"\s*[$%] ")


class _Piece(NamedTuple):
    text: str
    names: Sequence[Name] | None = None
    """None for plain words."""
    is_bare: bool = False


def mentions_in(block: LeafBlock) -> Iterator[Mention]:
    if block.language is None:
        return _in_prose(block)
    if cited := _CITED_CODE.fullmatch(block.language):  # Cursor's form, ```12:20:src/a.py
        name = Name(cited[0], NameKind.PATH, cited[3], f"{cited[1]}-{cited[2]}")
        return iter([Mention(name, block.line - 1, block)])
    is_shell = block.language.lower() in SHELLS or not block.language
    commands = _in_commands(block) if is_shell else ()
    return chain(commands, _in_tree(block) if "──" in block.text else ())


def _in_tree(block: LeafBlock) -> Iterator[Mention]:
    """A drawn tree mixes what is with what will be, so only `a.py  # MODIFY` is a claim."""
    for offset, line in enumerate(block.text.split("\n")):
        for name in filter(None, map(read_name, _PATH_TO_CHANGE.findall(line))):
            if name.kind is NameKind.PATH:
                yield Mention(name, block.line + offset, block)


def _in_commands(block: LeafBlock) -> Iterator[Mention]:
    lines = block.text.split("\n")
    has_output = any(map(_PROMPT.match, lines))
    folder = ""
    for offset, line in enumerate(lines):
        is_continued = offset and lines[offset - 1].endswith("\\")
        if is_continued or len(line) > MAX_COMMAND_LENGTH:
            continue
        is_run = block.language or line.strip().partition(" ")[0] in TOOLS
        if _PROMPT.match(line) if has_output else is_run:
            names = command_names(line, folder)
            yield from (Mention(name, block.line + offset, block) for name in names)
            folder = folder_after(line, folder)


def _in_prose(block: LeafBlock) -> Iterator[Mention]:
    pieces = list(_pieces(block.text))
    shown = [piece.text if piece.names is None else NAME_MARK for piece in pieces]
    spans = iter([piece.names for piece in pieces if piece.names is not None][1:])
    words, at, line = "".join(shown), 0, block.line
    for piece, text in zip(pieces, shown, strict=True):
        following = None if piece.names is None else next(iter(next(spans, ())), None)
        if piece.names:
            before = _plain(_SENTENCE_END.split(words[max(at - CONTEXT_CHARACTERS, 0) : at])[-1])
            after = _plain(_SENTENCE_END.split(words[at + 1 : at + CONTEXT_CHARACTERS])[0])
            for name in piece.names:
                with_lines = _with_lines(name, before, after)
                yield Mention(with_lines, line, block, before, after, following, piece.is_bare)
        at, line = at + len(text), line + piece.text.count("\n")


def _with_lines(name: Name, before: str, after: str) -> Name:
    """Takes in the lines of "`a.py` (lines 3-9)" and of "line 3 of `a.py`"."""
    if name.kind is not NameKind.PATH or name.detail:
        return name
    lines = _LINES_AFTER.match(after) or _LINES_BEFORE.search(before)
    return name._replace(detail=lines[1].replace("to", "-")) if lines else name


def _plain(words: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"[*_]", "", words))


def _pieces(paragraph: str) -> Iterator[_Piece]:
    for text, is_code in split_code_spans(paragraph):
        if is_code:
            yield _Piece(text, _in_span(span_content(text).strip()))
            continue
        done = 0
        for token in _TOKEN.finditer(text):
            if (name := _bare_name(token[0])) and not _ADDRESS.match(text, token.end()):
                start = token.start() + token[0].index(name.written)
                # `GitHub` is spelt like a class, so such a word must be spoken of as code.
                if _CAPITALIZED.fullmatch(name.written) and not _CODE_AFTER.match(
                    text, token.end()
                ):
                    continue
                yield from (_Piece(text[done:start]), _Piece(name.written, [name], True))
                done = start + len(name.written)
        yield _Piece(text[done:])


def _in_span(text: str) -> list[Name]:
    if len(text) > MAX_COMMAND_LENGTH:
        return []
    if name := read_name(text):
        return [name]
    return list(command_names(text) if is_command(text) else called_names(text))


def _bare_name(token: str) -> Name | None:
    if token.startswith("*.") and "*" not in token[1:]:  # A pattern, not emphasis.
        return None
    word = token.lstrip("*'‘~").rstrip("*'’.:!?~").removesuffix("'s")
    if word.startswith("_") and word.endswith("_") and not word.startswith("__init"):
        word = word.strip("_")
    if len(word) > MAX_NAME_LENGTH or not _BARE.fullmatch(word) or _PRODUCT.fullmatch(word):
        return None
    name = read_name(word)
    is_plain_words = (
        name
        and name.kind is not NameKind.PATH
        and re.fullmatch(r"[A-Za-z][a-z]*\.[a-z]|[a-z.]+|.*@.*", word)
    )
    return None if is_plain_words else name

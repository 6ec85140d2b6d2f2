"""Guesses definitions from keywords and indentation, where no grammar can tell."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MAX_LINE_LENGTH = 300

_KEYWORDS = {
    "function": """def defp defn defn- defun defmacro defmethod define fn fun func function
        function! sub proc procedure subroutine method macro template rpc task trigger""",
    "class": "class object contract mixin actor library @interface @implementation",
    "type": """struct enum union interface trait protocol message record type newtype data service
        table view @protocol defrecord defprotocol defstruct""",
    "module": "module defmodule namespace",
}
_KINDS = {keyword: kind for kind, words in _KEYWORDS.items() for keyword in words.split()}
_KEYWORD = "|".join(_KINDS)
_NAME = r"(?P<name>[A-Za-z_](?:[\w.]|::?(?=[A-Za-z_]\w*+ ?[({])|-(?=\w))*+[?!]?)"
_MODIFIERS = r"(?:(?:@\w+(?:\([^()]*\))?|[a-z]+(?:\(\w+\))?) ){0,4}"
_STATEMENT = (
    r"(?:if|else|elif|for|foreach|while|switch|case|catch|try|return|await|new|throw|do|with"
    r"|when|match|import|use|end|yield|assert|super|this)\b"
)
# Tried in order on a line without its indentation. Without a keyword, it defines a function.
_FORMS = [
    re.compile(rf"(?!{_STATEMENT}){form}")
    for form in (
        # `@objc class func make(`, `(defn total`, `fun <T> List.second(`
        rf"(?:\(|{_MODIFIERS})(?P<keyword>{_KEYWORD}) +(?:<[^<>]*> |\()?{_NAME}"
        r"(?! [a-z]+ [a-z]+ [a-z]+ [a-z])",  # A sentence in a comment goes on in plain words.
        # `CREATE OR REPLACE FUNCTION total`
        r"(?i:create (?:\w+ ){0,3}?(?P<keyword>function|procedure|trigger|table|view|type) "
        rf'(?:if not exists )?["`\[]?){_NAME}',
        # Fortran, Pascal, Basic and PowerShell, which ignore case.
        rf"(?:[A-Z]\w+ ){{0,2}}(?=[A-Z])(?P<keyword>(?i:function|procedure|sub|subroutine)) {_NAME}"
        r" ?(?:[({;:]|$)",
        # `const Cart = struct {`, `total <- function(`
        rf"{_MODIFIERS}{_NAME} *(?:=|<-|::) *(?:packed |extern )?"
        r"(?P<keyword>function|proc|struct|enum|union) ?[({]",
        # `- (void)payWith:`
        r"[-+] ?\([^()]+\) ?(?P<name>\w+)[^;]*$",
        # `deploy() {`, `Future<int> total(Cart cart) async {`, `int total() => 1;`
        rf"(?:[\w<>\[\]?,*.]+ +){{0,5}}\*?{_NAME} ?\((?:[^()'\"]|\([^()]*\))*+\) ?"
        r"(?:(?:async\*?|const) )?(?:\{(?:$|.*\}$)|=>)",
    )
]
# These mean something else when they are indented.
_TOP_LEVEL_FORMS = [
    re.compile(form)
    for form in (
        r"(?P<name>[a-z_][\w']*) +:: ",  # Haskell
        r"(?P<name>[a-z]\w*)\(.*\)(?: when .*)? ->",  # Erlang
        r"(?:let|and)(?: rec| inline| private)* (?P<name>[a-z_][\w']*) [^=]+=",  # OCaml, F#
    )
]
_BLOCK_START = re.compile(r"\{|\)(?![;,]?$)|begin$", re.IGNORECASE)
_BLOCK_END = re.compile(r"[})\]]+[;,]?$|@?end\b", re.IGNORECASE)


class Guess(NamedTuple):
    name: str
    kind: str
    start: int
    end: int


def guess_definitions(code: str) -> Iterator[Guess]:
    """A definition ends at or before the next line that is indented no further."""
    unclosed: list[tuple[int, Guess]] = []
    last_code = 0
    for number, line in enumerate(code.split("\n"), 1):
        if not (start := line.strip()[:MAX_LINE_LENGTH]):
            continue
        indent = len(line) - len(line.lstrip())
        while unclosed and indent <= unclosed[-1][0] and not _BLOCK_START.match(start):
            depth, guess = unclosed.pop()
            is_its_end = depth == indent and _BLOCK_END.match(start)
            yield guess._replace(end=number if is_its_end else last_code)
        if found := _guess(start, number, _FORMS if indent else _FORMS + _TOP_LEVEL_FORMS):
            unclosed.append((indent, found))
        last_code = number
    yield from (guess._replace(end=last_code) for _, guess in unclosed)


def _guess(line: str, number: int, forms: Sequence[re.Pattern[str]]) -> Guess | None:
    for form in forms:
        if match := form.match(line):
            kind = _KINDS.get((match.groupdict().get("keyword") or "").lower(), "function")
            return Guess(re.split(r"[.:]", match["name"].rstrip("."))[-1], kind, number, number)
    return None

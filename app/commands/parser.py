"""From a comment's text to the command that it holds: none, a refused one, or a valid one."""

import re
from dataclasses import dataclass, field

from app.commands.places import Place, find_places
from app.commands.table import (
    BUILT_IN,
    OPTION_WRITES,
    ArgumentKind,
    CommandSpec,
    CommandTable,
    Option,
)
from app.markdown.code import pieces
from app.markdown.phrases import listed, quoted
from app.values import Value

_DASHES = "(?:--|[—–])"
# One hyphen is prose (`-v`), unless it is plainly a slip for one of our options.
_OPTION = re.compile(rf"{_DASHES}([^\W\d_].*)|-(?i:{'|'.join(Option)})")
_ASTRAY = re.compile(rf"(?<!\S){_DASHES}({'|'.join(OPTION_WRITES)})(?![\w-])", re.IGNORECASE)
_REVISION = re.compile(r"0*([1-9][0-9]{0,8})")
_PULL_REQUEST = re.compile(
    r"(?:#?|(?P<named>[\w.-]+/[\w.-]+)#|https?://[^/]+/(?P<linked>[\w.-]+/[\w.-]+)/pull/)"
    r"0*(?P<number>[1-9][0-9]{0,8})(?(linked)(?:[/?#].*)?)[.,:]?"
)

_STEPS_AT_INTAKE = 2_000
_STEPS = 160_000
"""Enough for the longest comment, made of one-letter list items."""
_TOO_INTRICATE = (
    "This comment has too many nested quotes, lists or table cells to be read to its end. "
    "Write the command in a comment of its own."
)


class PullRequestName(Value):
    number: int
    repository: str | None = None
    """Where it was written out, as in an address."""


class Command(Value):
    name: str
    """Its name in the table, or a signal's: no slash and no prefix."""
    options: tuple[Option, ...] = ()
    guidance: str = ""
    revision: int | None = None
    pull_request: PullRequestName | None = None
    refusal: str | None = None
    """The cause and the mend, where the command must not run. It is safe to post."""


@dataclass
class _Line:
    """A command's own line, taken apart."""

    row: CommandSpec
    options: set[Option] = field(default_factory=set)
    unknown: list[str] = field(default_factory=list)
    revisions: list[int] = field(default_factory=list)
    pull_requests: list[PullRequestName] = field(default_factory=list)
    prose: str = ""


def may_hold_command(body: str) -> bool:
    """Whether any `/word` stands in a command's place: intake cannot know a policy's words.

    Anybody can make intake call this, so a comment that is long to read is left for `parse`.
    """
    places = find_places(body, _STEPS_AT_INTAKE)
    return bool(places.found) or not places.whole


def parse(body: str, vocabulary: CommandTable = BUILT_IN) -> Command | None:
    places, whole = find_places(body, _STEPS)
    found = [(place, row) for place in places if (row := vocabulary.typed(place.word))]
    if not found:
        return None
    place = found[0][0]
    line, *others = (_read_line(row, place.rest) for place, row in found)
    if any(Option.COMMENT in other.options for other in others):
        line.options.add(Option.COMMENT)
    guidance = _guidance(place, line)
    refusal = _second_command(line, others) or _bad_line(line) or _no_text(line.row, guidance)
    return Command(
        name=line.row.name,
        options=tuple(sorted(line.options)),
        guidance=guidance,
        revision=line.revisions[0] if line.revisions else None,
        pull_request=line.pull_requests[0] if line.pull_requests else None,
        refusal=refusal if whole else _TOO_INTRICATE,
    )


def _read_line(row: CommandSpec, rest: str) -> _Line:
    line = _Line(row)
    for word in re.finditer(r"\S+", rest):
        if option := _OPTION.fullmatch(word[0]):
            name = (option[1] or "").lower()
            if name in row.options:
                line.options.add(Option(name))
            else:
                line.unknown.append(word[0])
        elif row.takes is ArgumentKind.REVISION and (number := _REVISION.fullmatch(word[0])):
            line.revisions.append(int(number[1]))
        elif row.takes is ArgumentKind.PULL_REQUEST and (pull := _pull_request(word[0])):
            line.pull_requests.append(pull)
        else:
            line.prose = rest[word.start() :].rstrip()
            break
    return line


def _pull_request(word: str) -> PullRequestName | None:
    found = _PULL_REQUEST.fullmatch(word)
    if not found:
        return None
    repository = found["named"] or found["linked"]
    return PullRequestName(number=int(found["number"]), repository=repository)


def _guidance(place: Place, line: _Line) -> str:
    above, below = place.surroundings()
    text = "\n".join([*above, *([line.prose] if line.prose else []), *below])
    # The first line keeps its indent, which may make it code.
    return re.sub(r"\A\s*\n", "", text).rstrip()


def _second_command(line: _Line, others: list[_Line]) -> str | None:
    if not others:
        return None
    return (
        f"This comment holds both `{line.row.word}` and `{others[0].row.word}`. "
        "Write each command in a comment of its own."
    )


def _bad_line(line: _Line) -> str | None:
    word = line.row.word
    if line.unknown:
        known = listed([f"`--{option}`" for option in line.row.options])
        return f"`{word}` has no option {quoted(line.unknown[0])}. It takes {known}."
    if line.row.takes is ArgumentKind.REVISION and line.prose:
        return (
            f"`{word}` takes only options and a revision number on its line, not "
            f"{quoted(line.prose)}. Write `{word}` or `{word} 2`, and any remark on another line."
        )
    if len(line.revisions) > 1:
        return f"`{word}` was given several revision numbers. Name one, as in `{word} 2`."
    if line.row.takes is ArgumentKind.PULL_REQUEST and len(line.pull_requests) != 1:
        return f"`{word}` needs exactly one pull request straight after it, as in `{word} #34`."
    outside_code = "".join("`" if is_code else piece for piece, is_code in pieces(line.prose))
    if astray := _ASTRAY.search(outside_code):
        return (
            f"`--{astray[1].lower()}` stands in the text, where it asks for nothing. Put options "
            f"straight after `{word}`, or in backticks if you only mean to mention one."
        )
    return None


def _no_text(row: CommandSpec, guidance: str) -> str | None:
    if row.takes is not ArgumentKind.TEXT or guidance:
        return None
    return f"`{row.word}` needs your {row.text_name}. Write it after the command and its options."

"""Parses a comment into no command, a valid command, or a command with a refusal."""

import re
from dataclasses import dataclass, field

from app.commands.places import Place, find_places, has_slash_word
from app.commands.step_groups import groups_refusal, mentions_steps, read_groups, starts_steps
from app.commands.table import (
    BUILT_IN,
    OPTION_WRITES,
    ArgumentKind,
    CommandSpec,
    CommandTable,
    Option,
)
from app.markdown import code_excerpt, join_words, split_code_spans
from app.values import Value

_DASHES = "(?:--|[—–])"
# `--notify` is left out, so that guidance which was valid before it existed stays valid.
_REFUSED_IN_PROSE = [option for option in Option if option is not Option.NOTIFY]
# A word with one hyphen (`-v`) is prose, unless it is a mistyped option such as `-comment`.
_OPTION = re.compile(rf"{_DASHES}([^\W\d_].*)|-(?i:{'|'.join(_REFUSED_IN_PROSE)})")
_MISPLACED_OPTION = re.compile(
    rf"(?<!\S){_DASHES}({'|'.join(o for o in _REFUSED_IN_PROSE if o in OPTION_WRITES)})(?![\w-])",
    re.IGNORECASE,
)
_REVISION = re.compile(r"0*([1-9][0-9]{0,8})")
_MISTYPED_REVISION = re.compile(rf"(?i:#|v|r|rev(?:ision)? ?)?{_REVISION.pattern}[.,!]?(?!\S)")
_SUGGESTED_COMMAND = re.compile(r"(?P<start>(?:Write|as in) `/[\w-]+)(?: (?P<revision>[0-9]+))?")
_PULL_REQUEST = re.compile(
    r"(?:#?|(?P<named>[\w.-]+/[\w.-]+)#|https?://[^/]+/(?P<linked>[\w.-]+/[\w.-]+)/pull/)"
    r"0*(?P<number>[1-9][0-9]{0,8})(?(linked)(?:[/?#].*)?)[.,:]?"
)

LONGEST_COMMENT = 262_144
"""In characters. GitHub itself takes no more bytes than this."""
_LONGEST_AT_INTAKE = 8_000
_STEPS_AT_INTAKE = 10_000
"""Intake's allowance on the Markdown meter: enough for an ordinary comment."""
_TOO_COMPLEX = (
    "This comment has too many nested quotes, lists or table cells to be read to its end. "
    "Write the command in a comment of its own."
)
_IN_TRAILER = (
    "The comment holds no command above what looks like a quoted email or a signature. "
    "Write the command on the comment's first line."
)


class PullRequestName(Value):
    number: int
    repository: str | None = None
    """Set if the comment names the repository, as a URL does."""


class Command(Value):
    name: str
    """The name of the command or signal, without its slash or prefix."""
    options: tuple[Option, ...] = ()
    guidance: str = ""
    revision: int | None = None
    pull_request: PullRequestName | None = None
    groups: tuple[tuple[str, ...], ...] = ()
    """The ids of the steps that are to share each issue."""
    refusal: str | None = None
    """Why the command must not run, and how to fix it. The text is safe to post."""


@dataclass
class _CommandLine:
    """The parts of the line that holds a command."""

    spec: CommandSpec
    options: set[Option] = field(default_factory=set)
    unknown: list[str] = field(default_factory=list)
    revisions: list[int] = field(default_factory=list)
    pull_requests: list[PullRequestName] = field(default_factory=list)
    step_words: list[str] = field(default_factory=list)
    prose: str = ""


def why_no_command(body: str) -> str | None:
    """None if a `/word` may be in a command's place. Intake does not know a policy's commands.

    Anybody can make intake call this, on the event loop. So it does little work, and leaves the
    decision to `parse` if that is not enough.
    """
    if len(body) > LONGEST_COMMENT:
        return f"The comment is longer than {LONGEST_COMMENT:,} characters."
    if len(body) > _LONGEST_AT_INTAKE and has_slash_word(body):
        return None
    places = find_places(body, _STEPS_AT_INTAKE)
    if places.found or not places.is_complete:
        return None
    return _IN_TRAILER if places.has_word_in_trailer else "The comment holds no command."


def parse(body: str, table: CommandTable = BUILT_IN) -> Command | None:
    places, is_complete, _ = find_places(body)
    found = [(place, spec) for place in places if (spec := table.typed(place.word))]
    if not found:
        return None
    place = found[0][0]
    line, *others = (_parse_line(spec, place.rest) for place, spec in found)
    if any(Option.COMMENT in other.options for other in others):
        line.options.add(Option.COMMENT)
    guidance = _guidance(place, line)
    refusal = (
        _second_command_refusal(line, others)
        or _steps_refusal(line)
        or _line_refusal(line)
        or _missing_text_refusal(line.spec, guidance)
    )
    return Command(
        name=line.spec.name,
        options=tuple(sorted(line.options)),
        guidance=guidance,
        revision=line.revisions[0] if line.revisions else None,
        pull_request=line.pull_requests[0] if line.pull_requests else None,
        groups=() if refusal else read_groups(" ".join(line.step_words)),
        refusal=refusal if is_complete else _TOO_COMPLEX,
    )


def with_usable_revision(refusal: str, usable: range) -> str:
    """Makes the command that a refusal suggests name one of the revisions that it can act on."""
    found = [*_SUGGESTED_COMMAND.finditer(refusal)]
    if not found or int((last := found[-1])["revision"] or 0) in usable:
        return refusal
    return f"{refusal[: last.end('start')]} {usable[-1]}{refusal[last.end() :]}"


def _parse_line(spec: CommandSpec, rest: str) -> _CommandLine:
    line = _CommandLine(spec)
    for word in re.finditer(r"\S+", rest):
        if option := _OPTION.fullmatch(word[0]):
            name = (option[1] or "").lower()
            if name in spec.options:
                line.options.add(Option(name))
            else:
                line.unknown.append(word[0])
        elif spec.takes_steps and (line.step_words or starts_steps(word[0])):
            line.step_words.append(word[0])
        elif spec.takes is ArgumentKind.REVISION and (number := _REVISION.fullmatch(word[0])):
            line.revisions.append(int(number[1]))
        elif spec.takes is ArgumentKind.PULL_REQUEST and (pull := _pull_request(word[0])):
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


def _guidance(place: Place, line: _CommandLine) -> str:
    above, below = place.surrounding_lines()
    text = "\n".join([*above, *([line.prose] if line.prose else []), *below])
    # The first line keeps its indent, which may make it code.
    return re.sub(r"\A\s*\n", "", text).rstrip()


def _second_command_refusal(line: _CommandLine, others: list[_CommandLine]) -> str | None:
    if not others:
        return None
    return (
        f"This comment holds both `{line.spec.word}` and `{others[0].spec.word}`. "
        "Write each command in a comment of its own."
    )


def _steps_refusal(line: _CommandLine) -> str | None:
    text = " ".join(line.step_words) or line.prose
    if not (line.spec.takes_steps and mentions_steps(text)):
        return None
    return groups_refusal(line.spec.word, text)


def _line_refusal(line: _CommandLine) -> str | None:
    word = line.spec.word
    if line.unknown:
        known = join_words([f"`--{option}`" for option in line.spec.options])
        return f"`{word}` has no option {code_excerpt(line.unknown[0])}. It takes {known}."
    if line.spec.takes is ArgumentKind.REVISION and line.prose:
        return (
            f"`{word}` takes only options and a revision number on its line, not "
            f"{code_excerpt(line.prose)}. Write `{_corrected(line)}`, "
            "and any remark on another line."
        )
    if len(line.revisions) > 1:
        return f"`{word}` was given several revision numbers. Name one, as in `{_corrected(line)}`."
    if line.spec.takes is ArgumentKind.PULL_REQUEST and len(line.pull_requests) != 1:
        return f"`{word}` needs exactly one pull request straight after it: its number or its URL."
    if misplaced := _misplaced_options(line):
        return (
            f"`--{misplaced[0]}` stands in the text, where it asks for nothing. Put "
            f"options straight after `{word}`, or in backticks if you only mean to mention one."
        )
    return None


def _misplaced_options(line: _CommandLine) -> list[str]:
    outside_code = "".join(
        "`" if is_code else piece for piece, is_code in split_code_spans(line.prose)
    )
    return [name.lower() for name in _MISPLACED_OPTION.findall(outside_code)]


def _corrected(line: _CommandLine) -> str:
    """A valid command with the options and the latest revision that the author typed."""
    near_miss = _MISTYPED_REVISION.match(line.prose)
    revisions = line.revisions or ([int(near_miss[1])] if near_miss else [])
    typed = {*line.options, *_misplaced_options(line)}
    options = [f"--{option}" for option in line.spec.options if option in typed]
    groups = map("+".join, read_groups(" ".join(line.step_words)))
    return " ".join([line.spec.word, *map(str, sorted(revisions)[-1:]), *groups, *options])


def _missing_text_refusal(spec: CommandSpec, guidance: str) -> str | None:
    if spec.takes is not ArgumentKind.TEXT or guidance:
        return None
    return f"`{spec.word}` needs your {spec.text_name}. Write it after the command and its options."

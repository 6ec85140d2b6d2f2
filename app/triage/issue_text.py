"""An issue's text without its template, in a form that can be compared with another issue's."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from app.codesearch.ranking.stack_traces import parse_frames
from app.codesearch.words import terms
from app.domain.github import Issue

# Scripts that are written without spaces may be quoted from any character on.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_OPENERS = "`'\"([*_"
_CLOSERS = "`'\")]*_.!?"

MAX_LINE_LENGTH = 1_000
MAX_ERROR_LENGTH = 200
FRAMES_COMPARED = 3
MAX_NAMES = 50

# Words that two reports share whatever they are about.
_BOILERPLATE_TERMS = frozenset(
    terms(
        """hello hi please thanks thank issue bug problem report request feature version describe
        description steps reproduce expected actual behavior behaviour happens seems think tried
        see get got use works working wrong broken fails fix correct correctly properly not no
        doesn don didn isn am ve ll also just like want some any something here instead because
        currently really nice great"""
    )
)
_CODE_BLOCK = re.compile(r"^ *(```|~~~).*?(^ *\1|\Z)", re.DOTALL | re.MULTILINE)
_NAME = re.compile(r"(?<![\w/.-])[A-Za-z_]\w*+(?:(?:\.|::)[A-Za-z_]\w*+)*+")
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|\w_\w|\w\w(\.|::)\w\w")
# What a template puts into every report: headings, ticked promises, and lists of versions.
_TEMPLATE_LINE = re.compile(
    r"#{1,6} .{0,80}|(\*\*|__)[^*_]{1,80}\1:?|_No response_|(```|~~~).*"
    r"|Traceback \(most recent call last\):"
    r"|[-*] \[[ xX]\] ((Yes,? )?I\b.*|.*[Cc]ode of [Cc]onduct.*)"
    r"|([-*] )?[\w@/.`() -]{1,40}[:=] {0,20}[A-Za-z ]{0,12}[v^~=]?\d+\.\d\S*( \S+){0,2}"
)
_ERROR = re.compile(
    r"(?:(?<![\w.$])[\w.$]{0,80}(?:Error|Exception)(?: \[\w+\])?"
    r"|\b(?i:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?): +\S.*"
)
_GENERIC_ERROR = re.compile(
    r"(?i)exit(ed)?( with)? (code|status)|non-zero (code|exit)|aborting due to"
)
# What differs between two occurrences of one error: addresses, ids, positions and home folders.
_VARYING_PARTS = re.compile(
    r"\b0x[0-9a-f]+|\b[0-9a-f]{8}[0-9a-f-]*\b|\b\d{5,}\b|\bline \d+|(?<=\w):\d+"
    r"|(?<![\w.])(?:[a-z]:|~)?[/\\](?:[\w.@-]+[/\\])+"
)


def normalize_words(text: str) -> str:
    """The words, with spaces around each. Case, punctuation, wrapping and Markdown are dropped."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFC', text))).casefold()} "


def find_quotation(quotation: str, text: str) -> str | None:
    """The quoted passage as `text` spells it, so that a misquotation never reaches a reader."""
    text, wanted = unicodedata.normalize("NFC", text), normalize_words(quotation)
    before, found, _ = normalize_words(text).partition(wanted)
    if not (found and wanted.strip()):
        return None
    words = list(_WORD.finditer(text))[len(before.split()) :][: len(wanted.split())]
    start = len(text[: words[0].start()].rstrip(_OPENERS))
    end = len(text) - len(text[words[-1].end() :].lstrip(_CLOSERS))
    return text[start:end]


@dataclass(frozen=True)
class IssueText:
    issue: Issue
    """Sanitized: only its visible text."""
    passages: tuple[str, ...]
    """The body's lines, except those that come from a template."""
    errors: dict[str, str]
    """Each error message as written, by a key that is the same for every occurrence."""
    trace: tuple[str, ...]
    """The frames at which the first stack trace failed, innermost first."""
    names: tuple[str, ...]
    """The identifiers that the body mentions outside code blocks."""
    title_terms: frozenset[str]
    body_terms: frozenset[str]


def parse_issue_text(issue: Issue, templates: Iterable[str]) -> IssueText:
    template_words = normalize_words("\n".join(templates))
    lines = (line.strip() for line in issue.body.split("\n"))
    passages = tuple(line for line in lines if _is_reporters_own(line, template_words))
    prose = {line.strip() for line in _CODE_BLOCK.sub("", issue.body).split("\n")}
    return IssueText(
        issue=issue,
        passages=passages,
        errors=_errors(passages),
        trace=_trace(issue.body),
        names=_names(line for line in passages if line in prose),
        title_terms=distinctive_terms(issue.title),
        body_terms=distinctive_terms("\n".join(passages)),
    )


def distinctive_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if not term.isdigit()) - _BOILERPLATE_TERMS


def _is_reporters_own(line: str, template_words: str) -> bool:
    is_template = _TEMPLATE_LINE.fullmatch(line) and not _error_in(line)
    return bool(line) and not is_template and normalize_words(line) not in template_words


def _errors(passages: Iterable[str]) -> dict[str, str]:
    return {
        normalize_words(_VARYING_PARTS.sub(" ", message.lower())): message[:MAX_ERROR_LENGTH]
        for message in map(_error_in, passages)
        if distinctive_terms(message.partition(": ")[2]) and not _GENERIC_ERROR.search(message)
    }


def _error_in(line: str) -> str:
    if not (found := _ERROR.search(line[:MAX_LINE_LENGTH])):
        return ""
    is_in_a_span = line.count("`", 0, found.start()) % 2
    return (found[0].partition("`")[0] if is_in_a_span else found[0]).strip()


def _trace(body: str) -> tuple[str, ...]:
    """Folders and line numbers are left out, as they differ between machines and versions."""
    innermost: list[str] = []
    for frame in parse_frames(body):
        if frame.depth != len(innermost) or frame.depth == FRAMES_COMPARED:
            break
        file = re.split(r"[/\\]", frame.file)[-1]
        innermost.append(f"{frame.function} ({file})" if frame.function else f"{file}:{frame.line}")
    return tuple(innermost)


def _names(passages: Iterable[str]) -> tuple[str, ...]:
    found = (match for line in passages for match in _NAME.finditer(line[:MAX_LINE_LENGTH]))
    return tuple(dict.fromkeys(match[0] for match in found if _is_identifier(match)))[:MAX_NAMES]


def _is_identifier(match: re.Match[str]) -> bool:
    """A name must look like code or be in backticks, which rules out `macOS` and `example.com`."""
    name, line = match[0], match.string
    is_code = "_" in name or "::" in name or line.startswith("(", match.end())
    is_quoted = line.endswith("`", 0, match.start())
    is_specific = _COMPOUND.search(name) and not name.endswith(("Error", "Exception"))
    return bool((is_code or is_quoted) and is_specific and distinctive_terms(name))

"""What an issue says in its own words, in a form that can be compared with another's."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from app.codesearch.ranking.stack_traces import frames
from app.codesearch.words import terms
from app.domain.github import Issue

# Scripts that are written without spaces may be quoted from any character on.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_OPENERS = "`'\"([*_"
_CLOSERS = "`'\")]*_.!?"


def spelling_free(text: str) -> str:
    """The words alone, between spaces: case, punctuation, wrapping and Markdown do not count."""
    return f" {' '.join(_WORD.findall(unicodedata.normalize('NFC', text))).casefold()} "


def located(quotation: str, text: str) -> str | None:
    """The passage as `text` has it, so that a misquoted sign never reaches a reader."""
    text, wanted = unicodedata.normalize("NFC", text), spelling_free(quotation)
    before, found, _ = spelling_free(text).partition(wanted)
    if not (found and wanted.strip()):
        return None
    words = list(_WORD.finditer(text))[len(before.split()) :][: len(wanted.split())]
    start = len(text[: words[0].start()].rstrip(_OPENERS))
    end = len(text) - len(text[words[-1].end() :].lstrip(_CLOSERS))
    return text[start:end]


LONGEST_LINE = 1_000
LONGEST_ERROR = 200
FRAMES_COMPARED = 3
MOST_NAMES = 50

# Words that two reports share whatever they are about.
_COMMONPLACE = frozenset(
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
_FORM_LINE = re.compile(
    r"#{1,6} .{0,80}|(\*\*|__)[^*_]{1,80}\1:?|_No response_|(```|~~~).*"
    r"|Traceback \(most recent call last\):"
    r"|[-*] \[[ xX]\] ((Yes,? )?I\b.*|.*[Cc]ode of [Cc]onduct.*)"
    r"|([-*] )?[\w@/.`() -]{1,40}[:=] {0,20}[A-Za-z ]{0,12}[v^~=]?\d+\.\d\S*( \S+){0,2}"
)
_ERROR = re.compile(
    r"(?:(?<![\w.$])[\w.$]{0,80}(?:Error|Exception)(?: \[\w+\])?"
    r"|\b(?i:error|fatal|panic)(?:\[\w+\]| [A-Z]+\d+)?): +\S.*"
)
_SAYS_NOTHING = re.compile(
    r"(?i)exit(ed)?( with)? (code|status)|non-zero (code|exit)|aborting due to"
)
# What differs between two runs into one fault: addresses, ids, positions and home folders.
_INCIDENTAL = re.compile(
    r"\b0x[0-9a-f]+|\b[0-9a-f]{8}[0-9a-f-]*\b|\b\d{5,}\b|\bline \d+|(?<=\w):\d+"
    r"|(?<![\w.])(?:[a-z]:|~)?[/\\](?:[\w.@-]+[/\\])+"
)


@dataclass(frozen=True)
class IssueText:
    issue: Issue
    """Reduced to what its reader can see."""
    passages: tuple[str, ...]
    """The body's lines, but for those that a template put there."""
    errors: dict[str, str]
    """Each error message as written, under a key that is the same for another run into it."""
    trace: tuple[str, ...]
    """The frames at which the first stack trace failed, innermost first."""
    names: tuple[str, ...]
    """The identifiers that the body mentions, and not those that pasted code happens to use."""
    title_terms: frozenset[str]
    body_terms: frozenset[str]


def issue_text(issue: Issue, forms: Iterable[str]) -> IssueText:
    printed = spelling_free("\n".join(forms))
    lines = (line.strip() for line in issue.body.split("\n"))
    passages = tuple(line for line in lines if _is_own(line, printed))
    prose = {line.strip() for line in _CODE_BLOCK.sub("", issue.body).split("\n")}
    return IssueText(
        issue=issue,
        passages=passages,
        errors=_errors(passages),
        trace=_trace(issue.body),
        names=_names(line for line in passages if line in prose),
        title_terms=telling_terms(issue.title),
        body_terms=telling_terms("\n".join(passages)),
    )


def telling_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if not term.isdigit()) - _COMMONPLACE


def _is_own(line: str, printed: str) -> bool:
    is_routine = _FORM_LINE.fullmatch(line) and not _error_in(line)
    return bool(line) and not is_routine and spelling_free(line) not in printed


def _errors(passages: Iterable[str]) -> dict[str, str]:
    return {
        spelling_free(_INCIDENTAL.sub(" ", message.lower())): message[:LONGEST_ERROR]
        for message in map(_error_in, passages)
        if telling_terms(message.partition(": ")[2]) and not _SAYS_NOTHING.search(message)
    }


def _error_in(line: str) -> str:
    if not (found := _ERROR.search(line[:LONGEST_LINE])):
        return ""
    is_in_a_span = line.count("`", 0, found.start()) % 2
    return (found[0].partition("`")[0] if is_in_a_span else found[0]).strip()


def _trace(body: str) -> tuple[str, ...]:
    """Folders and line numbers are left out, as they differ between machines and versions."""
    innermost: list[str] = []
    for frame in frames(body):
        if frame.depth != len(innermost) or frame.depth == FRAMES_COMPARED:
            break
        file = re.split(r"[/\\]", frame.file)[-1]
        innermost.append(f"{frame.function} ({file})" if frame.function else f"{file}:{frame.line}")
    return tuple(innermost)


def _names(passages: Iterable[str]) -> tuple[str, ...]:
    found = (match for line in passages for match in _NAME.finditer(line[:LONGEST_LINE]))
    return tuple(dict.fromkeys(match[0] for match in found if _is_identifier(match)))[:MOST_NAMES]


def _is_identifier(match: re.Match[str]) -> bool:
    """Outside backticks, `macOS` and `example.com` have the shape of one too."""
    name, line = match[0], match.string
    is_code = "_" in name or "::" in name or line.startswith("(", match.end())
    is_quoted = line.endswith("`", 0, match.start())
    is_specific = _COMPOUND.search(name) and not name.endswith(("Error", "Exception"))
    return bool((is_code or is_quoted) and is_specific and telling_terms(name))

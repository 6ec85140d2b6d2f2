"""What an issue says in its own words, in a form that can be compared with another's."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.github.facts import Issue
from app.investigation.findings import Query
from app.investigation.index.words import terms
from app.investigation.ranking.clues import REPORTING_TERMS, clues_in
from app.investigation.ranking.frames import frames
from app.triage.quotations import spelling_free

LONGEST_LINE = 1_000
LONGEST_ERROR = 200
FRAMES_COMPARED = 3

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
class Report:
    issue: Issue
    """Reduced to what its reader can see."""
    passages: tuple[str, ...]
    """The body's lines, but for those that a template put there."""
    errors: dict[str, str]
    """Each error message as written, under a key that is the same for another run into it."""
    trace: tuple[str, ...]
    """The frames at which the first stack trace failed, innermost first."""
    names: tuple[str, ...]
    """The identifiers that the body mentions on purpose."""
    title_terms: frozenset[str]
    body_terms: frozenset[str]


def report_of(issue: Issue, forms: Iterable[str]) -> Report:
    printed = spelling_free("\n".join(forms))
    lines = (line.strip() for line in issue.body.split("\n"))
    passages = tuple(line for line in lines if _is_own(line, printed))
    body = "\n".join(passages)
    return Report(
        issue=issue,
        passages=passages,
        errors=_errors(passages),
        trace=_trace(issue.body),
        names=_names(body),
        title_terms=telling_terms(issue.title),
        body_terms=telling_terms(body),
    )


def telling_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if not term.isdigit()) - REPORTING_TERMS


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


def _names(body: str) -> tuple[str, ...]:
    mentioned = clues_in(Query(title="", body=body)).names
    return tuple(
        name
        for name, weight in mentioned.items()
        if (weight >= 1 or f"`{name}" in body) and _is_identifier(name) and telling_terms(name)
    )


def _is_identifier(name: str) -> bool:
    is_compound = re.search(r"[a-z0-9][A-Z]|\w_\w|\w\w(\.|::)\w\w", name)
    return bool(is_compound) and not name.endswith(("Error", "Exception"))

"""What `verify` found, as data for `--json` and as lines for a person."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath

from app.cli.terminal import one_line
from app.domain.names import CheckedName, NameStatus
from app.domain.revision import Omissions, distinct_names
from app.markdown import code_span, count_of, join_words
from app.values import Value

MAX_UNCHECKED_LISTED = 20


class Fault(Value):
    line: int
    message: str


class Evidence(Value):
    """Code cannot tell whether a statement follows from its lines, so a reader is shown both."""

    line: int
    statement: str
    quote: str
    citations: tuple[str, ...]


class Report(Value):
    folder: str = ""
    faults: tuple[Fault, ...]
    names: tuple[CheckedName, ...]
    evidence: tuple[Evidence, ...] = ()
    omissions: Omissions
    notes: tuple[str, ...] = ()


def name_fault(name: CheckedName) -> Fault:
    nearest = join_words([code_span(each) for each in name.nearest], "or")
    message = f"{code_span(name.name)} is missing: {name.reason or 'it is not in the repository'}."
    return Fault(line=name.line, message=f"{message} Nearest: {nearest}." if nearest else message)


def report_lines(report: Report, source: str) -> Iterator[str]:
    """A fault starts with `file:line:`, which editors and terminals can follow."""
    faults = [f"{source}:{fault.line}: {one_line(fault.message)}" for fault in report.faults]
    for lines in (faults, list(_evidence(report)), list(_omissions(report.omissions))):
        yield from [*lines, ""] if lines else []
    yield from _summary(report)
    yield from report.notes


def _evidence(report: Report) -> Iterator[str]:
    if report.evidence:
        yield "Does each statement follow from its code?"
    for each in report.evidence:
        yield f"- {one_line(each.statement)}"
        yield f"  {', '.join(each.citations)}: {each.quote}"


def _omissions(omissions: Omissions) -> Iterator[str]:
    if unexplained := [each for each in omissions.files if not each.explanation]:
        yield "Not in the plan, and may need to change:"
        yield from (f"- {each.message}" for each in unexplained)
        if omissions.further_files:
            yield f"- And {count_of(omissions.further_files, 'more file')}."


def _summary(report: Report) -> Iterator[str]:
    names = distinct_names(report.names)
    counts = Counter(each.status for each in names)
    listed = ", ".join(f"{counts[status]:,} {status}" for status in NameStatus if counts[status])
    faults = count_of(len(report.faults), "fault") if report.faults else "No fault found"
    if not names:
        yield f"{faults}. The plan's prose names no path, identifier, option or command."
        return
    folder = PurePath(report.folder).name
    yield f"{faults}. {count_of(len(names), 'name')} looked up in {folder}/: {listed}."
    if unchecked := [code_span(n.name) for n in names if n.status is NameStatus.UNCHECKED]:
        more = len(unchecked) - MAX_UNCHECKED_LISTED
        shown = [*unchecked[:MAX_UNCHECKED_LISTED], *([f"{more:,} more"] if more > 0 else [])]
        yield f"Unchecked, as code cannot tell: {join_words(shown)}."

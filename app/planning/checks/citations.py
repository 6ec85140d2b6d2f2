"""A citation's lines and symbol exist, and the model was really shown them."""

import re
from collections.abc import Iterator, Sequence

from app.investigation.reading import Reading
from app.investigation.workspace import Workspace
from app.planning.plan import Citation, Finding
from app.planning.revision import Problem
from app.text.defuse import code_span

# Not a receiver, as in Go's `(*Server).Handle`.
_PARAMETERS = re.compile(r"(?<=[\w>\]])\(.*", re.DOTALL)


async def citation_problems(
    citations: Sequence[Citation], workspace: Workspace, reading: Reading
) -> list[Problem]:
    return [
        Problem(subject=citation.label, message=f"{code_span(citation.label)} {fault}.")
        for citation in dict.fromkeys(citations)
        if (fault := await _fault(citation, workspace, reading))
    ]


def uncited_evidence(findings: Sequence[Finding]) -> Iterator[Problem]:
    for finding in findings:
        if finding.basis == "evidence" and not finding.citations:
            message = f"This is given as evidence, but cites no lines: {finding.statement}"
            yield Problem(subject=finding.statement, message=message)


async def _fault(citation: Citation, workspace: Workspace, reading: Reading) -> str | None:
    path, start, end = citation.path, citation.start_line, citation.end_line
    if not workspace.exists(path):
        return "is cited, but that file does not exist at this commit"
    if workspace.skip_cause(path):
        return "is cited, but that file cannot be read"
    lines = (await workspace.read(path)).removesuffix("\n").split("\n")
    if not 1 <= start <= end <= len(lines):
        return f"is cited, but is no range within that file's {len(lines)} lines"
    if not reading.was_shown(path, start, end):
        return "is cited, but not all of those lines were shown to the model"
    if not await _holds_symbol(citation, "\n".join(lines[start - 1 : end]), workspace):
        return f"is cited for {code_span(citation.symbol)}, which is not there"
    return None


async def _holds_symbol(citation: Citation, text: str, workspace: Workspace) -> bool:
    """Each part of a name such as `Client.send` is in the lines, or encloses them."""
    names = re.findall(r"\w+", _PARAMETERS.sub("", citation.symbol))
    if not names:
        return citation.symbol in text
    missing = set(names) - set(re.findall(r"\w+", text))
    if not missing:
        return True
    for symbol in await workspace.symbols(citation.path):
        if symbol.start <= citation.end_line and citation.start_line <= symbol.end:
            missing -= set(re.findall(r"\w+", symbol.qualified_name))
    qualifiers = set(re.findall(r"\w+", citation.path)) - {names[-1]}
    return missing <= qualifiers

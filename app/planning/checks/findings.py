"""Checks findings: citations against the commit, and repository-wide claims by a search."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from app.codesearch.workspace import Workspace
from app.domain.plan import Citation, Finding, Part, with_assumptions
from app.domain.revision import Problem
from app.investigation.shown import ShownLog
from app.markdown import code_span
from app.redaction import redact

# A parameter list, but not a receiver as in Go's `(*Server).Handle`.
_PARAMETERS = re.compile(r"(?<=[\w>\]])\(.*", re.DOTALL)

_MAX_CLAIMS = 12
_MAX_FILES = 50
_NAMED_FILES = 5
# Matches repository-wide claims, in English, that the model failed to label as such.
_REPOSITORY_WIDE = re.compile(
    r"(?i)\b((no|any)where (else|in the (repo|code|project))\w*|nothing else (calls|uses|imports)"
    r"|no other (caller|file|module|code|use|test|place)s?|(only|sole) (caller|call site|usage)s?"
    r"|(all|every) (of (the|its) |the |its )?(caller|call site|usage)s?"
    r"|(throughout|across) the (whole |entire )?(repo|code ?base|project)\w*)\b"
)


async def citation_problems(
    citations: Sequence[Citation], workspace: Workspace, shown_log: ShownLog | None
) -> list[Problem]:
    return [
        Problem(subject=citation.label, message=f"{code_span(citation.label)} {problem}.")
        for citation in dict.fromkeys(citations)
        if (problem := await _citation_problem(citation, workspace, shown_log))
    ]


def uncited_evidence(findings: Sequence[Finding]) -> Iterator[Problem]:
    for finding in findings:
        if finding.basis == "evidence" and not finding.citations:
            message = f"This is given as evidence, but cites no lines: {finding.statement}"
            yield Problem(subject=finding.statement, message=message)


async def _citation_problem(
    citation: Citation, workspace: Workspace, shown_log: ShownLog | None
) -> str | None:
    path, start, end = citation.path, citation.start_line, citation.end_line
    if not workspace.exists(path):
        return "is cited, but that file does not exist at this commit"
    if workspace.skip_reason(path):
        return "is cited, but that file cannot be read"
    lines = (await workspace.read(path)).removesuffix("\n").split("\n")
    if not 1 <= start <= end <= len(lines):
        return f"is cited, but is no range within that file's {len(lines)} lines"
    if shown_log is not None and not shown_log.was_shown(path, start, end):
        return "is cited, but not all of those lines were shown to the model"
    if not await _contains_symbol(citation, "\n".join(lines[start - 1 : end]), workspace):
        return f"is cited for {code_span(citation.symbol)}, which is not there"
    return None


async def _contains_symbol(citation: Citation, text: str, workspace: Workspace) -> bool:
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


async def verify_claims(
    part: Part, workspace: Workspace, refuted_by_uses: Mapping[Finding, str]
) -> tuple[Part, list[Problem]]:
    """Move unproven claims to the assumptions. Also return a problem for each refuted one."""
    claims = list(dict.fromkeys(filter(_is_repository_wide, part.findings)))
    testable = [c for c in claims if c.basis == "repository-wide" and c.search_term.strip()]
    found = await _search(testable[:_MAX_CLAIMS], workspace)
    refuted = {claim: why for claim in found if (why := _refutation(claim, found[claim]))}
    refuted.update(refuted_by_uses)
    unproven = list(refuted) + [c for c in claims if c not in found and c not in refuted]
    assumed = [f"{c.statement} ({refuted.get(c, 'No search established this.')})" for c in unproven]
    findings = tuple(finding for finding in part.findings if finding not in unproven)
    problems = [
        Problem(subject=claim.statement, message=f"{claim.statement} {why}")
        for claim, why in refuted.items()
    ]
    return with_assumptions(part.model_copy(update={"findings": findings}), assumed), problems


def files_containing(
    texts: Iterator[tuple[str, str]], terms: Sequence[str]
) -> dict[str, list[str]]:
    """Runs in a worker. Secrets are not searched, or repeated searches could reveal one."""
    found: dict[str, list[str]] = {term: [] for term in terms}
    for path, text in texts:
        for term, paths in found.items():
            if len(paths) <= _MAX_FILES and term in text and term in redact(text):
                paths.append(path)
    return found


def _is_repository_wide(finding: Finding) -> bool:
    return finding.basis == "repository-wide" or bool(_REPOSITORY_WIDE.search(finding.statement))


async def _search(claims: Sequence[Finding], workspace: Workspace) -> dict[Finding, list[str]]:
    """A claim whose term is too common to count has no result."""
    if not claims:
        return {}
    found = await workspace.scan(files_containing, [claim.search_term for claim in claims])
    return {c: found[c.search_term] for c in claims if len(found[c.search_term]) <= _MAX_FILES}


def _refutation(claim: Finding, found: Sequence[str]) -> str | None:
    search = f"A search for {code_span(claim.search_term)}"
    if others := [path for path in found if path not in claim.found_only_in]:
        return f"{search} also finds it in {_format_paths(others)}."
    if absent := [path for path in claim.found_only_in if path not in found]:
        return f"{search} does not find it in {_format_paths(absent)}."
    return None


def _format_paths(paths: Sequence[str]) -> str:
    named = ", ".join(map(code_span, islice(paths, _NAMED_FILES)))
    return named if len(paths) <= _NAMED_FILES else f"{named} and {len(paths) - _NAMED_FILES} more"

"""A claim about the whole repository is put to a search, or else it is an assumption."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from app.investigation.workspace import Workspace
from app.planning.plan import Finding, Part, assuming
from app.planning.revision import Problem
from app.text.defuse import code_span
from app.text.secrets import redact

_MOST_CLAIMS = 12
_MOST_FILES = 50
_NAMED_FILES = 5
# A net for English claims that the model did not label as it was told to.
_SWEEPING = re.compile(
    r"(?i)\b((no|any)where (else|in the (repo|code|project))\w*|nothing else (calls|uses|imports)"
    r"|no other (caller|file|module|code|use|test|place)s?|(only|sole) (caller|call site|usage)s?"
    r"|(all|every) (of (the|its) |the |its )?(caller|call site|usage)s?"
    r"|(throughout|across) the (whole |entire )?(repo|code ?base|project)\w*)\b"
)


async def settle_claims(part: Part, workspace: Workspace) -> tuple[Part, list[Problem]]:
    """The part with unproven claims moved to its assumptions, and those that a search refuted."""
    sweeping = list(dict.fromkeys(filter(_is_sweeping, part.findings)))
    testable = [c for c in sweeping if c.basis == "repository-wide" and c.search_term.strip()]
    found = await _search(testable[:_MOST_CLAIMS], workspace)
    refuted = {claim: why for claim in found if (why := _refutation(claim, found[claim]))}
    unproven = [claim for claim in sweeping if claim in refuted or claim not in found]
    assumed = [f"{c.statement} ({refuted.get(c, 'No search established this.')})" for c in unproven]
    findings = tuple(finding for finding in part.findings if finding not in unproven)
    problems = [
        Problem(subject=claim.statement, message=f"{claim.statement} {why}")
        for claim, why in refuted.items()
    ]
    return assuming(part.model_copy(update={"findings": findings}), assumed), problems


def files_holding(texts: Iterator[tuple[str, str]], terms: Sequence[str]) -> dict[str, list[str]]:
    """Runs in a worker. A term within a secret is not found, or a search could spell one out."""
    found: dict[str, list[str]] = {term: [] for term in terms}
    for path, text in texts:
        for term, paths in found.items():
            if len(paths) <= _MOST_FILES and term in text and term in redact(text):
                paths.append(path)
    return found


def _is_sweeping(finding: Finding) -> bool:
    return finding.basis == "repository-wide" or bool(_SWEEPING.search(finding.statement))


async def _search(claims: Sequence[Finding], workspace: Workspace) -> dict[Finding, list[str]]:
    """A claim whose term is too common to count has no result."""
    if not claims:
        return {}
    found = await workspace.scan(files_holding, [claim.search_term for claim in claims])
    return {c: found[c.search_term] for c in claims if len(found[c.search_term]) <= _MOST_FILES}


def _refutation(claim: Finding, found: Sequence[str]) -> str | None:
    search = f"A search for {code_span(claim.search_term)}"
    if others := [path for path in found if path not in claim.found_only_in]:
        return f"{search} also finds it in {_some(others)}."
    if absent := [path for path in claim.found_only_in if path not in found]:
        return f"{search} does not find it in {_some(absent)}."
    return None


def _some(paths: Sequence[str]) -> str:
    named = ", ".join(map(code_span, islice(paths, _NAMED_FILES)))
    return named if len(paths) <= _NAMED_FILES else f"{named} and {len(paths) - _NAMED_FILES} more"

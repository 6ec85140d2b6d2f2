"""Checks every claim about callers that an action plan or a design makes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Design, Finding
from app.domain.prose import Place, prose_of
from app.domain.revision import Problem
from app.planning.checks.caller_wording import CallerClaim, names_in_spans, read_claims
from app.planning.checks.callers import is_in_any, refutation, refuting_uses

MAX_CLAIMS = 30

# Findings are read apart. The other fields do not say what the code does today.
_NOT_READ = {"findings", "assumptions", "questions", "alternatives", "criteria"}


@dataclass
class CallerResults:
    refuted_findings: dict[Finding, str] = field(default_factory=dict)
    """Each with a sentence that gives the uses."""
    problems: list[Problem] = field(default_factory=list)
    """For the refuted claims outside the findings."""
    checked: int = 0
    unchecked: int = 0


class _PlacedClaim(NamedTuple):
    claim: CallerClaim
    source: Finding | str
    """The finding that makes it, or else the subject of its problem."""


async def check_callers(
    part: ActionPlan | Design, plan: ActionPlan, workspace: Workspace
) -> CallerResults:
    claims = list(dict.fromkeys([*_in_findings(part), *_in_other_text(part, plan)]))
    results = CallerResults(unchecked=len(claims[MAX_CLAIMS:]))
    in_steps = names_in_spans(" ".join(f"{step.title} {step.detail}" for step in plan.steps))
    edited = [name for name in in_steps if not workspace.exists(name)]
    for claim, source in claims[:MAX_CLAIMS]:
        if (uses := await refuting_uses(claim, workspace)) is None:
            results.unchecked += 1
            continue
        results.checked += 1
        if isinstance(source, Finding):
            if uses:
                results.refuted_findings[source] = refutation(claim, uses)
        # Other text may describe the code after the change, so a use in what a step names is none.
        elif uses := [use for use in uses if not is_in_any(use, edited)]:
            message = f"A claim about callers is wrong: {refutation(claim, uses)}"
            results.problems.append(Problem(subject=source, message=message))
    return results


def _in_findings(part: ActionPlan | Design) -> Iterator[_PlacedClaim]:
    for finding in part.findings:
        claims = read_claims(finding.statement)
        term = re.search(r"[\w#$.:]+(?=\W*$)", finding.search_term.partition("(")[0][-200:])
        if term and finding.callers:
            claims.append(CallerClaim(term[0].lstrip("."), finding.callers))
        paths = (*finding.found_only_in, *(citation.path for citation in finding.citations))
        yield from (_PlacedClaim(claim.preferring(paths), finding) for claim in claims)


def _in_other_text(part: ActionPlan | Design, plan: ActionPlan) -> Iterator[_PlacedClaim]:
    """There, "nothing else" also means "but the callers that the findings name"."""
    findings = (*plan.findings, *part.findings)
    known = [name for f in findings for name in (*f.callers, *names_in_spans(f.statement))]
    paths = tuple(change.path for change in plan.files)
    for place, text in prose_of(part).items():
        for claim in read_claims(text) if _NOT_READ.isdisjoint(place) else ():
            callers = (*claim.callers, *known) if claim.is_relative else claim.callers
            placed = claim.preferring(paths)._replace(callers=callers)
            yield _PlacedClaim(placed, _subject(part, place, text))


def _subject(part: ActionPlan | Design, place: Place, text: str) -> str:
    match place[:2], part:
        case ("steps", int(number)), ActionPlan():
            return part.steps[number].id
        case ("sections", int(number)), _:
            return part.sections[number].name
    return text

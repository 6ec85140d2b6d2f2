"""The other issues that are worth a look, ranked by what they share with this one."""

import asyncio
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from app.github.facts import Issue
from app.investigation.discussion import Sieve
from app.investigation.guarded import GuardedIssues
from app.investigation.notes import Notes
from app.triage.report import Report, report_of
from app.triage.result import Basis, Link, Relative
from app.triage.searches import Searched, search

MOST_CANDIDATES = 8
_MOST_NAMES = 3
_MOST_ERRORS = 2
_WEIGHTS: dict[Basis, float] = {"reference": 1.0, "error": 1.0, "trace": 1.0, "name": 0.1}
_TITLE_WEIGHT = 0.3


@dataclass(frozen=True)
class Candidate:
    report: Report
    links: tuple[Link, ...]
    """What code found by itself."""

    def relative(self, reason: str = "", quotations: Sequence[Link] = ()) -> Relative:
        issue = self.report.issue
        return Relative(
            number=issue.number,
            title=issue.title,
            state=issue.state,
            reason=reason,
            evidence=(*quotations, *self.links),
        )


@dataclass(frozen=True)
class Lineup:
    ours: Report
    candidates: tuple[Candidate, ...]
    searched: Searched


async def line_up(
    issue: Issue, issues: GuardedIssues, notes: Notes, forms: Collection[str]
) -> Lineup:
    """`issue` is visible text, and `notes` name the references that `issues` has read for it."""
    ours = await asyncio.to_thread(report_of, issue, forms)
    numbers = [int(name[1:]) for name in notes.references_read if re.fullmatch(r"#\d+", name)]
    referred = [await issues.issue(issues.asking.full_name, number) for number in numbers]
    searched = await search(ours, issues)
    others = {
        each.number: each for each in (*searched.found, *referred) if not each.is_pull_request
    }
    others.pop(issue.number, None)
    candidates = await asyncio.to_thread(ranked, ours, others.values(), numbers, forms)
    return Lineup(ours, candidates, searched)


def ranked(
    ours: Report, others: Iterable[Issue], referred: Collection[int], forms: Collection[str]
) -> tuple[Candidate, ...]:
    """The order in which GitHub gave them plays no part, so that a run can be replayed."""
    reports = [report_of(Sieve().item(issue), forms) for issue in others]
    spread = Counter(term for each in [ours, *reports] for term in _terms(each))
    rarity = {term: math.log(1 + (1 + len(reports)) / count) for term, count in spread.items()}
    candidates = [Candidate(each, _links(ours, each, referred)) for each in reports]
    scored = sorted(
        ((_score(ours, each, rarity), each) for each in candidates),
        key=lambda pair: (-pair[0], pair[1].report.issue.number),
    )
    return tuple(each for score, each in scored[:MOST_CANDIDATES] if score > 0)


def _links(ours: Report, theirs: Report, referred: Collection[int]) -> tuple[Link, ...]:
    errors = [error for key, error in ours.errors.items() if key in theirs.errors]
    links = [Link(basis="error", here=error) for error in errors[:_MOST_ERRORS]]
    depth = min(len(ours.trace), len(theirs.trace))
    if depth > 1 and ours.trace[:depth] == theirs.trace[:depth]:
        links.append(Link(basis="trace", here=" ← ".join(ours.trace[:depth])))
    if theirs.issue.number in referred:
        links.append(Link(basis="reference"))
    names = [name for name in ours.names if name in theirs.names]
    return (*links, *(Link(basis="name", here=name) for name in names[:_MOST_NAMES]))


def _score(ours: Report, candidate: Candidate, rarity: dict[str, float]) -> float:
    theirs = candidate.report
    return (
        sum(_WEIGHTS[link.basis] for link in candidate.links)
        + _cosine(_terms(ours), _terms(theirs), rarity)
        + _TITLE_WEIGHT * _cosine(ours.title_terms, theirs.title_terms, rarity)
    )


def _terms(report: Report) -> frozenset[str]:
    return report.title_terms | report.body_terms


def _cosine(one: frozenset[str], other: frozenset[str], rarity: dict[str, float]) -> float:
    def mass(terms: frozenset[str]) -> float:
        # Exact, because a set's order differs between processes and must not break a tie.
        return math.fsum(rarity[term] ** 2 for term in terms)

    return mass(one & other) / math.sqrt(mass(one) * mass(other)) if one & other else 0.0

"""The other issues that are worth a look, ranked by what they share with this one."""

import asyncio
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from app.domain.github import Issue
from app.domain.triage import Basis, Link, RelatedIssue
from app.errors import Failure
from app.investigation.discussion import TextSanitizer
from app.investigation.issue_access import GuardedIssues
from app.investigation.notes import CoverageNotes
from app.redaction import WITHHELD
from app.triage.issue_text import LONGEST_LINE, IssueText, issue_text, telling_terms

MOST_SEARCHES = 5
"""GitHub allows 30 a minute."""
ENOUGH_FOUND = 40

_WORD = re.compile(r"(?<!\w)[^\W\d]\w{1,39}(?!\w)")
_TITLE_TAG = re.compile(r"^\s*(\[[^\]]{1,20}\]:?\s*)+")
_VAGUE = telling_terms(
    """add allow support error make new option possible need cannot unable only all after before
    more still even without improve enable provide should missing question help always never"""
)


@dataclass(frozen=True)
class Searched:
    found: tuple[Issue, ...]
    answered: tuple[str, ...]
    failure: str = ""
    """A sentence for the reader, if the searches were cut short."""


def searches_for(report: IssueText) -> list[str]:
    """The most exact first. The last is one word, for a duplicate that is worded differently."""
    words = _topic(report)
    exact = [
        *(_best(_words(error), 4) for error in list(report.errors.values())[-1:]),
        *(_words(name)[-2:] for name in report.names[:1]),
        *(_words(frame)[:2] for frame in report.trace[:1]),
    ]
    wanted = [*exact[:2], words[:2], words[:1] + words[2:3], words[1:3], words[:1]]
    distinct = {frozenset(map(str.lower, each)): " ".join(each) for each in wanted if each}
    *narrow, broad = list(distinct.values()) or [""]
    return [*narrow[: MOST_SEARCHES - 1], broad] if broad else []


async def search(report: IssueText, issues: GuardedIssues) -> Searched:
    """One at a time, as GitHub asks, and no more once one has failed."""
    found: dict[int, Issue] = {}
    answered: list[str] = []
    wanted = searches_for(report)
    failure = "" if wanted else "The issue has no words to search for, so no duplicate was sought."
    for words in wanted:
        if len(found) >= ENOUGH_FOUND:
            break
        try:
            found |= {issue.number: issue for issue in await issues.search(words)}
        except Failure as cause:
            extent = "is incomplete" if answered else "failed"
            failure = f"The search for duplicates {extent}, so some may have been missed. {cause}"
            break
        answered.append(words)
    return Searched(tuple(found.values()), tuple(answered), failure)


def _topic(report: IssueText) -> list[str]:
    """The title's words, led by those that the body repeats. The body's fill up a vague title."""
    title = _best(_words(_TITLE_TAG.sub("", report.issue.title)), 20)
    title.sort(key=lambda word: not telling_terms(word) <= report.body_terms)
    opening = _best(_words(" ".join(report.passages[:3])), 3) if len(title) < 2 else []
    return _distinct([*title, *opening])


def _words(text: str) -> list[str]:
    words = _WORD.findall(text.replace(WITHHELD, " ")[:LONGEST_LINE])
    return _distinct(word for word in words if telling_terms(word) - _VAGUE)


def _distinct(words: Iterable[str]) -> list[str]:
    first: dict[frozenset[str], str] = {}
    for word in words:
        first.setdefault(telling_terms(word), word)
    return list(first.values())


def _best(words: list[str], count: int) -> list[str]:
    """Identifiers, acronyms and long words are the rarest. Participles are soonest reworded."""

    def commonness(word: str) -> tuple[bool, bool, int]:
        is_plain = len(telling_terms(word)) == 1 and not word.isupper()
        return is_plain, word.endswith(("ed", "ing", "ly")), -len(word)

    return sorted(words, key=commonness)[:count]


MOST_CANDIDATES = 8
_MOST_NAMES = 3
_MOST_ERRORS = 2
_WEIGHTS: dict[Basis, float] = {"reference": 1.0, "error": 1.0, "trace": 1.0, "name": 0.1}
_TITLE_WEIGHT = 0.3


@dataclass(frozen=True)
class Candidate:
    report: IssueText
    links: tuple[Link, ...]
    """What code found by itself."""

    def relative(self, reason: str = "", quotations: Sequence[Link] = ()) -> RelatedIssue:
        issue = self.report.issue
        return RelatedIssue(
            number=issue.number,
            title=issue.title,
            state=issue.state,
            reason=reason,
            evidence=(*quotations, *self.links),
        )


@dataclass(frozen=True)
class DuplicateCandidates:
    ours: IssueText
    candidates: tuple[Candidate, ...]
    searched: Searched


async def find_candidates(
    issue: Issue, issues: GuardedIssues, notes: CoverageNotes, forms: Collection[str]
) -> DuplicateCandidates:
    """`issue` is visible text, and `notes` name the references that `issues` has read for it."""
    ours = await asyncio.to_thread(issue_text, issue, forms)
    numbers = [int(name[1:]) for name in notes.references_read if re.fullmatch(r"#\d+", name)]
    referred = [await issues.issue(issues.asking.full_name, number) for number in numbers]
    searched = await search(ours, issues)
    others = {
        each.number: each for each in (*searched.found, *referred) if not each.is_pull_request
    }
    others.pop(issue.number, None)
    candidates = await asyncio.to_thread(ranked, ours, others.values(), numbers, forms)
    return DuplicateCandidates(ours, candidates, searched)


def ranked(
    ours: IssueText, others: Iterable[Issue], referred: Collection[int], forms: Collection[str]
) -> tuple[Candidate, ...]:
    """The order in which GitHub gave them plays no part, so that a run can be replayed."""
    reports = [issue_text(TextSanitizer().item(issue), forms) for issue in others]
    spread = Counter(term for each in [ours, *reports] for term in _terms(each))
    rarity = {term: math.log(1 + (1 + len(reports)) / count) for term, count in spread.items()}
    candidates = [Candidate(each, _links(ours, each, referred)) for each in reports]
    scored = sorted(
        ((_score(ours, each, rarity), each) for each in candidates),
        key=lambda pair: (-pair[0], pair[1].report.issue.number),
    )
    return tuple(each for score, each in scored[:MOST_CANDIDATES] if score > 0)


def _links(ours: IssueText, theirs: IssueText, referred: Collection[int]) -> tuple[Link, ...]:
    errors = [error for key, error in ours.errors.items() if key in theirs.errors]
    links = [Link(basis="error", here=error) for error in errors[:_MOST_ERRORS]]
    depth = min(len(ours.trace), len(theirs.trace))
    if depth > 1 and ours.trace[:depth] == theirs.trace[:depth]:
        links.append(Link(basis="trace", here=" ← ".join(ours.trace[:depth])))
    if theirs.issue.number in referred:
        links.append(Link(basis="reference"))
    names = [name for name in ours.names if name in theirs.names]
    return (*links, *(Link(basis="name", here=name) for name in names[:_MOST_NAMES]))


def _score(ours: IssueText, candidate: Candidate, rarity: dict[str, float]) -> float:
    theirs = candidate.report
    return (
        sum(_WEIGHTS[link.basis] for link in candidate.links)
        + _cosine(_terms(ours), _terms(theirs), rarity)
        + _TITLE_WEIGHT * _cosine(ours.title_terms, theirs.title_terms, rarity)
    )


def _terms(report: IssueText) -> frozenset[str]:
    return report.title_terms | report.body_terms


def _cosine(one: frozenset[str], other: frozenset[str], rarity: dict[str, float]) -> float:
    def mass(terms: frozenset[str]) -> float:
        # Exact, because a set's order differs between processes and must not break a tie.
        return math.fsum(rarity[term] ** 2 for term in terms)

    return mass(one & other) / math.sqrt(mass(one) * mass(other)) if one & other else 0.0

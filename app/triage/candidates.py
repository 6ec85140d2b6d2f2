"""Searches for possible duplicates of an issue, and ranks them by what they share with it."""

import asyncio
import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from app.domain.github import Issue
from app.domain.triage import Basis, Link, RelatedIssue
from app.errors import Failure
from app.investigation.issue_access import GuardedIssues
from app.investigation.notes import CoverageNotes
from app.investigation.sanitizer import TextSanitizer, map_in_thread
from app.redaction import WITHHELD
from app.triage.issue_text import MAX_LINE_LENGTH, IssueText, distinctive_terms, parse_issue_text

MAX_SEARCHES = 5
"""GitHub allows 30 a minute."""
ENOUGH_RESULTS = 40

_WORD = re.compile(r"(?<!\w)[^\W\d]\w{1,39}(?!\w)")
_TITLE_TAG = re.compile(r"^\s*(\[[^\]]{1,20}\]:?\s*)+")
_VAGUE = distinctive_terms(
    """add allow support error make new option possible need cannot unable only all after before
    more still even without improve enable provide should missing question help always never"""
)

MAX_CANDIDATES = 8
_MAX_NAMES = 3
_MAX_ERRORS = 2
_WEIGHTS: dict[Basis, float] = {"reference": 1.0, "error": 1.0, "trace": 1.0, "name": 0.1}
_TITLE_WEIGHT = 0.3


@dataclass(frozen=True)
class SearchOutcome:
    found: tuple[Issue, ...]
    answered: tuple[str, ...]
    failure: str = ""
    """A sentence for the reader, if the searches were cut short."""


def build_searches(text: IssueText) -> list[str]:
    """The queries, most exact first. The last is one word, to find a reworded duplicate."""
    words = _topic(text)
    exact = [
        *(_rarest(_words(error), 4) for error in list(text.errors.values())[-1:]),
        *(_words(name)[-2:] for name in text.names[:1]),
        *(_words(frame)[:2] for frame in text.trace[:1]),
    ]
    wanted = [*exact[:2], words[:2], words[:1] + words[2:3], words[1:3], words[:1]]
    distinct = {frozenset(map(str.lower, each)): " ".join(each) for each in wanted if each}
    *narrow, broad = list(distinct.values()) or [""]
    return [*narrow[: MAX_SEARCHES - 1], broad] if broad else []


async def _run_searches(text: IssueText, issues: GuardedIssues) -> SearchOutcome:
    """Search one query at a time, as GitHub asks, and stop at the first failure."""
    found: dict[int, Issue] = {}
    answered: list[str] = []
    wanted = build_searches(text)
    failure = "" if wanted else "The issue has no words to search for, so no duplicate was sought."
    for words in wanted:
        if len(found) >= ENOUGH_RESULTS:
            break
        try:
            found |= {issue.number: issue for issue in await issues.search(words)}
        except Failure as cause:
            extent = "is incomplete" if answered else "failed"
            failure = f"The search for duplicates {extent}, so some may have been missed. {cause}"
            break
        answered.append(words)
    return SearchOutcome(tuple(found.values()), tuple(answered), failure)


def _topic(text: IssueText) -> list[str]:
    """The title's words, first those that the body repeats. A vague title adds the body's."""
    title = _rarest(_words(_TITLE_TAG.sub("", text.issue.title)), 20)
    title.sort(key=lambda word: not distinctive_terms(word) <= text.body_terms)
    opening = _rarest(_words(" ".join(text.passages[:3])), 3) if len(title) < 2 else []
    return _distinct([*title, *opening])


def _words(text: str) -> list[str]:
    words = _WORD.findall(text.replace(WITHHELD, " ")[:MAX_LINE_LENGTH])
    return _distinct(word for word in words if distinctive_terms(word) - _VAGUE)


def _distinct(words: Iterable[str]) -> list[str]:
    first: dict[frozenset[str], str] = {}
    for word in words:
        first.setdefault(distinctive_terms(word), word)
    return list(first.values())


def _rarest(words: list[str], count: int) -> list[str]:
    """Prefer identifiers, acronyms and long words. Participles are often reworded."""

    def commonness(word: str) -> tuple[bool, bool, int]:
        is_plain = len(distinctive_terms(word)) == 1 and not word.isupper()
        return is_plain, word.endswith(("ed", "ing", "ly")), -len(word)

    return sorted(words, key=commonness)[:count]


@dataclass(frozen=True)
class Candidate:
    text: IssueText
    links: tuple[Link, ...]
    """What the two issues share, as found without the model."""

    def as_related_issue(self, reason: str = "", quotations: Sequence[Link] = ()) -> RelatedIssue:
        issue = self.text.issue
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
    search: SearchOutcome


async def find_candidates(
    issue: Issue, issues: GuardedIssues, notes: CoverageNotes, templates: Collection[str]
) -> DuplicateCandidates:
    """`issue` is visible text, and `notes` name the references that `issues` has read for it."""
    ours = await asyncio.to_thread(parse_issue_text, issue, templates)
    written = (name for name in notes.references_read if name not in notes.relatives)
    numbers = [int(name[1:]) for name in written if re.fullmatch(r"#\d+", name)]
    referred = [await issues.issue(issues.asking.full_name, number) for number in numbers]
    outcome = await _run_searches(ours, issues)
    others = {each.number: each for each in (*outcome.found, *referred) if not each.is_pull_request}
    others.pop(issue.number, None)
    texts = await map_in_thread(candidate_reader(templates), others.values())
    candidates = await asyncio.to_thread(rank_candidates, ours, texts, numbers)
    return DuplicateCandidates(ours, candidates, outcome)


def candidate_reader(templates: Collection[str]) -> Callable[[Issue], IssueText]:
    """The issues that it reads share one sanitizer, and so one limit on the work."""
    sanitizer = TextSanitizer()
    return lambda issue: parse_issue_text(sanitizer.item(issue), templates)


def rank_candidates(
    ours: IssueText, texts: Sequence[IssueText], referred: Collection[int]
) -> tuple[Candidate, ...]:
    """The best candidates. GitHub's order is ignored, so that a run can be replayed."""
    issue_counts = Counter(term for each in [ours, *texts] for term in _terms(each))
    rarity = {term: math.log(1 + (1 + len(texts)) / count) for term, count in issue_counts.items()}
    candidates = [Candidate(each, _links(ours, each, referred)) for each in texts]
    scored = sorted(
        ((_score(ours, each, rarity), each) for each in candidates),
        key=lambda pair: (-pair[0], pair[1].text.issue.number),
    )
    return tuple(each for score, each in scored[:MAX_CANDIDATES] if score > 0)


def _links(ours: IssueText, theirs: IssueText, referred: Collection[int]) -> tuple[Link, ...]:
    errors = [error for key, error in ours.errors.items() if key in theirs.errors]
    links = [Link(basis="error", here=error) for error in errors[:_MAX_ERRORS]]
    depth = min(len(ours.trace), len(theirs.trace))
    if depth > 1 and ours.trace[:depth] == theirs.trace[:depth]:
        links.append(Link(basis="trace", here=" ← ".join(ours.trace[:depth])))
    if theirs.issue.number in referred:
        links.append(Link(basis="reference"))
    names = [name for name in ours.names if name in theirs.names]
    return (*links, *(Link(basis="name", here=name) for name in names[:_MAX_NAMES]))


def _score(ours: IssueText, candidate: Candidate, rarity: dict[str, float]) -> float:
    theirs = candidate.text
    return (
        sum(_WEIGHTS[link.basis] for link in candidate.links)
        + _cosine(_terms(ours), _terms(theirs), rarity)
        + _TITLE_WEIGHT * _cosine(ours.title_terms, theirs.title_terms, rarity)
    )


def _terms(text: IssueText) -> frozenset[str]:
    return text.title_terms | text.body_terms


def _cosine(one: frozenset[str], other: frozenset[str], rarity: dict[str, float]) -> float:
    def squared_norm(terms: frozenset[str]) -> float:
        # `fsum` is exact, so a set's order, which differs between processes, cannot change a tie.
        return math.fsum(rarity[term] ** 2 for term in terms)

    return (
        squared_norm(one & other) / math.sqrt(squared_norm(one) * squared_norm(other))
        if one & other
        else 0.0
    )

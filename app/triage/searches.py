"""A few issue searches. GitHub wants every word to match, so each is short and has one angle."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.errors import Failure
from app.github.facts import Issue
from app.investigation.guarded import GuardedIssues
from app.text.secrets import WITHHELD
from app.triage.report import LONGEST_LINE, Report, telling_terms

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


def searches_for(report: Report) -> list[str]:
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


async def search(report: Report, issues: GuardedIssues) -> Searched:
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


def _topic(report: Report) -> list[str]:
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

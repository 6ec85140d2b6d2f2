"""Finds the issues and pull requests that a text refers to, and fetches them."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from app.domain.github import Issue, PullRequest, Relative, Repository
from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME, GuardedIssues
from app.investigation.links import without_link_texts
from app.investigation.sanitizer import map_in_thread
from app.markdown import TooComplex, without_code

MOST_REFERENCES = 30

_GITHUB = "github.com"
_KEYWORD = r"issues?|fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|review|address(?:es)?|gh|prs?"
_REFERENCE = re.compile(
    rf"""(?: https?://(?P<host>[\w.:-]{{1,260}})/(?P<linked>{REPOSITORY_NAME})/(?:issues|pull)/
          | ^/(?P<rooted>{REPOSITORY_NAME})/(?:issues|pull)/
          | ^(?:\.\./){{1,2}}(?:issues|pull)/
          | (?<![\w./-])(?P<named>{REPOSITORY_NAME})\#
          | (?<![a-z0-9])(?:{_KEYWORD}|pull(?:[\s\xa0-]{{1,3}}request)?)[*_:\s\xa0\[]{{0,8}}\#
          | (?<![\w/-])gh-
          | (?P<bare>(?<![\w&/\#])\#)
        )(?P<number>[1-9]\d{{0,8}})(?![a-z0-9]|\.\d)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.MULTILINE,
)

Relation = Literal["reference", "parent", "sub-issue"]


@dataclass(frozen=True)
class Reference:
    repository: str
    number: int
    is_bare: bool = False
    """Whether it is a `#12` with no word such as "see" or "fixes" before it."""
    other_host: str = ""
    """The host of a URL that is not on the same GitHub as the issue."""
    relation: Relation = "reference"


@dataclass(frozen=True)
class Fetched:
    name: str
    item: Issue | PullRequest
    relation: Relation = "reference"


@dataclass(frozen=True)
class References:
    """Names are `#12` within the asking repository, and `owner/name#12` elsewhere."""

    read: tuple[Fetched, ...] = ()
    missing: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    """Bare numbers such as `#3`, which are often colours or list items and not references."""
    past_limit: tuple[str, ...] = ()


def find_references(markdown: str, asking: Repository) -> Iterator[Reference]:
    """In order of appearance. A link refers to its target, whatever its text says.

    Code has no references, nor has text too complex to read.
    """
    try:
        prose = without_link_texts(without_code(markdown))
    except TooComplex:
        return
    own_host = host_of(asking)
    for found in _REFERENCE.finditer(prose):
        host = normalize_host(found["host"] or own_host)
        yield Reference(
            repository=found["linked"] or found["rooted"] or found["named"] or asking.full_name,
            number=int(found["number"]),
            is_bare=bool(found["bare"]),
            other_host="" if host == own_host else host,
        )


async def fetch_references(
    texts: Sequence[str], issues: GuardedIssues, own_number: int, relatives: Sequence[Relative] = ()
) -> References:
    """Fetches the first `MOST_REFERENCES`. Pass visible text, with the most important first.

    The parent comes before what the texts refer to, and the sub-issues after.
    """
    written = await map_in_thread(lambda text: [*find_references(text, issues.asking)], texts)
    ordered = chain(
        (Reference(r.repository, r.number, relation="parent") for r in relatives if r.is_parent),
        *written,
        (
            Reference(r.repository, r.number, relation="sub-issue")
            for r in relatives
            if not r.is_parent
        ),
    )
    found = await asyncio.to_thread(_references_by_name, ordered, issues, own_number)
    wanted = [name for name, reference in found.items() if not reference.is_bare]
    taken = wanted[:MOST_REFERENCES]
    items = await asyncio.gather(*(_fetch(found[name], issues) for name in taken))
    return References(
        read=tuple(
            Fetched(name, item, found[name].relation)
            for name, item in zip(taken, items, strict=True)
            if item
        ),
        missing=tuple(name for name, item in zip(taken, items, strict=True) if not item),
        skipped=tuple(name for name, reference in found.items() if reference.is_bare),
        past_limit=tuple(wanted[MOST_REFERENCES:]),
    )


def host_of(repository: Repository) -> str:
    return normalize_host(repository.url.partition("://")[2].partition("/")[0] or _GITHUB)


def normalize_host(host: str) -> str:
    return host.lower().removeprefix("www.").removeprefix("redirect.")


def _references_by_name(
    found: Iterable[Reference], issues: GuardedIssues, own_number: int
) -> dict[str, Reference]:
    first: dict[str, tuple[str, Reference]] = {}
    for reference in sorted(found, key=lambda reference: reference.is_bare):
        name = _name(reference, issues)
        first.setdefault(name.lower(), (name, reference))
    first.pop(f"#{own_number}", None)
    return dict(first.values())


def _name(reference: Reference, issues: GuardedIssues) -> str:
    if reference.other_host:
        return f"{reference.other_host}/{reference.repository}#{reference.number}"
    return issues.name(reference.repository, reference.number)


async def _fetch(reference: Reference, issues: GuardedIssues) -> Issue | PullRequest | None:
    if reference.other_host:
        return None
    try:
        issue = await issues.issue(reference.repository, reference.number)
        if issue.is_pull_request:
            return await issues.pull_request(reference.repository, reference.number)
    except Failure:
        return None
    return issue

"""Issue search: whole words, `OR` between them, and the qualifiers that choose issues."""

import re
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web

from app.sandbox import access
from app.sandbox.content import Issue, Repository
from app.sandbox.errors import Invalid
from app.sandbox.records import Json
from app.sandbox.rest.routing import Call, Routes

LONGEST_TEXT = 256
MOST_OPERATORS = 5
MOST_RESULTS = 1000
_TERM = re.compile(r'(?:(repo|is|type|state|label|author|in):)?("[^"]*"|\S+)')
_KINDS = {"is:issue", "is:pr", "is:pull-request"}

routes = Routes()


@dataclass
class SearchQuery:
    repositories: set[str] = field(default_factory=set)
    facts: set[str] = field(default_factory=set)
    alternatives: list[list[str]] = field(default_factory=lambda: [[]])
    """An issue matches if it has all the phrases of any one of these."""

    def matches(self, issue: Issue) -> bool:
        parts = [issue.title, issue.body or "", *(comment.body for comment in issue.comments)]
        text = _words(" ".join(parts))
        return self.facts <= _facts(issue) and any(
            all(phrase in text for phrase in phrases) for phrases in self.alternatives
        )


@routes.anyone("GET", "/search/issues")
async def search_issues(call: Call) -> web.Response:
    query = _parse(call.query.get("q", ""))
    if call.token and call.token.via_app and not query.facts & _KINDS:
        raise Invalid("q", message="Query must include 'is:issue' or 'is:pull-request'")
    issues = [
        issue
        for each in _searchable_repositories(call, query)
        for issue in reversed(each.live_issues)
    ]
    return call.page(
        [issue for issue in issues if query.matches(issue)][:MOST_RESULTS],
        partial(_result, call),
        "items",
        incomplete_results=False,
        search_type="lexical",
    )


def _result(call: Call, issue: Issue) -> Json:
    result = {**call.shapes.issue(issue), "score": 1.0}
    if issue.body is None:
        del result["body"]  # In search results, the OpenAPI description forbids a null body.
    return result


def _searchable_repositories(call: Call, query: SearchQuery) -> list[Repository]:
    may_read = call.token and call.token.allows("issues", "read")
    readable = {
        each.full_name.lower(): each
        for each in call.github.repositories.values()
        if not each.private or (may_read and access.has_grant(call.github, call.token, each))
    }
    if not query.repositories:
        return list(readable.values())
    if not query.repositories & readable.keys():
        raise Invalid("q", message="The listed users and repositories cannot be searched.")
    return [each for name, each in readable.items() if name in query.repositories]


def _parse(text: str) -> SearchQuery:
    terms = _TERM.findall(text)
    free = [value for qualifier, value in terms if not qualifier]
    _require_within_limits(terms, free)
    query = SearchQuery()
    for qualifier, value in terms:
        plain = value.strip('"').lower()
        if qualifier == "repo":
            query.repositories.add(plain)
        elif qualifier in ("is", "type", "state"):
            query.facts.add(f"is:{plain}")
        elif qualifier in ("label", "author"):
            query.facts.add(f"{qualifier}:{plain}")
    for value in free:
        if value == "OR":
            query.alternatives.append([])
        elif value != "AND":
            query.alternatives[-1].append(_words(value))
    return query


def _require_within_limits(terms: list[tuple[str, str]], free: list[str]) -> None:
    words = [value.strip('"') for value in free if value not in ("AND", "OR", "NOT")]
    if not terms:
        raise Invalid("q", "missing")
    if len(" ".join(words)) > LONGEST_TEXT:
        raise Invalid("q", message=f"The search is longer than {LONGEST_TEXT} characters.")
    if len(free) - len(words) > MOST_OPERATORS:
        raise Invalid("q", message="More than five AND / OR / NOT operators were used.")


def _facts(issue: Issue) -> set[str]:
    kinds = {"is:pr", "is:pull-request"} if issue.pull_request else {"is:issue"}
    return {
        *kinds,
        f"is:{issue.state}",
        "is:private" if issue.repository.private else "is:public",
        "is:merged" if issue.pull_request and issue.pull_request.merged else "is:unmerged",
        f"author:{issue.user.login.lower() if issue.user else 'ghost'}",
        *(f"label:{name.lower()}" for name in issue.label_names),
    }


def _words(text: str) -> str:
    return " " + "".join(f"{word} " for word in re.findall(r"\w+", text.lower()))

"""Reads an issue's sub-issues and blockers, and finds the issues that the App opened."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from app.domain.github import IssueHandle, NotFound
from app.errors import Failure
from app.github.api import GitHubAPI
from app.github.paths import repository_path
from app.github.payloads import login_of, read_as

MOST_ISSUES_SEARCHED = 10_000


@dataclass(frozen=True)
class OpenedIssue:
    handle: IssueHandle
    title: str
    body: str


class IssueRelations:
    """Links are returned as issue ids, not numbers, or as None if the host lacks the feature."""

    def __init__(self, api: GitHubAPI, repository: str) -> None:
        self._api = api
        self._issues = f"{repository_path(repository)}/issues"

    async def sub_issues(self, parent: int) -> set[int] | None:
        return await self._ids(f"{parent}/sub_issues")

    async def blockers(self, number: int) -> set[int] | None:
        return await self._ids(f"{number}/dependencies/blocked_by")

    async def opened_by(self, login: str, *, after: int) -> AsyncIterator[OpenedIssue]:
        """The issues that `login` has opened since issue number `after`, the newest first.

        This lists issues, because the search index lags.
        """
        url = self._issues + "{?creator,state,per_page}"
        searched = 0
        async for issue in self._api.getiter(
            url, {"creator": login, "state": "all", "per_page": 100}
        ):
            if issue["number"] <= after:
                return
            if (searched := searched + 1) > MOST_ISSUES_SEARCHED:
                raise Failure(
                    "too-many-issues",
                    f"The App has opened more than {MOST_ISSUES_SEARCHED:,} issues since this "
                    "one, which are too many to check for duplicates. Plan in a new issue.",
                )
            if login_of(issue) == login:
                yield OpenedIssue(
                    read_as(IssueHandle, issue), issue["title"], issue.get("body") or ""
                )

    async def _ids(self, path: str) -> set[int] | None:
        url = f"{self._issues}/{path}?per_page=100"
        try:
            return {issue["id"] async for issue in self._api.getiter(url)}
        except NotFound:
            return None

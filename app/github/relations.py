"""Reads an issue's sub-issues and blockers, and finds the issues that the App opened."""

from datetime import datetime

from app.domain.github import IssueHandle, NotFound
from app.github.api import GitHubAPI
from app.github.paths import repository_path
from app.github.payloads import login_of, read_as


class IssueRelations:
    """Links are returned as issue ids, not numbers, or as None if the host lacks the feature."""

    def __init__(self, api: GitHubAPI, repository: str) -> None:
        self._api = api
        self._issues = f"{repository_path(repository)}/issues"

    async def sub_issues(self, parent: int) -> set[int] | None:
        return await self._ids(f"{parent}/sub_issues")

    async def blockers(self, number: int) -> set[int] | None:
        return await self._ids(f"{number}/dependencies/blocked_by")

    async def find_issue(
        self, login: str, since: datetime, *, body_prefix: str
    ) -> IssueHandle | None:
        """The issue by `login` whose body starts with `body_prefix`.

        The author must match because anyone can copy the prefix. This lists issues, because the
        search index lags.
        """
        url = self._issues + "{?creator,state,since,per_page}"
        query = {"creator": login, "state": "all", "since": f"{since:%Y-%m-%dT%H:%M:%SZ}"}
        async for issue in self._api.getiter(url, {**query, "per_page": 100}):
            if login_of(issue) == login and (issue.get("body") or "").startswith(body_prefix):
                return read_as(IssueHandle, issue)
        return None

    async def _ids(self, path: str) -> set[int] | None:
        url = f"{self._issues}/{path}?per_page=100"
        try:
            return {issue["id"] async for issue in self._api.getiter(url)}
        except NotFound:
            return None

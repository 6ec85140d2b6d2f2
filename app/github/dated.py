"""Issues and pull requests with their dates, for telling what was known at an earlier time."""

from datetime import datetime

from app.domain.github import Issue
from app.github import payloads
from app.github.errors import Rejected
from app.github.reader import GitHubReader
from app.values import Value

# As for `/commits/{ref}`. GitHub's description names no status for a commit that was never pushed.
UNKNOWN_COMMIT = 422


class DatedIssue(Value):
    """An issue or a pull request."""

    issue: Issue
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None = None
    merged_at: datetime | None = None


class DatedReader(GitHubReader):
    async def dated_issue(self, repository: str, number: int) -> DatedIssue:
        data = await self._get(repository, f"/issues/{number}")
        return _dated(data | {"merged_at": (data.get("pull_request") or {}).get("merged_at")})

    async def merged_pull_request(self, repository: str, commit: str) -> DatedIssue | None:
        """The first that brought this commit in, whether by a merge, a squash or a rebase."""
        try:
            found = await self._get(repository, f"/commits/{commit}/pulls")
        except Rejected as rejection:
            if rejection.status == UNKNOWN_COMMIT:
                return None
            raise
        merged = [data for data in found if data.get("merged_at")]
        return _dated(min(merged, key=lambda data: data["merged_at"])) if merged else None


def _dated(data: payloads.Json) -> DatedIssue:
    return payloads.read_as(DatedIssue, data | {"issue": payloads.issue_from(data)})

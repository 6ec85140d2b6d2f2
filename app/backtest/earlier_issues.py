"""GitHub as it stood before a fix, for the references and the tools of a replay."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from app.backtest.cases import Cutoff
from app.domain.github import Comment, Issue, NotFound, PullRequest, Relative, Repository
from app.github.dated import DatedIssue, DatedReader


def written_before(comments: Iterable[Comment], cutoff: Cutoff) -> list[Comment]:
    """A comment that was edited later is left out, since GitHub gives only its last text."""
    return [comment for comment in comments if comment.updated_at < cutoff.time]


class EarlierIssues:
    """An `IssueSource` in which whatever came after the cutoff does not exist.

    A pull request exists only if it was closed by then: an open one has had later commits.
    """

    def __init__(self, reader: DatedReader, repository: str, cutoff: Cutoff) -> None:
        self._reader = reader
        self._cutoff = cutoff
        self._fix = (repository.lower(), cutoff.pull_request)
        self._issues: dict[tuple[str, int], DatedIssue] = {}

    async def repository(self, repository: str) -> Repository:
        return await self._reader.repository(repository)

    async def permission(self, repository: str, login: str) -> tuple[str, str | None]:
        return await self._reader.permission(repository, login)

    async def issue(self, repository: str, number: int) -> Issue:
        key = (repository.lower(), number)
        if key not in self._issues:
            self._issues[key] = await self._reader.dated_issue(repository, number)
        dated, time = self._issues[key], self._cutoff.time
        was_closed = dated.closed_at is not None and dated.closed_at < time
        exists = was_closed if dated.issue.is_pull_request else dated.created_at < time
        if not exists or key == self._fix:
            raise NotFound(f"{repository}#{number}")
        state = "closed" if was_closed else "open"
        return dated.issue.model_copy(update={"state": state, "labels": ()})

    async def comments(self, repository: str, number: int) -> Sequence[Comment]:
        return written_before(await self._reader.comments(repository, number), self._cutoff)

    async def referenced_pull_request(self, repository: str, number: int) -> PullRequest:
        await self.issue(repository, number)
        return await self._reader.referenced_pull_request(repository, number)

    async def relatives(self, repository: str, number: int) -> Sequence[Relative]:
        found = await self._reader.relatives(repository, number)
        return [each for each in found if await self._earlier(each.repository, each.number)]

    async def file(self, repository: str, commit: str, path: str) -> bytes | None:
        """Any commit could be a later one. The earlier ones are read from the checkout."""
        return None

    async def search_issues(self, repository: str, words: str) -> Sequence[Issue]:
        found = await self._reader.search_issues(repository, words)
        return [issue for each in found if (issue := await self._earlier(repository, each.number))]

    async def _earlier(self, repository: str, number: int) -> Issue | None:
        with suppress(NotFound):
            return await self.issue(repository, number)
        return None

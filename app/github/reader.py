"""Reads repositories, issues, files and roles from GitHub's REST API. Nothing here can write."""

import asyncio
import base64
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, NamedTuple

from app.domain.discussion_limits import (
    MAX_CHECKED_DIFF_CHARACTERS,
    MAX_REFERENCED_DIFF_CHARACTERS,
    MAX_REFERENCED_FILES,
    DiffAllowance,
    NewestComments,
)
from app.domain.github import (
    ChangedFile,
    Comment,
    Issue,
    NotFound,
    PullRequest,
    RecordedRead,
    Relative,
    Repository,
)
from app.errors import Failure
from app.github import payloads
from app.github.api import GitHubAPI
from app.github.comment_pages import list_comments
from app.github.errors import Rejected
from app.github.paths import repository_path, segment, segments

PAGE_SIZE = 100
MOST_FILES_LISTED = 3_000
"""GitHub lists no more of a pull request."""
MOST_OPEN_ISSUES_LISTED = 500
SEARCH_RESULTS = 20
LONGEST_SEARCH = 200
SECONDS_FOR_A_SEARCH = 20

Fetch = Callable[[], Awaitable[Any]]


class ReadLog:
    """Records GitHub's responses, and replays them when a run repeats a read or is resumed."""

    def __init__(self, earlier: Mapping[str, RecordedRead]) -> None:
        self.reads = dict(earlier)

    async def read(self, what: str, fetch: Fetch) -> Any:
        read = self.reads.get(what) or self.reads.setdefault(what, await _record(fetch))
        if read.missing:
            raise NotFound(what)
        if read.failure:
            raise Failure(*read.failure)
        return read.answer


async def _record(fetch: Fetch) -> RecordedRead:
    try:
        return RecordedRead(answer=await fetch())
    except NotFound:
        return RecordedRead(missing=True)
    except Failure as failure:
        return RecordedRead(failure=(failure.code, failure.message))


class Blob(NamedTuple):
    id: str
    content: bytes | None
    """None for a file over 1 MB, a submodule, or a link that leads to no file."""


class GitHubReader:
    """An `IssueSource`, with the other reads that a command needs.

    `api_for_other` may return a client with a different token for another repository.
    """

    def __init__(
        self,
        api: GitHubAPI,
        api_for_other: Callable[[str], Awaitable[GitHubAPI | None]] | None = None,
    ) -> None:
        self._api = api
        self._api_for_other = api_for_other
        self._log: ReadLog | None = None

    def with_read_log(self, log: ReadLog) -> "GitHubReader":
        reader = GitHubReader(self._api, self._api_for_other)
        reader._log = log
        return reader

    async def repository(self, repository: str) -> Repository:
        with _not_found_as(repository):
            return payloads.repository_from(await self._get(repository, ""))

    async def issue(self, repository: str, number: int) -> Issue:
        with _not_found_as(f"{repository}#{number}"):
            return payloads.issue_from(await self._get(repository, f"/issues/{number}"))

    async def closed_among(self, repository: str, numbers: Collection[int]) -> set[int]:
        """Those that are known not to be open. With many open issues, the oldest stay unknown."""
        missing, listed, oldest = set(numbers), 0, min(numbers)
        # By default GitHub lists the open issues and pull requests, the newest first.
        async for item in self._items(repository, "/issues"):
            missing.discard(item["number"])
            if (listed := listed + 1) == MOST_OPEN_ISSUES_LISTED or item["number"] <= oldest:
                return {number for number in missing if number > item["number"]}
        return missing

    async def comments(
        self, repository: str, number: int, since: datetime | None = None
    ) -> list[Comment]:
        """Oldest first. In a very long thread, the oldest come without their text."""
        start = f"{since:%Y-%m-%dT%H:%M:%SZ}" if since else ""

        async def fetch() -> list[Comment]:
            api, newest = await self._api_for(repository), NewestComments()
            async for comment in list_comments(api, repository, number, since):
                newest.add(comment)
            return newest.comments

        what = f"{repository}/issues/{number}/comments {start}"
        with _not_found_as(f"{repository}#{number}"):
            return await self._values(Comment, what, fetch)

    async def relatives(self, repository: str, number: int) -> list[Relative]:
        path = f"/issues/{number}"

        async def fetch() -> list[Relative]:
            api, found = await self._api_for(repository), []
            with suppress(NotFound):
                parent = await api.getitem(f"{repository_path(repository)}{path}/parent")
                found.append(payloads.relative_from(parent, is_parent=True))
            with suppress(NotFound):
                async for child in self._items(repository, f"{path}/sub_issues"):
                    found.append(payloads.relative_from(child))
            return found

        return await self._values(Relative, f"{repository}{path} relatives", fetch)

    async def comment(self, repository: str, comment_id: int) -> Comment | None:
        try:
            data = await self._get(repository, f"/issues/comments/{comment_id}")
        except NotFound:
            return None
        return payloads.comment_from(data)

    async def referenced_pull_request(self, repository: str, number: int) -> PullRequest:
        """With as many of its files and diffs as a reference can show."""
        diffs = DiffAllowance(MAX_REFERENCED_DIFF_CHARACTERS)
        return await self._pull_request(repository, number, MAX_REFERENCED_FILES, diffs.fit)

    async def pull_request(
        self, repository: str, number: int, planned: Collection[str] = ()
    ) -> PullRequest:
        """With every file that GitHub lists. Other files leave room for the `planned` ones."""
        for_planned = DiffAllowance(MAX_CHECKED_DIFF_CHARACTERS)
        for_others = DiffAllowance(MAX_CHECKED_DIFF_CHARACTERS)

        def fit(file: ChangedFile) -> ChangedFile:
            is_planned = file.path in planned or file.previous_path in planned
            return (for_planned if is_planned else for_others).fit(file)

        return await self._pull_request(repository, number, MOST_FILES_LISTED, fit)

    async def _pull_request(
        self,
        repository: str,
        number: int,
        most_files: int,
        fit: Callable[[ChangedFile], ChangedFile],
    ) -> PullRequest:
        path = f"/pulls/{number}/files"

        async def fetch() -> list[ChangedFile]:
            files = []
            async for item in self._items(repository, path):
                files.append(fit(payloads.changed_file_from(item)))
                if len(files) == most_files:
                    break
            return files

        with _not_found_as(f"Pull request {repository}#{number}"):
            data = await self._get(repository, f"/pulls/{number}")
            files = await self._values(ChangedFile, f"{repository}{path} {most_files}", fetch)
        return PullRequest(
            **payloads.issue_from(data).model_dump(),
            merged=bool(data.get("merged")),
            files=tuple(files),
            files_complete=len(files) >= data.get("changed_files", 0),
        )

    async def search_issues(self, repository: str, words: str) -> list[Issue]:
        # Quote each word, so that none can act as a search qualifier or an operator.
        terms = " ".join(f'"{word}"' for word in re.findall(r"\w+", words[:LONGEST_SEARCH]))
        if not terms:
            return []
        api = await self._api_for(repository)
        query = {"q": f"repo:{repository} is:issue {terms}", "per_page": str(SEARCH_RESULTS)}
        found = await self._read(query["q"], lambda: _search(api, query))
        return [payloads.issue_from(item) for item in found["items"]]

    async def labels(self, repository: str) -> dict[str, str]:
        """Each of the repository's labels, with its description."""

        async def fetch() -> dict[str, str]:
            return {
                label["name"]: label.get("description") or ""
                async for label in self._items(repository, "/labels")
            }

        return dict(await self._read(f"{repository}/labels", fetch))

    async def permission(self, repository: str, login: str) -> tuple[str, str | None]:
        """`permission` and `role_name`, as the collaborator endpoint gives them."""
        try:
            data = await self._get(repository, f"/collaborators/{segment(login)}/permission")
        except NotFound:
            return "none", None
        return data["permission"], data.get("role_name")

    async def is_team_member(self, organization: str, team: str, login: str) -> bool:
        path = f"/orgs/{segment(organization)}/teams/{segment(team)}/memberships/{segment(login)}"
        try:
            return bool((await self._api.getitem(path))["state"] == "active")
        except NotFound:
            return False

    async def head(self, repository: Repository) -> str | None:
        """The commit at the tip of the default branch; None in an empty repository."""
        api = await self._api_for(repository.full_name)
        branch = segments(f"heads/{repository.default_branch}")
        try:
            with _not_found_as(f"The default branch of {repository.full_name}"):
                commit: str | dict[str, str] = await api.getitem(
                    f"{repository_path(repository.full_name)}/commits/{branch}",
                    accept="application/vnd.github.sha",
                )
        except Rejected as rejection:
            if rejection.status == 409:
                return None
            raise
        # A proxy may drop the media type, and the whole commit then comes back.
        return commit.strip() if isinstance(commit, str) else commit["sha"]

    async def file(self, repository: str, commit: str, path: str) -> bytes | None:
        """None if there is no such file."""
        data = await self._contents(repository, commit, path)
        if data is None:
            return None
        if isinstance(data, list) or data.get("type") != "file":
            raise Failure("not-a-file", f"{repository} has no regular file at that path.")
        if data.get("encoding") != "base64":  # GitHub leaves the content out past a megabyte.
            raise Failure("file-too-large", f"That file of {repository} is over 1 MB.")
        return base64.b64decode(data["content"])

    async def blob(self, repository: str, commit: str, path: str) -> Blob | None:
        """None if there is nothing at that path, or a folder."""
        data = await self._contents(repository, commit, path)
        if data is None or isinstance(data, list):
            return None
        is_inline = data.get("encoding") == "base64"
        return Blob(data["sha"], base64.b64decode(data["content"]) if is_inline else None)

    async def has_label(self, repository: str, name: str) -> bool:
        try:
            return bool(await self._get(repository, f"/labels/{segment(name)}"))
        except NotFound:
            return False

    async def _contents(self, repository: str, commit: str, path: str) -> Any:
        try:
            return await self._get(repository, f"/contents/{segments(path)}?ref={segment(commit)}")
        except NotFound:
            return None

    async def _api_for(self, repository: str) -> GitHubAPI:
        return (self._api_for_other and await self._api_for_other(repository)) or self._api

    async def _get(self, repository: str, path: str) -> Any:
        api, url = await self._api_for(repository), repository_path(repository) + path
        return await self._read(url, lambda: api.getitem(url))

    async def _items(self, repository: str, path: str) -> AsyncIterator[payloads.Json]:
        """One page is held at a time, and the next is fetched only when it is needed."""
        api = await self._api_for(repository)
        url = repository_path(repository) + path + "{?per_page}"
        async for item in api.getiter(url, {"per_page": PAGE_SIZE}):
            yield item

    async def _values(
        self, kind: type[payloads.V], what: str, fetch: Callable[[], Awaitable[list[payloads.V]]]
    ) -> list[payloads.V]:
        """Only the values are logged, and not the much longer pages that they came from."""

        async def as_json() -> list[payloads.Json]:
            return [each.model_dump(mode="json", exclude_defaults=True) for each in await fetch()]

        return [kind.model_validate(each) for each in await self._read(what, as_json)]

    async def _read(self, what: str, fetch: Fetch) -> Any:
        return await (self._log.read(what, fetch) if self._log else fetch())


async def _search(api: GitHubAPI, query: dict[str, str]) -> Any:
    try:
        async with asyncio.timeout(SECONDS_FOR_A_SEARCH):
            return await api.getitem("/search/issues{?q,per_page}", query)
    except TimeoutError:
        message = f"GitHub gave no answer within {SECONDS_FOR_A_SEARCH} seconds."
        raise Failure("search-timeout", message) from None


@contextmanager
def _not_found_as(what: str) -> Iterator[None]:
    try:
        yield
    except NotFound:
        raise NotFound(what) from None

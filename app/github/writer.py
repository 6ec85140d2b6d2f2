"""The requests that change issues on GitHub. Only `app.publishing` may import this module."""

from contextlib import suppress
from enum import StrEnum

from app.domain.github import Comment, IssueHandle, NotFound
from app.github import payloads
from app.github.api import GitHubAPI
from app.github.errors import Rejected
from app.github.paths import repository_path, segment
from app.github.payloads import read_as


class Reaction(StrEnum):
    ACCEPTED = "eyes"
    DONE = "rocket"
    NOT_DONE = "confused"


class GitHubWriter:
    """Writes to one issue and its sub-issues.

    No method retries. All but `comment` and `open_issue` are safe to repeat.
    """

    def __init__(self, api: GitHubAPI, repository: str, issue: int) -> None:
        self._api = api
        self._repository = repository_path(repository)
        self._issue = f"{self._repository}/issues/{issue}"

    async def comment(self, body: str) -> Comment:
        posted = await self._api.post(f"{self._issue}/comments", data={"body": body})
        return payloads.comment_from(posted)

    async def create_label(self, name: str, colour: str, description: str) -> None:
        label = {"name": name, "color": colour, "description": description[:100]}
        try:
            await self._api.post(f"{self._repository}/labels", data=label)
        except Rejected as rejection:
            if "already_exists" not in rejection.message:  # Somebody has just created it.
                raise

    async def add_labels(self, names: list[str]) -> list[str]:
        """Returns all the labels that the issue then has."""
        labels = await self._api.post(f"{self._issue}/labels", data={"labels": names})
        return [label["name"] for label in labels]

    async def remove_label(self, name: str) -> None:
        with suppress(NotFound):
            await self._api.delete(f"{self._issue}/labels/{segment(name)}")

    async def assign(self, login: str) -> list[str]:
        """Returns all the assignees: GitHub silently skips a person who cannot be one."""
        issue = await self._api.post(f"{self._issue}/assignees", data={"assignees": [login]})
        return [user["login"] for user in issue.get("assignees") or ()]

    async def open_issue(self, title: str, body: str) -> IssueHandle:
        issue = {"title": title, "body": body}
        return read_as(IssueHandle, await self._api.post(f"{self._repository}/issues", data=issue))

    async def add_sub_issue(self, child: IssueHandle) -> None:
        await self._api.post(f"{self._issue}/sub_issues", data={"sub_issue_id": child.id})

    async def add_blocker(self, blocked: IssueHandle, blocker: IssueHandle) -> None:
        url = f"{self._repository}/issues/{blocked.number}/dependencies/blocked_by"
        await self._api.post(url, data={"issue_id": blocker.id})

    async def react(self, comment_id: int, reaction: Reaction) -> None:
        await self._api.post(self._reactions(comment_id), data={"content": reaction.value})

    async def remove_reaction(self, comment_id: int, reaction: Reaction, *, login: str) -> None:
        url = self._reactions(comment_id)
        for given in await self._api.getitem(f"{url}?content={reaction.value}"):
            if payloads.login_of(given) == login and given["content"] == reaction:
                await self._api.delete(f"{url}/{given['id']}")

    def _reactions(self, comment_id: int) -> str:
        return f"{self._repository}/issues/comments/{comment_id}/reactions"

"""Finds out whose token this is, and which repositories and issues that person may see."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from app.domain.github import NotFound, Repository
from app.domain.issue_state import IssueFacts, IssueState
from app.domain.roles import Role, role_from
from app.github import payloads
from app.github.api import Connection, FixedToken, GitHubAPI
from app.github.errors import Gone, Rejected
from app.github.paths import segment
from app.github.rate_limits import RateLimiter
from app.github.reader import GitHubReader
from app.values import Value

# Short, because somebody is waiting for a page.
RETRY_SECONDS = 0.05
_ROLES = {
    "pull": Role.READ,
    "triage": Role.TRIAGE,
    "push": Role.WRITE,
    "maintain": Role.MAINTAIN,
    "admin": Role.ADMIN,
}


class Person(Value):
    id: int
    login: str


class Installation(Value):
    id: int
    account: str
    is_suspended: bool


class PersonClient:
    """Reads with a person's own token."""

    def __init__(self, connection: Connection, token: str) -> None:
        rate_limiter = RateLimiter(RETRY_SECONDS, longest_wait=0)
        self._api = GitHubAPI(connection, FixedToken(token), rate_limiter=rate_limiter)

    async def person(self) -> Person:
        return Person.model_validate(await self._api.getitem("/user"))

    async def repository(self, full_name: str) -> Repository:
        """The repository that has this name, or had it before a rename."""
        return await GitHubReader(self._api).repository(full_name)

    async def issue_facts(self, repository: Repository, number: int, title: str) -> IssueFacts:
        """An issue that is gone keeps `title`. That state is final, so it is never guessed."""
        # GitHub's times are whole seconds, and a delivery of the same second must count as later.
        now = self._api.connection.clock.now().replace(microsecond=0)
        facts = partial(IssueFacts, seen_at=now)
        try:
            found = await self._api.getitem(f"/repositories/{repository.id}/issues/{number}")
        except Gone as gone:
            if "deleted" not in gone.message:  # Issues may only be switched off.
                raise
            return facts(title=title, issue_state=IssueState.DELETED)
        # GitHub redirects to a transferred issue. Another name alone may be a renamed repository.
        name = "/".join(found["repository_url"].split("/")[-2:])
        is_here = name == repository.full_name or (await self.repository(name)).id == repository.id
        if is_here and found["number"] == number:
            return facts(title=found["title"], issue_state=found["state"])
        moved_to = f"{name}#{found['number']}"
        return facts(title=title, issue_state=IssueState.TRANSFERRED, moved_to=moved_to)

    async def installations(self) -> list[Installation]:
        """The App's installations that the person has a part in. Needs a login token."""
        return [
            Installation(
                id=each["id"],
                account=(each["account"] or {}).get("login", ""),
                is_suspended=bool(each.get("suspended_at")),
            )
            for each in await self._list("/user/installations", "installations")
        ]

    async def repositories(self, installation_ids: Iterable[int]) -> list[tuple[Repository, Role]]:
        """The person's repositories in those installations, each with their role."""
        return [
            (payloads.repository_from(repository), _role_in(repository.get("permissions", {})))
            for installation_id in installation_ids
            for repository in await self._repositories_of(installation_id)
        ]

    async def _repositories_of(self, installation_id: int) -> list[Any]:
        """Empty if the organization refuses, as for single sign-on, so that the rest still show."""
        path = f"/user/installations/{installation_id}/repositories"
        try:
            return await self._list(path, "repositories")
        except Rejected as rejection:
            if rejection.status != 403:
                raise
            return []

    async def _list(self, path: str, key: str) -> list[Any]:
        try:
            return [
                item async for item in self._api.getiter(f"{path}?per_page=100", iterable_key=key)
            ]
        except NotFound:
            return []


def _role_in(permissions: Mapping[str, bool]) -> Role:
    return max((role for flag, role in _ROLES.items() if permissions.get(flag)), default=Role.NONE)


async def role_of(as_installation: GitHubAPI, repository_id: int, person: Person) -> Role:
    """Checks the repository and the person by id, because a name can pass to another."""
    answer = await as_installation.getitem(
        f"/repositories/{repository_id}/collaborators/{segment(person.login)}/permission"
    )
    if (answer.get("user") or {}).get("id") != person.id:
        return Role.NONE
    return role_from(answer["permission"], answer.get("role_name"))

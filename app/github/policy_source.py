"""Reads a repository's policy, or its organization's, through the API at one commit."""

from functools import partial

from cachetools import LRUCache

from app.config.policy.load import Read, load_policy
from app.config.policy.model import Policy
from app.domain.github import NotFound, Repository
from app.github.app import GitHubApp
from app.github.reader import GitHubReader

CACHED_BYTES = 8 * 1024 * 1024
_ENTRY_BYTES = 512


def organization_repository(repository: Repository) -> str:
    return f"{repository.full_name.partition('/')[0]}/.github"


def policy_reader(github: GitHubApp, installation_id: int, repository: Repository) -> GitHubReader:
    """Only a private repository may read a private `.github` repository."""
    shared = [organization_repository(repository)] if repository.private else []
    return github.reader(installation_id, repository.id, also=shared)


class PolicySource:
    """Caches each file by commit, since a commit never changes."""

    def __init__(self) -> None:
        self._files: LRUCache[tuple[int, str, str], bytes | None] = LRUCache(
            CACHED_BYTES, getsizeof=lambda content: _ENTRY_BYTES + len(content or b"")
        )

    async def load(
        self, reader: GitHubReader, repository: Repository, commit: str | None
    ) -> Policy:
        name = organization_repository(repository)
        found: list[Read] = []

        async def read_shared(path: str) -> bytes | None:
            # The organization's repository is looked up only if this one has no policy of its own.
            if not found:
                found.append(await self._open_shared(reader, repository, name))
            return await found[0](path)

        return await load_policy(partial(self._read, reader, repository, commit), read_shared, name)

    async def organization_allows_images(
        self, reader: GitHubReader, repository: Repository
    ) -> bool:
        """The one key of the organization's policy that binds a repository with its own policy."""
        name = organization_repository(repository)
        shared = await self._open_shared(reader, repository, name)
        return (await load_policy(_read_nothing, shared, name)).images

    async def _open_shared(self, reader: GitHubReader, asking: Repository, name: str) -> Read:
        try:
            shared = await reader.repository(name)
        except NotFound:
            return _read_nothing
        if shared.private and not asking.private:
            return _read_nothing
        return partial(self._read, reader, shared, await reader.head(shared))

    async def _read(
        self, reader: GitHubReader, repository: Repository, commit: str | None, path: str
    ) -> bytes | None:
        if commit is None:
            return None
        key = (repository.id, commit, path)
        if key not in self._files:
            self._files[key] = await reader.file(repository.full_name, commit, path)
        return self._files[key]


async def _read_nothing(_path: str) -> None:
    return None

"""Reading a repository's policy, or its organization's, through the API at one commit."""

from functools import partial

from cachetools import LRUCache

from app.config.policy.errors import NotAFile
from app.config.policy.load import POLICY_PATHS, Read, load_policy
from app.config.policy.model import Policy
from app.github.facts import NotFound, Repository
from app.github.reader import GitHubReader

CACHED_BYTES = 8 * 1024 * 1024
_ENTRY_BYTES = 512


def organization_repository(repository: Repository) -> str:
    return f"{repository.full_name.partition('/')[0]}/.github"


class PolicySource:
    """What a commit holds never changes, so each file of it is asked for once."""

    def __init__(self) -> None:
        self._files: LRUCache[tuple[int, str, str], bytes | None] = LRUCache(
            CACHED_BYTES, getsizeof=lambda content: _ENTRY_BYTES + len(content or b"")
        )

    async def load(
        self, reader: GitHubReader, repository: Repository, commit: str | None
    ) -> Policy:
        own = partial(self._read, reader, repository, commit)
        if any([await self._exists(own, path) for path in POLICY_PATHS]):
            return await load_policy(own)
        name = organization_repository(repository)
        return await load_policy(own, await self._shared(reader, repository, name), name)

    async def _shared(self, reader: GitHubReader, asking: Repository, name: str) -> Read | None:
        try:
            shared = await reader.repository(name)
        except NotFound:
            return None
        if shared.private and not asking.private:
            return None
        return partial(self._read, reader, shared, await reader.head(shared))

    async def _exists(self, read: Read, path: str) -> bool:
        try:
            return await read(path) is not None
        except NotAFile:
            return True

    async def _read(
        self, reader: GitHubReader, repository: Repository, commit: str | None, path: str
    ) -> bytes | None:
        if commit is None:
            return None
        key = (repository.id, commit, path)
        if key not in self._files:
            self._files[key] = await reader.policy_file(repository.full_name, commit, path)
        return self._files[key]

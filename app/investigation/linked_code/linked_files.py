"""Reads the version of a file that a link names, from the local repository or from GitHub."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from app.codesearch.workspace import Workspace
from app.investigation.issue_access import GuardedIssues
from app.investigation.linked_code.parsing import FileLink, is_commit_id
from app.investigation.references import host_of
from app.redaction import is_credential_file


class LinkedFile(NamedTuple):
    ref: str
    path: str
    """As the workspace would have it."""
    content: bytes | None = None


@dataclass(frozen=True)
class LinkedFiles:
    workspace: Workspace
    issues: GuardedIssues
    prefix: str
    """What leads from the repository's root to the workspace's paths."""

    def readings(self, link: FileLink) -> list[LinkedFile]:
        """What the link may mean, the likeliest first."""
        files = [
            LinkedFile(ref, path.removeprefix(self.prefix))
            for ref, path in link.readings(self.default_branch)
            if path.startswith(self.prefix)
        ]
        return sorted(files, key=lambda file: not self.workspace.exists(file.path))

    @property
    def default_branch(self) -> str:
        return self.issues.asking.default_branch or "main"

    def is_skipped(self, path: str) -> bool:
        """Whether the file is not to be read, in any version."""
        if self.workspace.exists(path):
            return self.workspace.skip_reason(path) is not None
        from_root = self.prefix + path
        return any(map(self.workspace.hides, (path, from_root))) or is_credential_file(from_root)

    def is_related(self, link: FileLink) -> bool:
        """Whether it leads to this repository or, to judge by the name, to a fork.

        A folder that does not say which repository it is may be any.
        """
        own_name = self.issues.asking.full_name.lower().partition("/")[2]
        return self._is_on_own_host(link) and own_name in (
            "",
            link.repository.lower().split("/")[1],
        )

    async def read(self, link: FileLink) -> LinkedFile | None:
        for file in self.readings(link):
            if not self.is_skipped(file.path) and (content := await self._content(link, file)):
                return file._replace(content=content)
        return None

    async def _content(self, link: FileLink, file: LinkedFile) -> bytes | None:
        path, local = self.prefix + file.path, self.workspace.versions
        # A commit's id means the same in every repository, and a branch's name does not.
        is_named = "/" in self.issues.asking.full_name
        is_own = self.issues.is_own(link.repository) or not is_named
        if local and (is_own or is_commit_id(file.ref)):
            if content := await asyncio.to_thread(local.read, file.ref, path):
                return content
        may_be_a_copy = self._is_on_own_host(link) and self.workspace.exists(file.path)
        if self.is_related(link) or may_be_a_copy:
            return await self.issues.file(link.repository, file.ref, path)
        return None

    def _is_on_own_host(self, link: FileLink) -> bool:
        return not self.issues.asking.url or link.host == host_of(self.issues.asking)

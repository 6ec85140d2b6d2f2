"""Reads the version of a file that a link names, from the local repository or from GitHub."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from app.codesearch.workspace import Workspace
from app.investigation.issue_access import GuardedIssues
from app.investigation.linked_code.parsing import FileLink, is_commit_id
from app.investigation.references import host_of
from app.notebooks import is_notebook
from app.redaction import is_credential_file


class LinkedFile(NamedTuple):
    ref: str
    path: str
    """As the workspace would have it."""
    content: bytes = b""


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
        exists, is_skipped = self.workspace.exists, self.is_skipped
        return sorted(files, key=lambda file: (not exists(file.path), not is_skipped(file.path)))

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
        """Whether it leads to this repository or, to judge by the name, to a fork."""
        name = link.repository.lower().partition("/")[2]
        return self._is_on_own_host(link) and self._own_name in ("", name)

    async def read(self, link: FileLink) -> LinkedFile | None:
        """None if it cannot be had, may not be read, or is not needed."""
        readings = self.readings(link)
        if not readings or self.is_skipped(readings[0].path) or self.is_at_hand(link, readings[0]):
            return None
        for file in (each for each in readings if not self.is_skipped(each.path)):
            if content := await self._from_git(link, file) or await self._from_github(link, file):
                return file._replace(content=content)
        return None

    def is_at_hand(self, link: FileLink, file: LinkedFile) -> bool:
        """Whether the workspace's own file will do: it has the same lines, or none is named."""
        workspace = self.workspace
        is_pinned = is_commit_id(file.ref) and (workspace.commit or "").startswith(file.ref.lower())
        has_same_lines = is_pinned and workspace.is_exact and not is_notebook(file.path)
        is_own_file = self.is_related(link) and workspace.exists(file.path)
        return is_own_file and (has_same_lines or not link.lines)

    async def _from_git(self, link: FileLink, file: LinkedFile) -> bytes | None:
        """A commit's id means the same in every repository, and a branch's name does not."""
        is_own = self.issues.is_own(link.repository) or not self._own_name
        if (local := self.workspace.versions) and (is_own or is_commit_id(file.ref)):
            return await asyncio.to_thread(local.read, file.ref, self.prefix + file.path)
        return None

    async def _from_github(self, link: FileLink, file: LinkedFile) -> bytes | None:
        may_be_a_copy = self._is_on_own_host(link) and self.workspace.exists(file.path)
        if self.is_related(link) or may_be_a_copy:
            return await self.issues.file(link.repository, file.ref, self.prefix + file.path)
        return None

    @property
    def _own_name(self) -> str:
        """Without the owner. Empty for a folder that does not say which repository it is."""
        return self.issues.asking.full_name.lower().partition("/")[2]

    def _is_on_own_host(self, link: FileLink) -> bool:
        return not self.issues.asking.url or link.host == host_of(self.issues.asking)

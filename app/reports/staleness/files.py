"""The files that a revision relies on, each compared by its blob with a later commit.

They are asked for one by one. Unlike a fetch, that takes no longer in a large repository, and
waits for no run that is indexing it.
"""

import asyncio
from dataclasses import dataclass

from app.github.reader import Blob, GitHubReader
from app.investigation.findings import Skip
from app.investigation.snapshots.content import text_of
from app.planning.revision import Revision
from app.reports.staleness.lines import Versions
from app.reports.staleness.result import CitedLines, StaleFile


def paths_relied_on(revision: Revision) -> list[str]:
    changes = (*revision.plan.files, *revision.design.scope_changes)
    return sorted({*revision.blobs, *(each.path for each in changes if each.action == "create")})


@dataclass(frozen=True)
class Comparison:
    reader: GitHubReader
    repository: str
    revision: Revision
    head: str

    async def of(self, path: str) -> StaleFile | None:
        planned_from = self.revision.blobs.get(path)
        now = await self.reader.blob(self.repository, self.head, path)
        if planned_from == (now.id if now else None):
            return None
        if now is None:
            cited = _all(self._ranges(path), touched=True)
            return StaleFile(path=path, change="deleted", cited=cited)
        # A hidden file has no recorded blob, and for a link GitHub answers with its target.
        then = await self.reader.blob(self.repository, self.revision.commit, path)
        if then and then.id == now.id:
            return None
        if planned_from is None:
            return StaleFile(path=path, change="created")
        cited = await asyncio.to_thread(_cited_lines, self._ranges(path), then, now)
        return StaleFile(path=path, change="modified", cited=cited)

    def _ranges(self, path: str) -> list[tuple[int, int]]:
        citations = (*self.revision.plan.citations, *self.revision.design.citations)
        return sorted({(each.start_line, each.end_line) for each in citations if each.path == path})


def _cited_lines(
    ranges: list[tuple[int, int]], then: Blob | None, now: Blob
) -> tuple[CitedLines, ...]:
    old, new = _text(then), _text(now)
    if old is None or new is None:
        return _all(ranges, touched=None)
    versions = Versions(old, new)
    return tuple(_found_again(versions, start, end) for start, end in ranges)


def _found_again(versions: Versions, start: int, end: int) -> CitedLines:
    if not versions.holds(start, end):
        return CitedLines(start_line=start, end_line=end, touched=None)
    now_at = versions.now_at(start, end)
    return CitedLines(start_line=start, end_line=end, touched=now_at is None, now_at=now_at)


def _all(ranges: list[tuple[int, int]], *, touched: bool | None) -> tuple[CitedLines, ...]:
    return tuple(CitedLines(start_line=a, end_line=b, touched=touched) for a, b in ranges)


def _text(blob: Blob | None) -> str | None:
    text = None if blob is None or blob.content is None else text_of(blob.content)
    return None if isinstance(text, Skip) else text

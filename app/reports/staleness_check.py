"""Compares a revision with the code and the issue as they are now. No model is asked.

Files are read one by one through the REST API. Unlike a git fetch, that is no slower in a large
repository, and never waits for a run that is indexing it.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import file_text
from app.codesearch.versions import Versions
from app.domain.github import Issue, Repository
from app.domain.revision import Revision
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.reader import Blob, GitHubReader
from app.notebooks import is_notebook
from app.reports.staleness import CitedLines, StaleFile, Staleness, StalenessStatus, unknown

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15.0
FILES_AT_ONCE = 8


def paths_relied_on(revision: Revision) -> list[str]:
    changes = (*revision.plan.files, *revision.design.scope_changes)
    return sorted({*revision.blobs, *(each.path for each in changes if each.action == "create")})


@dataclass(frozen=True)
class FileComparison:
    reader: GitHubReader
    repository: str
    revision: Revision
    head: str

    async def compare(self, path: str) -> StaleFile | None:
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
        old, new = [await asyncio.to_thread(_text, path, blob) for blob in (then, now)]
        if is_notebook(path) and old is not None and old == new:
            return None  # It was only run again.
        cited = await asyncio.to_thread(_cited_lines, self._ranges(path), old, new)
        return StaleFile(path=path, change="modified", cited=cited)

    def _ranges(self, path: str) -> list[tuple[int, int]]:
        citations = (*self.revision.plan.citations, *self.revision.design.citations)
        return sorted({(each.start_line, each.end_line) for each in citations if each.path == path})


def _cited_lines(
    ranges: list[tuple[int, int]], old: str | None, new: str | None
) -> tuple[CitedLines, ...]:
    if old is None or new is None:
        return _all(ranges, touched=None)
    versions = Versions(old, new)
    return tuple(_locate(versions, start, end) for start, end in ranges)


def _locate(versions: Versions, start: int, end: int) -> CitedLines:
    if not versions.has_lines(start, end):
        return CitedLines(start_line=start, end_line=end, touched=None)
    now_at = versions.now_at(start, end)
    return CitedLines(start_line=start, end_line=end, touched=now_at is None, now_at=now_at)


def _all(ranges: list[tuple[int, int]], *, touched: bool | None) -> tuple[CitedLines, ...]:
    return tuple(CitedLines(start_line=a, end_line=b, touched=touched) for a, b in ranges)


def _text(path: str, blob: Blob | None) -> str | None:
    text = None if blob is None or blob.content is None else file_text(path, blob.content)
    return None if isinstance(text, SkipReason) else text


async def staleness_of(
    revision: Revision,
    reader: GitHubReader,
    repository: str,
    seconds: float = TIMEOUT_SECONDS,
    earlier: Staleness | None = None,
) -> Staleness:
    """`repository` is its name today, which may differ from the one in the revision.

    With an `earlier` result for this revision, files are read again only if the branch has moved.
    """
    check = _StalenessCheck(revision, reader, earlier)
    try:
        async with asyncio.timeout(seconds):
            await check.run(repository)
    except TimeoutError:
        check.causes.append(_too_slow(seconds))
    return check.result()


async def staleness_by_app(revision: Revision, github: GitHubApp, repository: str) -> Staleness:
    """Looks up the installation first, for a caller that has no webhook delivery to name it."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            installation_id = await github.installation_of(repository)
    except TimeoutError:
        return unknown(_too_slow(TIMEOUT_SECONDS))
    except Failure as failure:
        return unknown(failure.message)
    if installation_id is None:
        return unknown(f"The App is no longer installed on {repository}.")
    reader = github.reader(installation_id, revision.repository.id)
    return await staleness_of(revision, reader, repository)


def _too_slow(seconds: float) -> str:
    return f"GitHub gave no usable answer within {seconds:g} s."


class _StalenessCheck:
    """Collects changes and failures separately: one change makes a plan stale, whatever fails."""

    def __init__(self, revision: Revision, reader: GitHubReader, earlier: Staleness | None) -> None:
        self.causes: list[str] = []
        self._earlier = earlier
        self._revision = revision
        self._reader = reader
        self._semaphore = asyncio.Semaphore(FILES_AT_ONCE)
        self._head: str | None = None
        self._files: list[StaleFile] = []
        self._issue_edited = False

    async def run(self, name: str) -> None:
        with self._record_failure():
            repository = await self._reader.repository(name)
            if repository.id != self._revision.repository.id:
                raise Failure("another-repository", f"{name} is now another repository's name.")
            await asyncio.gather(self._check_issue(repository), self._check_code(repository))

    def result(self) -> Staleness:
        unchanged = StalenessStatus.UNKNOWN if self.causes else StalenessStatus.UP_TO_DATE
        return Staleness(
            status=StalenessStatus.STALE if self._files or self._issue_edited else unchanged,
            head=self._head,
            files=sorted(self._files, key=lambda file: file.path),
            issue_edited=self._issue_edited,
            cause=" ".join(sorted(set(self.causes))) or None,
        )

    async def _check_issue(self, repository: Repository) -> None:
        with self._record_failure():
            then = self._revision.issue
            now = await self._reader.issue(repository.full_name, then.number)
            self._issue_edited = _normalized_text(now) != _normalized_text(then)

    async def _check_code(self, repository: Repository) -> None:
        with self._record_failure():
            self._head = await self._reader.head(repository)
            if self._head is None:
                raise Failure("empty-repository", "The repository is empty now.")
            if (earlier := self._earlier) and earlier.head == self._head and not earlier.cause:
                self._files += earlier.files
            elif self._head != self._revision.commit:
                files = FileComparison(
                    self._reader, repository.full_name, self._revision, self._head
                )
                paths = paths_relied_on(self._revision)
                await asyncio.gather(*(self._check_file(files, path) for path in paths))

    async def _check_file(self, files: FileComparison, path: str) -> None:
        with self._record_failure():
            async with self._semaphore:
                if changed := await files.compare(path):
                    self._files.append(changed)

    @contextmanager
    def _record_failure(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.causes.append(failure.message)
        except Exception:
            logger.exception("Staleness could not be computed")
            self.causes.append("Groundplan met an error of its own. Its log has the details.")


def _normalized_text(issue: Issue) -> list[str]:
    """Ignores line ends and trailing spaces, which another client may change on saving."""
    return [issue.title.strip(), *(line.rstrip() for line in issue.body.strip().splitlines())]

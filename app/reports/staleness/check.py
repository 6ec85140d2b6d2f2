"""Asking GitHub how things stand now. What cannot be found out is `unknown`, and no error."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import Failure
from app.github.app import GitHubApp
from app.github.facts import Issue, Repository
from app.github.reader import GitHubReader
from app.planning.revision import Revision
from app.reports.staleness.files import Comparison, paths_relied_on
from app.reports.staleness.result import Freshness, StaleFile, Staleness, unknown

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 15.0
FILES_AT_ONCE = 8


async def staleness_of(
    revision: Revision, reader: GitHubReader, repository: str, seconds: float = PATIENCE_SECONDS
) -> Staleness:
    """`repository` is its name today, which may differ from the one in the revision."""
    check = _Check(revision, reader)
    try:
        async with asyncio.timeout(seconds):
            await check.run(repository)
    except TimeoutError:
        check.causes.append(_too_slow(seconds))
    return check.result()


async def staleness_by_app(revision: Revision, github: GitHubApp, repository: str) -> Staleness:
    """For a caller with no delivery at hand, which would have named the installation."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            installation_id = await github.installation_of(repository)
    except TimeoutError:
        return unknown(_too_slow(PATIENCE_SECONDS))
    except Failure as failure:
        return unknown(failure.message)
    if installation_id is None:
        return unknown(f"The App is no longer installed on {repository}.")
    reader = github.reader(installation_id, revision.repository.id)
    return await staleness_of(revision, reader, repository)


def _too_slow(seconds: float) -> str:
    return f"GitHub gave no usable answer within {seconds:g} s."


class _Check:
    """Keeps what it has found, since one change makes a plan stale whatever else fails."""

    def __init__(self, revision: Revision, reader: GitHubReader) -> None:
        self.causes: list[str] = []
        self._revision = revision
        self._reader = reader
        self._turns = asyncio.Semaphore(FILES_AT_ONCE)
        self._head: str | None = None
        self._files: list[StaleFile] = []
        self._issue_edited = False

    async def run(self, name: str) -> None:
        with self._noting_failure():
            repository = await self._reader.repository(name)
            if repository.id != self._revision.repository.id:
                raise Failure("another-repository", f"{name} is now another repository's name.")
            await asyncio.gather(self._check_issue(repository), self._check_code(repository))

    def result(self) -> Staleness:
        unchanged = Freshness.UNKNOWN if self.causes else Freshness.UP_TO_DATE
        return Staleness(
            status=Freshness.STALE if self._files or self._issue_edited else unchanged,
            head=self._head,
            files=sorted(self._files, key=lambda file: file.path),
            issue_edited=self._issue_edited,
            cause=" ".join(sorted(set(self.causes))) or None,
        )

    async def _check_issue(self, repository: Repository) -> None:
        with self._noting_failure():
            then = self._revision.issue
            now = await self._reader.issue(repository.full_name, then.number)
            self._issue_edited = _wording(now) != _wording(then)

    async def _check_code(self, repository: Repository) -> None:
        with self._noting_failure():
            self._head = await self._reader.head(repository)
            if self._head is None:
                raise Failure("empty-repository", "The repository is empty now.")
            if self._head != self._revision.commit:
                files = Comparison(self._reader, repository.full_name, self._revision, self._head)
                paths = paths_relied_on(self._revision)
                await asyncio.gather(*(self._check_file(files, path) for path in paths))

    async def _check_file(self, files: Comparison, path: str) -> None:
        with self._noting_failure():
            async with self._turns:
                if changed := await files.of(path):
                    self._files.append(changed)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            self.causes.append(failure.message)
        except Exception:
            logger.exception("Staleness could not be computed")
            self.causes.append("Groundplan met an error of its own. Its log has the details.")


def _wording(issue: Issue) -> list[str]:
    """Saving an issue again, from another client, may change its line ends and nothing else."""
    return [issue.title.strip(), *(line.rstrip() for line in issue.body.strip().splitlines())]

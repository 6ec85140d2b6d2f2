"""Groups a branch's commits into the changes that were merged, and reads what each one closes."""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from app.backtest.local_history import LocalHistory, LoggedCommit
from app.domain.github import NotFound
from app.github.dated import DatedIssue, DatedReader
from app.investigation.issue_access import REPOSITORY_NAME
from app.markdown import TooComplex, visible_text, without_code

# A merge of more commits joins two lines of development, and is no single fix.
MAX_COMMITS_IN_A_CHANGE = 50
MAX_MERGE_DEPTH = 20

_CLOSING = re.compile(
    rf"""\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{{1,8}}
        (?: https?://[\w.:-]{{1,260}}/(?P<linked>{REPOSITORY_NAME})/issues/
          | (?P<named>{REPOSITORY_NAME})?\#
          | gh-
        )(?P<number>[1-9]\d{{0,8}})\b""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_PULL_REQUEST_IN_SUBJECT = re.compile(r"^Merge pull request #(\d{1,9})\b|\(#(\d{1,9})\)$")


@dataclass(frozen=True)
class Change:
    """One commit, a merge with all that it brought in, or a rebased pull request."""

    commits: Sequence[LoggedCommit]
    """The last to land comes first."""
    base: str | None
    """The commit before. None if the repository has none."""
    pull_request: DatedIssue | None = None

    @property
    def tip(self) -> LoggedCommit:
        return self.commits[0]

    @property
    def started_at(self) -> datetime:
        opened = [self.pull_request.created_at] if self.pull_request else []
        return min([*opened, *(commit.authored_at for commit in self.commits)])

    @property
    def landed_at(self) -> datetime:
        return (self.pull_request and self.pull_request.merged_at) or self.tip.committed_at

    def closed_issues(self, repository: str) -> list[int]:
        """The numbers after a closing keyword, as in "Fixes #12"."""
        texts = [_prose(self.pull_request.issue.body)] if self.pull_request else []
        texts += [commit.message for commit in self.commits]
        return list(dict.fromkeys(n for text in texts for n in _closed_by(text, repository)))


class ChangeReader:
    """Without a `reader`, the commits of a rebased pull request are separate changes."""

    def __init__(self, history: LocalHistory, reader: DatedReader | None, repository: str) -> None:
        self._history = history
        self._reader = reader
        self._repository = repository
        self._pull_requests: dict[str, DatedIssue | None] = {}
        self._split_pull_requests: set[int] = set()
        """Those that merged a long-lived branch, and so do not make its commits one change."""

    async def changes(self, tip: str, without: Sequence[str] = ()) -> AsyncIterator[Change]:
        """Newest first, without those that lead to a commit of `without`.

        GitHub is asked about each commit as it is reached.
        """
        branch = deque(await asyncio.to_thread(self._history.first_parents, tip, without))
        while branch:
            if not branch[0].is_merge:
                yield await self._take_commits(branch)
                continue
            async for change in self._merged_by(branch.popleft(), without):
                yield change

    async def _take_commits(self, branch: deque[LoggedCommit]) -> Change:
        """The next commit, and those before it that came with the same pull request."""
        commits = [branch.popleft()]
        pull = await self._pull_request_of(commits[0])
        while pull and branch and not branch[0].is_merge:
            other = await self._pull_request_of(branch[0])
            if other is None or other.issue.number != pull.issue.number:
                break
            commits.append(branch.popleft())
        return Change(commits, next(iter(commits[-1].parents), None), pull)

    async def _merged_by(
        self, merge: LoggedCommit, without: Sequence[str]
    ) -> AsyncIterator[Change]:
        base, *others = merge.parents
        without = (*without, base)
        merged = await asyncio.to_thread(self._history.ancestors, others, without)
        if not merged:  # It only brought a branch up to date.
            return
        change = Change([merge, *merged], base, await self._pull_request_of(merge))
        if len(without) > MAX_MERGE_DEPTH or self._is_one_change(change):
            yield change
            return
        if change.pull_request:
            self._split_pull_requests.add(change.pull_request.issue.number)
        for parent in others:
            async for inner in self.changes(parent, without):
                yield inner

    def _is_one_change(self, merge: Change) -> bool:
        """False for a merge of a long-lived branch, whose own commits are the changes."""
        if Change([merge.tip], merge.base, merge.pull_request).closed_issues(self._repository):
            return True
        merged = merge.commits[1:]
        closed = {tuple(_closed_by(each.message, self._repository)) for each in merged} - {()}
        has_pull_requests = any(_pull_request_number(commit) for commit in merged)
        return len(merged) <= MAX_COMMITS_IN_A_CHANGE and len(closed) <= 1 and not has_pull_requests

    async def _pull_request_of(self, commit: LoggedCommit) -> DatedIssue | None:
        if self._reader and commit.id not in self._pull_requests:
            self._pull_requests[commit.id] = await self._look_up(self._reader, commit)
        pull = self._pull_requests.get(commit.id)
        return None if pull and pull.issue.number in self._split_pull_requests else pull

    async def _look_up(self, reader: DatedReader, commit: LoggedCommit) -> DatedIssue | None:
        with suppress(NotFound):
            if pull := await reader.merged_pull_request(self._repository, commit.id):
                return pull
        # GitHub knows no pull request for a cherry-picked commit, but its subject may name one.
        with suppress(NotFound):
            if number := _pull_request_number(commit):
                named = await reader.dated_issue(self._repository, number)
                return named if named.merged_at else None
        return None


def _pull_request_number(commit: LoggedCommit) -> int | None:
    found = _PULL_REQUEST_IN_SUBJECT.search(commit.subject)
    return int(found[1] or found[2]) if found else None


def _closed_by(text: str, repository: str) -> list[int]:
    return [
        int(found["number"])
        for found in _CLOSING.finditer(text)
        if (found["linked"] or found["named"] or repository).lower() == repository.lower()
    ]


def _prose(markdown: str) -> str:
    """A keyword closes nothing in code, or in the comment of a pull request's template."""
    try:
        return without_code(visible_text(markdown).text)
    except TooComplex:
        return ""

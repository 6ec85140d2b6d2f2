"""Opening each issue exactly once, although GitHub takes no idempotency key."""

from functools import partial

from app.domain.github import IssueHandle
from app.github.errors import RateLimited, Unavailable
from app.github.relations import RelationReader
from app.publishing.comments import CLOCK_SLACK
from app.publishing.issue_writer import IssueWriter
from app.store import sub_issues
from app.store.sub_issues import SubIssue


class Opener:
    def __init__(self, channel: IssueWriter, relations: RelationReader) -> None:
        self._channel = channel
        self._relations = relations
        self._database = channel.services.database

    async def open(self, row: SubIssue, title: str, body: str) -> IssueHandle:
        try:
            return await self._channel.rate_limiter.retrying(partial(self._try, row, title, body))
        except (Unavailable, RateLimited):
            if found := await self.confirm_if_there(row):
                return found
            raise

    async def confirm_if_there(self, row: SubIssue) -> IssueHandle | None:
        ours = await self._channel.services.github.login()
        since = row.first_asked_at - CLOCK_SLACK
        found = await self._relations.opened_by(ours, since, opening=_marker(row))
        if found:
            await self._database.write(sub_issues.confirm, row, found)
        return found

    async def _try(self, row: SubIssue, title: str, body: str) -> IssueHandle:
        channel = self._channel
        await channel.rate_limiter.turn_to_write()
        # Whatever an earlier try was answered, and even if it never was, it may have taken effect.
        tried = await self._database.write(sub_issues.begin_try, row, channel.command.id)
        if tried and (found := await self.confirm_if_there(row)):
            return found
        await channel.require_wanted()
        made = await channel.writer.open_issue(title, f"{_marker(row)}\n{body}")
        await self._database.write(sub_issues.confirm, row, made)
        return made


def _marker(row: SubIssue) -> str:
    return f"<!-- groundplan step {row.first_asked_by}.{row.id} -->"

"""One split, from the stored revision to the receipt. It can be cut short and run again."""

import sqlalchemy as sa

from app.domain.github import IssueHandle, NotFound
from app.domain.writes import SplitRevision
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.relations import RelationReader
from app.publishing.issue_writer import Cancelled, IssueWriter
from app.publishing.split.identity import Line, match
from app.publishing.split.linking import Linker
from app.publishing.split.opening import Opener
from app.publishing.split.summary import SplitSummary, named
from app.publishing.split.text import body_of, title_of
from app.store import plans, sub_issues
from app.store.records import CommandRecord, IssueKey, WriteStatus
from app.store.sub_issues import SubIssue


class Unfinished(Exception):
    """Unlike other writes, a split can stop halfway. Its receipt then tells of both halves."""

    def __init__(self, cause: Failure, done: str) -> None:
        is_cancelled = isinstance(cause, Cancelled)
        self.status = WriteStatus.DROPPED if is_cancelled else WriteStatus.FAILED
        self.receipt = f"{done} Could not finish the split. {cause}".strip()


async def split(channel: IssueWriter, effect: SplitRevision) -> str:
    line = await channel.services.database.read(_line_to, channel.command.key, effect.number)
    splitter = _Splitter(channel, line)
    try:
        await splitter.run()
    except Failure as failure:
        raise Unfinished(failure, splitter.account.receipt()) from failure
    return splitter.account.receipt()


class _Splitter:
    def __init__(self, channel: IssueWriter, line: Line) -> None:
        event = channel.command.event
        reading = TokenScope(event.installation_id, event.repository.id, TokenAccess.READ)
        relations = RelationReader(channel.services.github.api(reading), channel.repository)
        self.account = SplitSummary()
        self._channel = channel
        self._database = channel.services.database
        self._line = line
        self._opener = Opener(channel, relations)
        self._linker = Linker(channel, relations)
        self._issues: dict[str, IssueHandle] = {}

    async def run(self) -> None:
        command = self._channel.command
        # Later, a 404 is taken to mean that the host lacks a feature.
        await self._channel.reader.issue(self._channel.repository, command.key.issue)
        for row in await self._rows():
            if row.tries and not row.made:
                await self._opener.confirm_if_there(row)
        current, others = await self._database.write(_assign_rows, command, self._line)
        dropped = [row.made for row in others if row.made]
        self.account.dropped = [f"#{issue.number}" for issue in dropped]
        for row in current:
            await (self._keep(row, row.made) if row.made else self._create(row))
        issues = list(self._issues.values())
        self.account.links += await self._linker.adopt(issues)
        wanted = {self._issues[r.step.id]: self._blockers(r) for r in current if self._has(r)}
        self.account.links += await self._linker.block(wanted, [*issues, *dropped])

    async def _rows(self) -> list[SubIssue]:
        return await self._database.read(sub_issues.of_issue, self._channel.command.key)

    async def _keep(self, row: SubIssue, issue: IssueHandle) -> None:
        try:
            await self._channel.reader.issue(self._channel.repository, issue.number)
        except NotFound:
            self.account.gone.append(named(row, issue.number))
        else:
            self._issues[row.step.id] = issue
            self.account.enter(row, issue.number, is_new=row.sent_by == self._channel.command.id)

    async def _create(self, row: SubIssue) -> None:
        page_url = self._channel.services.settings.page_url(self._channel.command.event)
        blockers = [blocker.number for blocker in self._blockers(row)]
        body = body_of(row.step, self._line.last, blockers, page_url)
        issue = self._issues[row.step.id] = await self._opener.open(row, title_of(row.step), body)
        self.account.created.append(named(row, issue.number))

    def _has(self, row: SubIssue) -> bool:
        return row.step.id in self._issues

    def _blockers(self, row: SubIssue) -> list[IssueHandle]:
        needed = dict.fromkeys(row.step.depends_on)
        return [self._issues[name] for name in needed if name in self._issues]


def _line_to(connection: sa.Connection, key: IssueKey, number: int) -> Line:
    revisions = [plans.revision(connection, key, number)]
    while earlier := revisions[0].revised_from:
        revisions.insert(0, plans.revision(connection, key, earlier))
    return Line(revisions)


def _assign_rows(
    connection: sa.Connection, command: CommandRecord, line: Line
) -> tuple[list[SubIssue], list[SubIssue]]:
    """Give every step a row. Returns those, in the plan's order, and the rows that are left."""
    plans.lock(connection, command.event)
    steps = line.last.plan.steps
    matched = match(line, sub_issues.of_issue(connection, command.key))
    for step in steps:
        if row := matched.get(step.id):
            sub_issues.stand_for(connection, row, line.start, step)
        else:
            sub_issues.reserve(connection, command, line.start, step)
    rows = sub_issues.of_issue(connection, command.key)
    matched = match(line, rows)
    current = [matched[step.id] for step in steps]
    return current, [row for row in rows if row not in current]

"""The write that opens and links one sub-issue for each group of a revision's steps."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from app.domain.github import IssueHandle, NotFound
from app.domain.markers import markers_in, step_marker, step_trigger_id
from app.domain.revision import Revision
from app.domain.writes import SplitRevision
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.relations import IssueRelations, OpenedIssue
from app.markdown import code_span, defuse_line
from app.publishing.earlier_run import EarlierRun
from app.publishing.issue_writer import IssueWriter
from app.publishing.sender import Sender
from app.publishing.split.forgotten import match_forgotten
from app.publishing.split.links import Linker
from app.publishing.split.summary import SplitSummary, describe_issue
from app.publishing.split.text import body_of, names_parent, title_of
from app.splitting.groups import BadGroups, Group, Grouping
from app.splitting.matching import Lineage, match_steps
from app.store import plans, sub_issues
from app.store.records import CommandRecord
from app.store.sub_issues import SubIssue


class SplitSender(Sender[SplitRevision]):
    def __init__(self, issue: IssueWriter, write: SplitRevision, write_id: int) -> None:
        super().__init__(issue, write, write_id)
        event = issue.command.event
        read_only = TokenScope(event.installation_id, event.repository.id, TokenAccess.READ)
        self._relations = IssueRelations(issue.github.api(read_only), issue.repository)
        self._summary = SplitSummary()
        self._issues: dict[Group, IssueHandle] = {}

    def describe_action(self) -> str:
        return "finish the split"

    def describe_failure(self, cause: Failure) -> str:
        """A split can stop halfway, so this also says what was done."""
        reason = cause.message if isinstance(cause, BadGroups) else defuse_line(cause.message)
        failure = f"Could not {self.describe_action()}. {reason}"
        return f"{self._summary.receipt()} {failure}".strip()

    async def send(self) -> str:
        issue, command, database = self.issue, self.issue.command, self.issue.database
        lineage = Lineage(await issue.history.lineage(self.write.number))
        # Check that the issue exists, because a later 404 is read as "this host has no links".
        await issue.reader.issue(issue.repository, issue.number)
        if any(row.tries and not row.made for row in await issue.history.sub_issues()):
            await self._confirm_opened()
        current, others = await database.write(_assign_rows, command, lineage)
        rows = {row.step.id: row for row in await self._with_forgotten_issues(current)}
        grouping = Grouping(lineage.last.plan.steps, self.write.groups, rows)
        dropped = list(dict.fromkeys(row.made for row in others if row.made))
        in_use = {row.made.number for row in rows.values() if row.made}
        self._summary.add_dropped([each.number for each in dropped], in_use)
        self._summary.left_out = [code_span(name) for name in grouping.left_out]
        for group in grouping.in_order():
            members = [rows[name] for name in group]
            if existing := members[0].made:
                await self._keep(group, members, existing)
            else:
                blockers = self._issues_of(grouping.blockers[group])
                self._issues[group] = await self._open_once(members, lineage.last, blockers)
        await self._link(grouping, [each for each in dropped if each.number not in in_use])
        return self._summary.receipt()

    async def send_after(self, earlier: EarlierRun) -> str:
        return await (super().send_after(earlier) if earlier.was_unsuccessful else self.send())

    async def _confirm_opened(self) -> None:
        """Look for the issues that earlier tries opened, and store each for all its steps."""
        unconfirmed = [r for r in await self.issue.history.sub_issues() if r.tries and not r.made]
        for found in await self._unrecorded_issues():
            if rows := [row for row in unconfirmed if _marker(row) in markers_in(found.body)]:
                await self.issue.database.write(sub_issues.confirm, rows, found.handle)
                unconfirmed = [row for row in unconfirmed if row not in rows]

    async def _find_opened(self, row: SubIssue) -> IssueHandle | None:
        await self._confirm_opened()
        return next(
            each.made for each in await self.issue.history.sub_issues() if each.id == row.id
        )

    async def _with_forgotten_issues(self, rows: list[SubIssue]) -> list[SubIssue]:
        """Give the rows that have no issue those that a forgotten split opened for their steps."""
        if unopened := [row for row in rows if not row.made]:
            adopted = [
                (row, found.handle, step_trigger_id(found.body) or row.sent_by)
                for row, found in match_forgotten(unopened, await self._unrecorded_issues())
            ]
            await self.issue.database.write(sub_issues.adopt, adopted)
        stored = {row.id: row for row in await self.issue.history.sub_issues()}
        return [stored[row.id] for row in rows]

    async def _unrecorded_issues(self) -> list[OpenedIssue]:
        """The issues that the App has opened for this issue's steps, and that no row holds."""
        issue = self.issue
        rows = await issue.history.sub_issues()
        recorded, markers = {row.made for row in rows}, set(map(_marker, rows))
        opened = self._relations.opened_by(await issue.github.login(), after=issue.number)
        return [
            found
            async for found in opened
            if found.handle not in recorded
            if markers_in(found.body) & markers or names_parent(found.body, issue.number)
        ]

    async def _keep(self, group: Group, rows: list[SubIssue], existing: IssueHandle) -> None:
        try:
            await self.issue.reader.issue(self.issue.repository, existing.number)
        except NotFound:
            self._summary.gone.append(describe_issue(rows, existing.number))
        else:
            self._issues[group] = existing
            self._summary.add(
                rows, existing.number, is_new=rows[0].sent_by == self.issue.command.id
            )

    async def _open_once(
        self, rows: list[SubIssue], revision: Revision, blockers: Sequence[IssueHandle]
    ) -> IssueHandle:
        issue, steps = self.issue, [row.step for row in rows]
        body = body_of(steps, revision, [each.number for each in blockers], issue.page_url)
        opened = await issue.create_once(
            record_try=partial(issue.database.write, sub_issues.record_try, rows, issue.command.id),
            find=partial(self._find_opened, rows[0]),
            create=partial(self._open, rows, title_of(*steps), body),
        )
        self._summary.created.append(describe_issue(rows, opened.number))
        return opened

    async def _open(self, rows: list[SubIssue], title: str, body: str) -> IssueHandle:
        opened = await self.issue.writer.open_issue(title, "\n".join([*map(_marker, rows), body]))
        await self.issue.database.write(sub_issues.confirm, rows, opened)
        return opened

    async def _link(self, grouping: Grouping, dropped: list[IssueHandle]) -> None:
        linker, children = Linker(self.issue, self._relations), list(self._issues.values())
        self._summary.link_sentences += await linker.link_sub_issues(children)
        blockers = {
            issue: self._issues_of(grouping.blockers[group])
            for group, issue in self._issues.items()
        }
        self._summary.link_sentences += await linker.link_blockers(blockers, [*children, *dropped])

    def _issues_of(self, groups: Sequence[Group]) -> list[IssueHandle]:
        return [self._issues[group] for group in groups if group in self._issues]


def _marker(row: SubIssue) -> str:
    return step_marker(row.first_asked_by, row.id)


def _assign_rows(
    connection: sa.Connection, command: CommandRecord, lineage: Lineage
) -> tuple[list[SubIssue], list[SubIssue]]:
    """Give every step a row. Returns those rows in the plan's order, and the unused rows."""
    plans.lock(connection, command.event)
    steps = lineage.last.plan.steps
    matched = match_steps(lineage, sub_issues.of_issue(connection, command.key))
    for step in steps:
        if row := matched.get(step.id):
            sub_issues.set_step(connection, row, lineage.start, step)
        else:
            sub_issues.reserve(connection, command, lineage.start, step)
    rows = sub_issues.of_issue(connection, command.key)
    matched = match_steps(lineage, rows)
    current = [matched[step.id] for step in steps]
    return current, [row for row in rows if row not in current]

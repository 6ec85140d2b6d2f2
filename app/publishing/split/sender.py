"""The write that opens and links one sub-issue for each step of a revision."""

from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from app.domain.github import IssueHandle, NotFound
from app.domain.markers import marker_in, step_marker, step_trigger_id
from app.domain.revision import Revision
from app.domain.writes import SplitRevision
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.github.relations import IssueRelations, OpenedIssue
from app.markdown import code_span, defuse_line, join_words
from app.publishing.earlier_run import EarlierRun
from app.publishing.issue_writer import IssueWriter
from app.publishing.sender import Sender
from app.publishing.split.forgotten import match_forgotten
from app.publishing.split.links import Linker
from app.publishing.split.matching import Lineage, match_steps
from app.publishing.split.text import body_of, names_parent, title_of
from app.store import plans, sub_issues
from app.store.records import CommandRecord, IssueKey
from app.store.sub_issues import SubIssue


@dataclass
class SplitSummary:
    """What a split has done so far. Its receipt may be posted, so it names steps only by id."""

    created: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    reworded: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    link_sentences: list[str] = field(default_factory=list)

    def add(self, row: SubIssue, number: int, *, is_new: bool) -> None:
        (self.created if is_new else self.kept).append(_describe_issue(row, number))
        if row.step.model_copy(update={"id": row.sent_step.id}) != row.sent_step:
            self.reworded.append(f"#{number}")

    def receipt(self) -> str:
        templates = {
            "Created {}.": self.created,
            "Kept {} from an earlier split.": self.kept,
            "Not rewritten, although the step has changed since: {}.": self.reworded,
            "Deleted or moved away, and not created again: {}.": self.gone,
            "No longer in the plan, and left untouched: {}.": self.dropped,
        }
        sentences = [text.format(join_words(names)) for text, names in templates.items() if names]
        return " ".join([*sentences, *self.link_sentences])


class SplitSender(Sender[SplitRevision]):
    def __init__(self, issue: IssueWriter, write: SplitRevision, write_id: int) -> None:
        super().__init__(issue, write, write_id)
        event = issue.command.event
        read_only = TokenScope(event.installation_id, event.repository.id, TokenAccess.READ)
        self._relations = IssueRelations(issue.github.api(read_only), issue.repository)
        self._summary = SplitSummary()
        self._by_step: dict[str, IssueHandle] = {}

    def describe_action(self) -> str:
        return "finish the split"

    def describe_failure(self, cause: Failure) -> str:
        """A split can stop halfway, so this also says what was done."""
        failure = f"Could not {self.describe_action()}. {defuse_line(cause.message)}"
        return f"{self._summary.receipt()} {failure}".strip()

    async def send(self) -> str:
        issue, command, database = self.issue, self.issue.command, self.issue.database
        lineage = await database.read(_read_lineage, command.key, self.write.number)
        # Check that the issue exists, because a later 404 is read as "this host has no links".
        await issue.reader.issue(issue.repository, issue.number)
        for row in await database.read(sub_issues.of_issue, command.key):
            if row.tries and not row.made:
                await self.find_opened(row)
        current, others = await database.write(_assign_rows, command, lineage)
        current = await self._with_forgotten_issues(current)
        dropped = [row.made for row in others if row.made]
        self._summary.dropped = [f"#{each.number}" for each in dropped]
        for row in current:
            await (self._keep(row, row.made) if row.made else self._open_once(row, lineage.last))
        await self._link(current, dropped)
        return self._summary.receipt()

    async def send_after(self, earlier: EarlierRun) -> str:
        return await (super().send_after(earlier) if earlier.was_unsuccessful else self.send())

    async def find_opened(self, row: SubIssue) -> IssueHandle | None:
        """Look for the issue that an earlier try opened, and store it if there is one."""
        for found in await self._unrecorded_issues():
            if marker_in(found.body) == _marker(row):
                await self.issue.database.write(sub_issues.confirm, row, found.handle)
                return found.handle
        return None

    async def _with_forgotten_issues(self, rows: list[SubIssue]) -> list[SubIssue]:
        """Give the rows that have no issue those that a forgotten split opened for their steps."""
        database = self.issue.database
        if unopened := [row for row in rows if not row.made]:
            for row, found in match_forgotten(unopened, await self._unrecorded_issues()):
                sent_by = step_trigger_id(found.body) or row.sent_by
                await database.write(sub_issues.adopt, row, found.handle, sent_by)
        stored = {r.id: r for r in await database.read(sub_issues.of_issue, self.issue.command.key)}
        return [stored[row.id] for row in rows]

    async def _unrecorded_issues(self) -> list[OpenedIssue]:
        """The issues that the App has opened for this issue's steps, and that no row holds."""
        issue = self.issue
        rows = await issue.database.read(sub_issues.of_issue, issue.command.key)
        recorded, markers = {row.made for row in rows}, set(map(_marker, rows))
        opened = self._relations.opened_by(await issue.github.login(), after=issue.number)
        return [
            found
            async for found in opened
            if found.handle not in recorded
            if marker_in(found.body) in markers or names_parent(found.body, issue.number)
        ]

    async def _keep(self, row: SubIssue, existing: IssueHandle) -> None:
        try:
            await self.issue.reader.issue(self.issue.repository, existing.number)
        except NotFound:
            self._summary.gone.append(_describe_issue(row, existing.number))
        else:
            self._by_step[row.step.id] = existing
            self._summary.add(row, existing.number, is_new=row.sent_by == self.issue.command.id)

    async def _open_once(self, row: SubIssue, revision: Revision) -> None:
        issue = self.issue
        blockers = [blocker.number for blocker in self._blockers(row)]
        body = body_of(row.step, revision, blockers, issue.page_url)
        opened = self._by_step[row.step.id] = await issue.create_once(
            record_try=partial(issue.database.write, sub_issues.record_try, row, issue.command.id),
            find=partial(self.find_opened, row),
            create=partial(self._open, row, body),
        )
        self._summary.created.append(_describe_issue(row, opened.number))

    async def _open(self, row: SubIssue, body: str) -> IssueHandle:
        opened = await self.issue.writer.open_issue(title_of(row.step), f"{_marker(row)}\n{body}")
        await self.issue.database.write(sub_issues.confirm, row, opened)
        return opened

    async def _link(self, rows: list[SubIssue], dropped: list[IssueHandle]) -> None:
        linker, by_step = Linker(self.issue, self._relations), self._by_step
        children = list(by_step.values())
        self._summary.link_sentences += await linker.link_sub_issues(children)
        blockers = {by_step[r.step.id]: self._blockers(r) for r in rows if r.step.id in by_step}
        self._summary.link_sentences += await linker.link_blockers(blockers, [*children, *dropped])

    def _blockers(self, row: SubIssue) -> list[IssueHandle]:
        step_ids = dict.fromkeys(row.step.depends_on)
        return [self._by_step[step_id] for step_id in step_ids if step_id in self._by_step]


def _marker(row: SubIssue) -> str:
    return step_marker(row.first_asked_by, row.id)


def _describe_issue(row: SubIssue, number: int) -> str:
    return f"#{number} for {code_span(row.step.id)}"


def _read_lineage(connection: sa.Connection, key: IssueKey, number: int) -> Lineage:
    revisions = [plans.revision(connection, key, number)]
    while earlier := revisions[0].revised_from:
        revisions.insert(0, plans.revision(connection, key, earlier))
    return Lineage(revisions)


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

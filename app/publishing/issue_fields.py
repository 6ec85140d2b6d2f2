"""The writes that set an issue's labels and assignees.

These requests are idempotent, so no sender looks for an earlier try. GitHub answers with the
issue's labels or assignees, and that answer shows whether the write happened.
"""

from collections.abc import Sequence
from functools import partial

from app.domain.writes import AddLabels, Assign, SetReadinessLabel
from app.errors import Failure
from app.handler_api.outcome import label_for
from app.markdown import code_span, join_words
from app.publishing.issue_writer import IssueWriter, Skipped
from app.publishing.sender import Sender
from app.store import outbox


class ReadinessLabelSender(Sender[SetReadinessLabel]):
    def describe_action(self) -> str:
        return f"set the label {code_span(self.write.name)}"

    async def send(self) -> str:
        if self.issue.predates_start:
            await self._require_no_newer_label()
        # `/plan-status` skips the queue, so another command can change the plan while this one
        # writes. Repeat until the label that was set is still the right one.
        receipt, written = "", None
        while (label := await self._current_label()) != written:
            receipt, written = await self._replace_label(label), label
        return receipt

    async def _require_no_newer_label(self) -> None:
        """A later command may have set its label, and then been forgotten in a restore."""
        issue = self.issue
        present = (await issue.reader.issue(issue.repository, issue.number)).labels
        requested = await issue.database.read(outbox.readiness_labels, issue.command.key)
        explained = {name.lower() for name in (*issue.command.event.issue.labels, *requested)}
        unexplained = {name.lower() for name in self.write.replaces} - explained
        if newer := [name for name in present if name.lower() in unexplained]:
            raise Skipped(
                f"The issue has been given {_list_labels(newer)} since the command was written, "
                "and the database has no record of that."
            )

    async def _current_label(self) -> SetReadinessLabel:
        admission = self.issue.command.admission
        if admission is None or admission.policy_problem:
            return self.write
        return label_for(admission.policy, (await self.issue.history.state()).review) or self.write

    async def _replace_label(self, label: SetReadinessLabel) -> str:
        issue = self.issue
        if not await issue.reader.has_label(issue.repository, label.name):
            create = partial(issue.writer.create_label, label.name, label.colour, label.description)
            await issue.send_idempotent(create)
        present = await _add_labels(issue, [label.name])
        earlier = await issue.database.read(outbox.readiness_labels, issue.command.key)
        outdated = {name.lower() for name in (*label.replaces, *earlier)} - {label.name.lower()}
        removed = [name for name in present if name.lower() in outdated]
        for name in removed:
            await issue.send_idempotent(partial(issue.writer.remove_label, name))
        removal = f", and took off {_list_labels(removed)}" if removed else ""
        return f"Set the label {code_span(label.name)}{removal}."


class LabelsSender(Sender[AddLabels]):
    def describe_action(self) -> str:
        return "add the suggested labels"

    async def send(self) -> str:
        issue = self.issue
        # Skip labels that have been deleted since, or GitHub would create them again.
        names = [n for n in self.write.names if await issue.reader.has_label(issue.repository, n)]
        if not names:
            raise Failure("no-such-label", "The repository no longer has them.")
        await _add_labels(issue, names)
        return f"Added {_list_labels(names)}."


class AssigneeSender(Sender[Assign]):
    def describe_action(self) -> str:
        return f"assign {code_span(self.write.login)}"

    async def send(self) -> str:
        login = self.write.login
        assignees = await self.issue.send_idempotent(partial(self.issue.writer.assign, login))
        if login.lower() not in map(str.lower, assignees):
            cause = "GitHub does not accept this person as an assignee here."
            raise Failure("not-assignable", cause)
        return f"Assigned {code_span(login)}."


async def _add_labels(issue: IssueWriter, names: list[str]) -> list[str]:
    """Returns all the labels that the issue has afterwards."""
    present = await issue.send_idempotent(partial(issue.writer.add_labels, names))
    if not set(map(str.lower, names)) <= set(map(str.lower, present)):
        raise Failure("label-not-set", "GitHub answered, but the issue does not have the label.")
    return present


def _list_labels(names: Sequence[str]) -> str:
    return join_words([code_span(name) for name in names])

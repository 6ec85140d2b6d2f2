"""Labels and assignees. Each function returns its receipt."""

from collections.abc import Sequence
from functools import partial

from app.domain.writes import AddLabels, Assign, SetReadinessLabel
from app.errors import Failure
from app.handler_api.outcome import label_for
from app.markdown.defuse import code_span
from app.markdown.phrases import listed
from app.publishing.issue_writer import IssueWriter
from app.store import outbox
from app.store.history import History


async def set_readiness_label(channel: IssueWriter, label: SetReadinessLabel) -> str:
    """`/plan-status` waits for no run, so the plan may move on before or while it writes."""
    admission = channel.command.admission
    if admission is None or admission.policy_problem:
        return await _set(channel, label)
    history = History(channel.services.database, channel.command.key)
    receipt, written = "", None
    while (due := label_for(admission.policy, (await history.state()).review) or label) != written:
        receipt, written = await _set(channel, due), due
    return receipt


async def _set(channel: IssueWriter, label: SetReadinessLabel) -> str:
    writer = channel.writer
    if not await channel.reader.has_label(channel.repository, label.name):
        create = partial(writer.create_label, label.name, label.colour, label.description)
        await channel.repeatable(create)
    present = await _add(channel, [label.name])
    earlier = await channel.services.database.read(outbox.readiness_labels, channel.command.key)
    outdated = {name.lower() for name in (*label.replaces, *earlier)} - {label.name.lower()}
    removed = [name for name in present if name.lower() in outdated]
    for name in removed:
        await channel.repeatable(partial(writer.remove_label, name))
    took_off = f", and took off {_named(removed)}" if removed else ""
    return f"Set the label {code_span(label.name)}{took_off}."


async def add_labels(channel: IssueWriter, labels: AddLabels) -> str:
    # Adding a label that has been deleted meanwhile would create it.
    names = [n for n in labels.names if await channel.reader.has_label(channel.repository, n)]
    if not names:
        raise Failure("no-such-label", "The repository no longer has them.")
    await _add(channel, names)
    return f"Added {_named(names)}."


async def assign(channel: IssueWriter, assignment: Assign) -> str:
    assignees = await channel.repeatable(partial(channel.writer.assign, assignment.login))
    if assignment.login.lower() not in map(str.lower, assignees):
        raise Failure("not-assignable", "GitHub does not accept this person as an assignee here.")
    return f"Assigned {code_span(assignment.login)}."


async def _add(channel: IssueWriter, names: list[str]) -> list[str]:
    present = await channel.repeatable(partial(channel.writer.add_labels, names))
    if not set(map(str.lower, names)) <= set(map(str.lower, present)):
        raise Failure("label-not-set", "GitHub answered, but the issue does not carry it.")
    return present


def _named(labels: Sequence[str]) -> str:
    return listed([code_span(name) for name in labels])

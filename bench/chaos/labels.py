"""Gives a command by adding a label that starts a draft."""

import asyncio

from app.github.issue_webhooks import label_trigger
from app.sandbox.github import Sandbox
from bench.chaos.workload import LABEL, TRIGGER_LABELS, AddedLabel, SentCommand


async def add_label(github: Sandbox, command: SentCommand) -> AddedLabel:
    """A label has no guidance, so the command's number reaches the model in the issue's text."""
    issue, name = command.issue, _label_of(command)
    github.edit_issue(issue, body=f"{issue.body} {command.body}")
    issue.labels = [label for label in issue.labels if label.name != name]
    delivery = await github.label(issue, command.sender, name, deliver=False)
    assert delivery
    return AddedLabel(label_trigger(delivery.payload).id, issue.updated_at, delivery)


async def wait_for_own_second(
    github: Sandbox, command: SentCommand, written: list[SentCommand]
) -> None:
    """Within a second, nothing orders a label and a comment, or tells a label from its repeat."""
    now = github.clock.second()
    recent = (each for each in written if each.comment.created_at == now)
    if any(each.issue is command.issue and _clash(each, command) for each in recent):
        await asyncio.sleep(now + 1.01 - github.clock())


def _clash(one: SentCommand, other: SentCommand) -> bool:
    if one.kind == other.kind == LABEL:
        return _label_of(one) == _label_of(other)
    return LABEL in (one.kind, other.kind)


def _label_of(command: SentCommand) -> str:
    return TRIGGER_LABELS[command.number % len(TRIGGER_LABELS)]

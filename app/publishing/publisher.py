"""Emptying one command's outbox: each effect is checked against the grant, made, and receipted."""

import logging

from app.domain.writes import AddLabels, Assign, Post, SetReadinessLabel, SplitRevision, Write
from app.errors import Failure
from app.jobs.services import Services
from app.markdown.defuse import code_span
from app.publishing import comments, labels
from app.publishing.compose import compose
from app.publishing.issue_writer import Cancelled, IssueWriter
from app.publishing.split.splitter import Unfinished, split
from app.store import outbox
from app.store.history import History
from app.store.records import CommandRecord, WriteRecord, WriteStatus

logger = logging.getLogger(__name__)


async def publish(services: Services, command: CommandRecord) -> list[WriteRecord]:
    """Comments go last, so that they can report what became of the other writes."""
    channel = IssueWriter(services, command)
    for write in sorted(await _writes(channel), key=lambda write: isinstance(write.effect, Post)):
        if write.status is WriteStatus.PENDING:
            status, receipt = await _settled(channel, write)
            await services.database.write(outbox.settle, write.id, status, receipt)
            services.metrics.writes.labels(write.effect.needs, status).inc()
            logger.info("Write %s: %s", status, receipt)
    return await _writes(channel)


async def _settled(channel: IssueWriter, write: WriteRecord) -> tuple[WriteStatus, str]:
    admission = channel.command.admission
    if not admission or write.effect.needs not in admission.grant.writes:
        return WriteStatus.DROPPED, "Not sent. The command did not ask for it."
    try:
        return WriteStatus.CONFIRMED, await _make(channel, write)
    except Unfinished as unfinished:
        return unfinished.status, unfinished.receipt
    except Cancelled as cancelled:
        return WriteStatus.DROPPED, f"Not sent. {cancelled}"
    except Failure as failure:
        return WriteStatus.FAILED, f"Could not {_aim(write.effect)}. {failure}"


async def _make(channel: IssueWriter, write: WriteRecord) -> str:
    match write.effect:
        case SetReadinessLabel():
            return await labels.set_readiness_label(channel, write.effect)
        case AddLabels():
            return await labels.add_labels(channel, write.effect)
        case Assign():
            return await labels.assign(channel, write.effect)
        case SplitRevision():
            return await split(channel, write.effect)
        case post:
            return await comments.post(channel, write, await _text(channel, post))


async def _text(channel: IssueWriter, post: Post) -> str:
    services, command = channel.services, channel.command
    assert command.admission
    others = [write for write in await _writes(channel) if not isinstance(write.effect, Post)]
    return await compose(
        post,
        command.admission.policy,
        History(services.database, command.key),
        receipts=[write.receipt for write in others if write.receipt],
        page_url=services.settings.page_url(command.event),
    )


async def _writes(channel: IssueWriter) -> list[WriteRecord]:
    writes = await channel.services.database.read(outbox.of_command, channel.command.id)
    return [write for write in writes if write.attempt == channel.command.attempt]


def _aim(effect: Write) -> str:
    match effect:
        case SetReadinessLabel():
            return f"set the label {code_span(effect.name)}"
        case AddLabels():
            return "add the suggested labels"
        case Assign():
            return f"assign {code_span(effect.login)}"
        case _:
            return "post the comment"

"""Sends one command's pending writes, if its grant allows them, and stores how each one ended."""

import logging
from typing import Any, assert_never

from app.domain.writes import (
    AddLabels,
    Assign,
    Notify,
    PostAnswer,
    PostRevision,
    PostText,
    SetReadinessLabel,
    SplitRevision,
)
from app.errors import Failure
from app.publishing.chat.sender import NotificationSender
from app.publishing.comments import AnswerSender, RevisionSender, TextSender
from app.publishing.earlier_run import find_earlier_run
from app.publishing.issue_fields import AssigneeSender, LabelsSender, ReadinessLabelSender
from app.publishing.issue_writer import (
    Cancelled,
    IssueWriter,
    PublishingServices,
    Skipped,
    Unconfirmed,
)
from app.publishing.sender import Sender
from app.publishing.split.sender import SplitSender
from app.store import outbox
from app.store.records import CommandRecord, WriteRecord, WriteStatus

logger = logging.getLogger(__name__)


def sender_for(issue: IssueWriter, record: WriteRecord) -> Sender[Any]:
    match write := record.write:
        case PostText():
            return TextSender(issue, write, record.id)
        case PostRevision():
            return RevisionSender(issue, write, record.id)
        case PostAnswer():
            return AnswerSender(issue, write, record.id)
        case SetReadinessLabel():
            return ReadinessLabelSender(issue, write, record.id)
        case AddLabels():
            return LabelsSender(issue, write, record.id)
        case Assign():
            return AssigneeSender(issue, write, record.id)
        case SplitRevision():
            return SplitSender(issue, write, record.id)
        case Notify():
            return NotificationSender(issue, write, record.id)
        case _:
            assert_never(write)


async def publish(
    services: PublishingServices, command: CommandRecord, *, is_resumed: bool
) -> list[WriteRecord]:
    """Returns all the writes of this attempt. A second call sends only those still pending."""
    issue = IssueWriter(services, command)
    records = await services.database.read(outbox.of_attempt, command)
    senders = [sender_for(issue, each) for each in records if each.status is WriteStatus.PENDING]
    for sender in sorted(senders, key=lambda sender: sender.goes_last):
        status, receipt = await _send_if_granted(sender, is_resumed)
        await services.database.write(
            outbox.settle, sender.write_id, status, receipt, sender.stored_status
        )
        services.count_write(sender.write.needs, status)
        logger.info("Write %s: %s", status, receipt)
    return await services.database.read(outbox.of_attempt, command)


async def _send_if_granted(sender: Sender[Any], is_resumed: bool) -> tuple[WriteStatus, str]:
    issue, command = sender.issue, sender.issue.command
    if not command.admission or sender.write.needs not in command.admission.grant.writes:
        return WriteStatus.DROPPED, "Not sent. The command did not ask for it."
    try:
        if is_resumed and (run := await find_earlier_run(issue.thread, issue.database, command)):
            return WriteStatus.CONFIRMED, await sender.send_after(run)
        return WriteStatus.CONFIRMED, await sender.send()
    except Cancelled as cause:
        return WriteStatus.DROPPED, sender.describe_failure(cause)
    except Skipped as cause:
        return WriteStatus.SKIPPED, sender.describe_failure(cause)
    except Unconfirmed as cause:
        return WriteStatus.UNCONFIRMED, sender.describe_failure(cause)
    except Failure as cause:
        return WriteStatus.FAILED, sender.describe_failure(cause)

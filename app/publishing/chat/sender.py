"""The write that notifies the team's chat. A chat cannot be searched, so it goes at most once."""

from app.domain.writes import Notify
from app.errors import Failure
from app.publishing.chat.client import send_message, usable_address
from app.publishing.chat.message import compose
from app.publishing.issue_writer import Unconfirmed
from app.publishing.sender import Sender
from app.store import outbox
from app.store.records import WriteStatus

_NO_ANSWER = "No answer from the chat service is on record."


class NotificationSender(Sender[Notify]):
    def describe_action(self) -> str:
        return "notify the team's chat"

    def describe_failure(self, cause: Failure) -> str:
        if not isinstance(cause, Unconfirmed):
            return super().describe_failure(cause)
        return (
            f"The notification to the team's chat is unconfirmed. {cause} "
            "It may have arrived, so it is not sent again."
        )

    async def send(self) -> str:
        issue = self.issue
        address = await usable_address(issue.notify_settings, issue.repository)
        message = compose(self.write, issue.command.event, issue.page_url)
        await issue.require_may_send()
        # The receipt for a crash is stored first. From then on no job finds the write pending.
        receipt = self.describe_failure(Unconfirmed(_NO_ANSWER))
        if not await issue.database.write(
            outbox.settle, self.write_id, WriteStatus.UNCONFIRMED, receipt
        ):
            raise Unconfirmed(_NO_ANSWER)
        self.stored_status = WriteStatus.UNCONFIRMED
        await send_message(address, message)
        return "Notified the team's chat."

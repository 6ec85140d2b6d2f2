"""A chat service that takes every message, answers slowly, and sometimes answers with an error."""

import asyncio
import re
from random import Random
from typing import NamedTuple

from bench.chaos.faults import RecurringEvent
from tests.support.chat_server import ChatServer

ERROR_SHARE = 0.2
# Long enough for a kill to land between a message and its answer.
ANSWER_SECONDS = 0.2


class Message(NamedTuple):
    command: int | None
    """The id of the comment that the message links to."""
    at: float


class FlakyChat:
    def __init__(self, random: Random) -> None:
        self.took_a_message = RecurringEvent()
        self.server = ChatServer(self._answer)
        self._random = random

    @property
    def messages(self) -> list[Message]:
        return [Message(_comment_in(each.text), each.at) for each in self.server.received]

    async def _answer(self) -> int:
        self.took_a_message.mark()
        await asyncio.sleep(ANSWER_SECONDS)
        return 502 if self._random.random() < ERROR_SHARE else 200


def _comment_in(text: str) -> int | None:
    link = re.search(r"#issuecomment-(\d+)", text)
    return int(link[1]) if link else None

"""One stage's dealings with the model: a first answer, and only if need be, tools and repairs.

By default a stage makes at most 8 calls: the first, 4 turns with tools, an answer, and 2 repairs.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic

from app.errors import Failure
from app.llm.model import ModelReply
from app.planning.answers import KEYS, Unreadable, read_answer
from app.planning.budget import STAGES, Budget
from app.planning.checks.checker import Checked
from app.planning.checks.tidy import says_nothing
from app.planning.conversation import Conversation, text_block
from app.planning.plan import Part, assuming
from app.planning.prompting import prompt
from app.planning.research import Research, refusals
from app.planning.revision import Problem, Stage

REPAIRS = 2


@dataclass(frozen=True)
class Desk:
    """What both stages work with."""

    system: str
    evidence: str
    research: Research
    budget: Budget


@dataclass(frozen=True)
class Attempt(Generic[Part]):
    content: Part
    """As the model gave it."""
    lacks_evidence: tuple[str, ...]
    checked: Checked[Part]

    @property
    def problems(self) -> list[Problem]:
        return self.checked.problems


class StageRun(Generic[Part]):
    def __init__(
        self,
        desk: Desk,
        stage: Stage,
        values: Mapping[str, object],
        check: Callable[[Part], Awaitable[Checked[Part]]],
    ) -> None:
        """`values` fill in the stage's template."""
        self._desk = desk
        self._stage = stage
        self._values = values
        self._check: Callable[[Part], Awaitable[Checked[Part]]] = check
        self._turns = desk.budget.tool_turns
        # The plan's extra calls must leave enough for the design.
        self._share = 1 / STAGES if stage == "plan" else 1.0

    async def run(self) -> Checked[Part]:
        attempt = await self._first_attempt()
        if attempt.problems or attempt.lacks_evidence:
            attempt = await self._second_look(attempt)
        return _with_gaps_as_assumptions(attempt)

    async def _first_attempt(self) -> Attempt[Part]:
        conversation = self._conversation(None)
        reply = await self._desk.budget.ask(conversation.request())
        try:
            return await self._attempt(reply)
        except Unreadable as fault:
            self._ask_to_reformat(conversation, reply, fault)
        try:
            return await self._attempt(await self._desk.budget.ask(conversation.request()))
        except Unreadable as fault:
            raise _schema_ignored(fault) from None

    async def _second_look(self, first: Attempt[Part]) -> Attempt[Part]:
        if not self._may_read(self._conversation(first)):
            self._turns = 0
            if not first.problems:
                return first
        conversation = self._conversation(first)
        attempts: list[Attempt[Part]] = []
        for _ in range(1 + REPAIRS):
            if not self._can_afford(1, conversation):
                break
            reply = await self._reply_after_reading(conversation)
            try:
                attempts.append(await self._attempt(reply))
            except Unreadable as fault:
                self._ask_to_reformat(conversation, reply, fault)
                continue
            if not attempts[-1].problems:
                break
            repair = prompt("repair", problems=attempts[-1].problems)
            conversation.respond(reply, text_block(repair))
        return min(reversed(attempts), key=lambda each: len(each.checked.failures), default=first)

    async def _reply_after_reading(self, conversation: Conversation) -> ModelReply:
        while self._may_read(conversation):
            reply = await self._desk.budget.ask(conversation.request(may_call_tools=True))
            if not reply.tool_calls:
                return reply
            self._turns -= 1
            conversation.respond(reply, *await self._desk.research.run(reply.tool_calls))
            if not self._may_read(conversation):
                conversation.add(text_block(prompt("last_turn")))
        return await self._desk.budget.ask(conversation.request())

    def _may_read(self, conversation: Conversation) -> bool:
        """A turn is worth taking only if the answer after it can be paid for too."""
        has_room = self._desk.research.has_room
        return self._turns > 0 and has_room and self._can_afford(2, conversation)

    def _can_afford(self, calls: int, conversation: Conversation) -> bool:
        return self._desk.budget.allows(calls, conversation.request(), self._share)

    def _conversation(self, attempt: Attempt[Part] | None) -> Conversation:
        task = prompt(self._stage, **self._values, attempt=attempt, turns=self._turns)
        tools = self._desk.research.tools if attempt and self._turns else []
        rest = [*self._desk.research.results, task]
        return Conversation(self._desk.system, self._desk.evidence, rest, tools)

    async def _attempt(self, reply: ModelReply) -> Attempt[Part]:
        if reply.tool_calls:
            raise Unreadable("it calls a tool, and none may be used")
        answer = read_answer(reply.text, self._stage)
        content = getattr(answer, KEYS[self._stage])
        lacks = tuple(gap for gap in answer.lacks_evidence if not says_nothing(gap))
        return Attempt(content, lacks, await self._check(content))

    def _ask_to_reformat(
        self, conversation: Conversation, reply: ModelReply, fault: Unreadable
    ) -> None:
        request = prompt("reformat", reason=fault, key=KEYS[self._stage])
        conversation.respond(reply, *refusals(reply.tool_calls), text_block(request))


def _with_gaps_as_assumptions(attempt: Attempt[Part]) -> Checked[Part]:
    gaps = [f"Not read, and assumed to change nothing: {gap}" for gap in attempt.lacks_evidence]
    return replace(attempt.checked, content=assuming(attempt.checked.content, gaps))


def _schema_ignored(fault: Unreadable) -> Failure:
    return Failure(
        "schema-ignored",
        f"The model twice gave an answer outside the output schema ({fault}). Its endpoint seems "
        "to ignore structured output: use a model and an endpoint that support it.",
    )

"""The one model loop: ask, let the model read more, validate, check, and send problems back.

A kind of task is a template, an answer type and a check:

    task = Task("triage", templates.render("task"), TriageAnswer, check)
    result = await run_task(Conversation(model, system, evidence), task, budget)
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from app.domain.model_calls import Block, ModelReply, ToolCall
from app.errors import Failure
from app.llm.answers import AnswerT, AnswerWithNeeds, InvalidAnswer, Needs, read_answer
from app.llm.budget import IMAGE_LOST, Budget
from app.llm.conversation import Conversation
from app.llm.model import ModelRequest, ToolSpec
from app.llm.templates import PromptTemplates

logger = logging.getLogger(__name__)

INVALID_REPLIES = 3
"""A task ends at this many replies that are not in its schema."""

STOPPED_EARLY = "The model was stopped before it had finished"

_TEMPLATES = PromptTemplates("app.llm")
_NO_ROOM = "The run's limits left no room for another model call."
_MAY_BE_DUE_TO_IMAGES = frozenset(
    {
        IMAGE_LOST,
        "model-context-too-small",
        "model-refused",
        "model-refused-images",
        "model-request-rejected",
    }
)


class CheckedAnswer(Protocol):
    @property
    def problems(self) -> Sequence[str]:
        """Sentences for the model. An answer with none ends the task."""
        ...

    @property
    def penalty(self) -> int:
        """The answer with the lowest penalty is the best. The latest wins a tie."""
        ...


CheckedT = TypeVar("CheckedT", bound=CheckedAnswer)


class Tools(Protocol):
    @property
    def specs(self) -> Sequence[ToolSpec]: ...

    @property
    def turns(self) -> int:
        """How many turns with tools one task may take."""
        ...

    @property
    def has_room(self) -> bool:
        """False once the results so far fill their share of the context."""
        ...

    async def run(self, calls: Sequence[ToolCall]) -> list[Block]:
        """One `tool_result` block for each call."""
        ...

    async def fetch(self, needs: Needs) -> str: ...


@dataclass(frozen=True)
class Task(Generic[AnswerT, CheckedT]):
    name: str
    """The ledger lists the task's calls under it."""
    prompt: str
    answer_type: type[AnswerT]
    check: Callable[[AnswerT], Awaitable[CheckedT]]
    repair_advice: str = ""
    repairs: int = 1
    max_tokens: int | None = None
    share: float = 1.0
    """The task's share of the remaining budget. Below 1 if later tasks need some of it."""
    is_continued: bool = False
    """Whether another task will follow in the same conversation."""


@dataclass(frozen=True)
class TaskResult(Generic[CheckedT]):
    best: CheckedT
    unread: Needs
    """The code that the best answer asked for but did not get."""
    is_last_reply: bool = True
    """Whether the conversation ends with the best answer."""
    interruption: str | None = None
    """The failure or limit that stopped the model from improving the answer, if any."""

    def notes(self, subject: str) -> list[str]:
        """What the reader must be told about an interruption."""
        stopped = f"{STOPPED_EARLY} the {subject}."
        kept = "This is its best answer until then."
        return [f"{stopped} {self.interruption} {kept}"] if self.interruption else []


async def run_task(
    conversation: Conversation,
    task: Task[AnswerT, CheckedT],
    budget: Budget,
    tools: Tools | None = None,
) -> TaskResult[CheckedT]:
    """The best answer, with what still fails in it. Raises a `Failure` only if there is none."""
    return await _TaskRun(conversation, task, budget, tools).run()


def with_ending(text: str, *, turns: int = 0, is_closed: bool = False) -> str:
    """A task or a follow-up ends by saying what more can be read, and how to answer."""
    return f"{text}\n\n{_TEMPLATES.render('ending', turns=turns, is_closed=is_closed)}"


class _TaskRun(Generic[AnswerT, CheckedT]):
    def __init__(
        self,
        conversation: Conversation,
        task: Task[AnswerT, CheckedT],
        budget: Budget,
        tools: Tools | None,
    ) -> None:
        self._conversation = conversation
        self._task = task
        self._budget = budget
        self._tools = tools
        self._allowance = budget.allowance(task.share)
        self._turns_left = tools.turns if tools else 0
        self._repairs_left = task.repairs
        self._invalid_replies = 0
        self._fetched = Needs()
        self._result: TaskResult[CheckedT] | None = None

    async def run(self) -> TaskResult[CheckedT]:
        try:
            self._send(self._task.prompt)
            while await self._follow_up(await self._next_answer()):
                if self._result:
                    self._result = replace(self._result, is_last_reply=False)
        except Failure as failure:
            if self._result is None:
                raise
            return replace(self._result, is_last_reply=False, interruption=failure.message)
        assert self._result
        return self._result

    async def _next_answer(self) -> ModelReply:
        """The next reply that is not a tool call."""
        while (reply := await self._ask()).tool_calls:
            assert self._tools
            self._turns_left -= 1
            async with self._budget.until_deadline():
                self._conversation.add_tool_results(await self._tools.run(reply.tool_calls))
            if not self._may_take_turn():
                self._conversation.extend_last_tool_result(_TEMPLATES.render("last_turn"))
        return reply

    async def _ask(self) -> ModelReply:
        reply = await self._ask_with_images() if self._conversation.images else None
        if reply is None:
            request = self._request(self._conversation)
            reply = await self._budget.ask(self._conversation.model, request, self._task.name)
        self._conversation.add_reply(reply)
        return reply

    async def _ask_with_images(self) -> ModelReply | None:
        """None if the conversation has to go on without them."""
        conversation, budget = self._conversation, self._budget
        # A resumed run must give the images up where it did before, to find its recorded replies.
        if not await budget.was_sent_before_restart(self._request(conversation.without_images())):
            request = self._request(conversation)
            try:
                return await budget.ask(conversation.model, request, self._task.name)
            except Failure as failure:
                if failure.code not in _MAY_BE_DUE_TO_IMAGES:
                    raise
                logger.warning("%s Going on without the images.", failure)
                budget.discount_refused(request)
        conversation.withdraw_images()
        return None

    def _request(self, conversation: Conversation) -> ModelRequest:
        has_tools = bool(conversation.tools)
        return conversation.request(
            may_call_tools=has_tools and self._may_take_turn(),
            cache_end=has_tools or self._task.is_continued,
        ).model_copy(update={"max_tokens": self._task.max_tokens})

    async def _follow_up(self, reply: ModelReply) -> bool:
        """Keep the answer if it is the best. Returns whether the model is asked again."""
        try:
            answer = read_answer(reply.text, self._task.answer_type)
        except InvalidAnswer as error:
            return self._reject(str(error))
        needs, has_content = Needs(), True
        if isinstance(answer, AnswerWithNeeds):
            needs, has_content = answer.needs.without(self._fetched), answer.has_content
        problems = await self._check(answer, needs) if has_content else ()
        if not self._may_fetch():
            needs = Needs()
        if needs.items or problems:
            return await self._ask_for_better(needs, problems)
        return not has_content and self._reject("it only asks for code, and no more can be fetched")

    async def _check(self, answer: AnswerT, needs: Needs) -> Sequence[str]:
        """The problems to send back: none once the repairs are used up."""
        checked = await self._task.check(answer)
        if self._result is None or checked.penalty <= self._result.best.penalty:
            self._result = TaskResult(checked, unread=needs)
        return checked.problems if self._repairs_left else ()

    def _reject(self, reason: str) -> bool:
        self._invalid_replies += 1
        if self._invalid_replies == INVALID_REPLIES:
            raise Failure(
                "schema-ignored",
                f"{INVALID_REPLIES} of the model's replies were not JSON in the schema that it was "
                f"given. In the last, {reason}. Try again, or use a more capable model.",
            )
        self._require_room()
        self._send(_TEMPLATES.render("invalid", reason=reason))
        return True

    async def _ask_for_better(self, needs: Needs, problems: Sequence[str]) -> bool:
        self._require_room()
        self._repairs_left -= bool(problems)
        if self._tools and needs.items:
            self._turns_left -= bool(self._fetched.items)  # The first fetch is free.
            self._fetched += needs
            async with self._budget.until_deadline():
                self._conversation.add_text(await self._tools.fetch(needs))
        if self._tools and not self._conversation.tools and self._may_take_turn():
            self._conversation.add_tools(self._tools.specs)
        advice = self._task.repair_advice
        self._send(
            _TEMPLATES.render("again", fetched=needs.items, problems=problems, advice=advice)
        )
        return True

    def _send(self, text: str) -> None:
        has_turns = self._conversation.tools and self._may_take_turn()
        whole = with_ending(
            text,
            turns=self._turns_left if has_turns else 0,
            is_closed=bool(self._tools) and not (self._may_fetch() and self._can_afford(2)),
        )
        self._conversation.add_task(whole, self._task.answer_type)

    def _require_room(self) -> None:
        """With an answer in hand, a further call must fit in the task's allowance."""
        if self._result and not self._can_afford(1):
            raise Failure("run-cap", _NO_ROOM)

    def _may_fetch(self) -> bool:
        has_room = self._tools is not None and self._tools.has_room
        return has_room and (not self._fetched.items or self._may_take_turn())

    def _may_take_turn(self) -> bool:
        """A turn is worth taking only if the answer after it can be paid for too."""
        has_room = self._tools is not None and self._tools.has_room
        return has_room and self._turns_left > 0 and self._can_afford(2)

    def _can_afford(self, calls: int) -> bool:
        return self._budget.allows(calls, self._conversation.request(), self._allowance)

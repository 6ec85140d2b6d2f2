"""The dealings with the model: one call, and only if need be, one to reformat and one to repair."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from app.errors import Failure
from app.llm.failures import ModelFailure
from app.llm.model import ModelReply, ModelRequest
from app.planning.answers import Unreadable
from app.planning.budget import Budget
from app.planning.conversation import Conversation, text_block
from app.planning.research import refusals
from app.text.secrets import redact
from app.triage.answer import SCHEMA, read_triage
from app.triage.candidates import Lineup
from app.triage.checks import Checked, check

LONGEST_REPLY = 16_000

_TEMPLATES = Environment(
    loader=PackageLoader("app.triage", "prompts"), undefined=StrictUndefined, trim_blocks=True
)


class Judge:
    def __init__(
        self, budget: Budget, lineup: Lineup, evidence: str, *, instructions: str, guidance: str
    ) -> None:
        self._budget = budget
        self._lineup = lineup
        system = _prompt("system", instructions=redact(instructions).strip())
        task = _prompt("task", lineup=lineup, guidance=guidance.strip().replace("</", "<\\/"))
        self._conversation = Conversation(system, evidence, [task])

    async def judge(self) -> Checked:
        reply, first = await self._readable_answer()
        if not first.problems:
            return first
        self._respond(reply, _prompt("repair", problems=first.problems))
        if not self._budget.allows(1, self._request(), share=1.0):
            return first
        try:
            second = self._checked(await self._budget.ask(self._request()))
        except (Unreadable, ModelFailure):
            return first  # It is paid for, and what failed in it has been left out.
        return min(second, first, key=lambda each: len(each.problems))

    async def _readable_answer(self) -> tuple[ModelReply, Checked]:
        reply = await self._budget.ask(self._request())
        try:
            return reply, self._checked(reply)
        except Unreadable as fault:
            self._respond(reply, _prompt("reformat", reason=fault))
        reply = await self._budget.ask(self._request())
        try:
            return reply, self._checked(reply)
        except Unreadable as fault:
            raise Failure(
                "schema-ignored",
                f"The model twice gave a triage outside the output schema ({fault}). Use a model "
                "and an endpoint that support structured output.",
            ) from None

    def _request(self) -> ModelRequest:
        shape = {"output_schema": SCHEMA, "max_tokens": LONGEST_REPLY}
        return self._conversation.request().model_copy(update=shape)

    def _respond(self, reply: ModelReply, text: str) -> None:
        self._conversation.respond(reply, *refusals(reply.tool_calls), text_block(text))

    def _checked(self, reply: ModelReply) -> Checked:
        return check(read_triage(reply.text), self._lineup)


def _prompt(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{name}.md").render(values).strip()

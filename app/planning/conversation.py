"""One append-only conversation with the model, laid out so that its prefix is cached."""

from collections.abc import Sequence

from app.llm.model import Block, Message, ModelReply, ModelRequest, ToolSpec
from app.planning.answers import SCHEMA


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


class Conversation:
    """What changes least comes first: the system prompt, the evidence, later reading, the task."""

    def __init__(
        self, system: str, evidence: str, rest: Sequence[str], tools: Sequence[ToolSpec] = ()
    ) -> None:
        self._system = _cached(text_block(system))
        self._tools = tuple(tools)
        opening = (_cached(text_block(evidence)), *map(text_block, rest))
        self._messages = [Message(role="user", content=opening)]

    def request(self, *, may_call_tools: bool = False) -> ModelRequest:
        messages = list(self._messages)
        if self._tools or len(messages) > 1:
            # The service looks only 20 blocks back for a cached prefix, and a turn of parallel
            # calls can be longer. So the end of the turn before is marked too: four marks in all.
            for place in [n for n, message in enumerate(messages) if message.role == "user"][-2:]:
                *earlier, last = messages[place].content
                messages[place] = Message(role="user", content=(*earlier, _cached(last)))
        return ModelRequest(
            system=(self._system,),
            messages=tuple(messages),
            output_schema=SCHEMA,
            tools=self._tools,
            may_call_tools=may_call_tools,
        )

    def respond(self, reply: ModelReply, *blocks: Block) -> None:
        # The service refuses an empty message, even one of its own.
        if reply.tool_calls or reply.text.strip():
            self._messages += [reply.message, Message(role="user", content=blocks)]
        else:
            self.add(*blocks)

    def add(self, *blocks: Block) -> None:
        """To the last message, which is always ours."""
        content = (*self._messages[-1].content, *blocks)
        self._messages[-1] = Message(role="user", content=content)


def _cached(block: Block) -> Block:
    return block | {"cache_control": {"type": "ephemeral"}}

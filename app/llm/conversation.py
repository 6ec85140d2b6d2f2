"""One conversation with the model, laid out so that each request reads the last from the cache."""

import copy
import json
from collections.abc import Iterator, Sequence

from app.domain.images import Image
from app.domain.model_calls import Block, Message, ModelReply
from app.llm.answers import AnswerPart, schema_of
from app.llm.model import Model, ModelRequest, ToolSpec
from app.llm.templates import PromptTemplates

_TEMPLATES = PromptTemplates("app.llm")


class Conversation:
    """Append-only, as the service binds each thinking block to all that came before it.

    The exceptions are `add_tools` and `withdraw_images`, which retell it as one message.
    """

    def __init__(
        self, model: Model, system: str, evidence: str, images: Sequence[tuple[str, Image]] = ()
    ) -> None:
        """Each image comes with its caption. They follow the evidence, and are cached with it."""
        self.model = model
        self.tools: tuple[ToolSpec, ...] = ()
        self._system = _with_cache_mark(_text(system))
        self.images = tuple(image for _, image in images)
        self.images_were_seen = False
        """Whether the model has answered a request that held them."""
        self._evidence = (_text(evidence), *_image_blocks(images))
        self._schema = ""
        self._transcript: list[str] = []
        """What was said after the evidence, without thinking and schemas, to be retold."""
        self._retell()

    def add_text(self, text: str) -> None:
        self._transcript.append(text)
        self._append(_text(text))

    def add_task(self, text: str, answer_type: type[AnswerPart]) -> None:
        schema = json.dumps(schema_of(answer_type), separators=(",", ":"), ensure_ascii=False)
        self._schema = f"<schema>{schema}</schema>"
        self._transcript.append(text)
        self._append(_text(f"{text}\n\n{self._schema}"))

    def add_reply(self, reply: ModelReply) -> None:
        self.images_were_seen |= bool(self.images)
        # The service refuses an empty message, even one of its own.
        if reply.tool_calls or reply.text.strip():
            self._messages.append(reply.message)
            quoted = reply.text.replace("</", "<\\/")
            self._transcript.append(f"<your_answer>\n{quoted}\n</your_answer>")

    def add_tool_results(self, results: Sequence[Block]) -> None:
        self._transcript += (f"A tool's result:\n{result['content']}" for result in results)
        self._append(*results)

    def extend_last_tool_result(self, text: str) -> None:
        """A text block straight after tool results is a known cause of empty replies."""
        self._transcript.append(text)
        *earlier, last = self._messages[-1].content
        last = last | {"content": f"{last['content']}\n\n{text}"}
        self._messages[-1] = Message(role="user", content=(*earlier, last))

    def add_tools(self, tools: Sequence[ToolSpec]) -> None:
        """Adding tools invalidates the cache and thinking, so the history becomes one message."""
        self.tools = tuple(tools)
        self._retell()

    def withdraw_images(self) -> None:
        """Go on with the current task without them. Like `add_tools`, this invalidates thinking."""
        self.images = ()
        self._evidence = (self._evidence[0], _text(_TEMPLATES.render("images_withdrawn")))
        self._retell()
        self._append(_text(self._schema))

    def without_images(self) -> "Conversation":
        """A copy on which `withdraw_images` was called, only to see what it would request."""
        other = copy.copy(self)
        other.withdraw_images()
        return other

    def request(self, *, may_call_tools: bool = False, cache_end: bool = False) -> ModelRequest:
        """`cache_end` caches the newest message for the next request, at 25% more for it."""
        messages = list(self._messages)
        # The service looks only 20 blocks back for a cached prefix, and a turn of parallel calls
        # can be longer. So the end of the turn before is marked too: four marks at most.
        user_turns = [
            position for position, message in enumerate(messages) if message.role == "user"
        ]
        for position in user_turns[-2:] if cache_end else user_turns[-2:-1]:
            *earlier, last = messages[position].content
            messages[position] = Message(role="user", content=(*earlier, _with_cache_mark(last)))
        return ModelRequest(
            system=(self._system,),
            messages=tuple(messages),
            tools=self.tools,
            may_call_tools=may_call_tools,
            images=self.images,
        )

    def _retell(self) -> None:
        *earlier, last = self._evidence
        retold = (*earlier, _with_cache_mark(last), *map(_text, self._transcript))
        self._messages = [Message(role="user", content=retold)]

    def _append(self, *blocks: Block) -> None:
        earlier = self._messages.pop().content if self._messages[-1].role == "user" else ()
        self._messages.append(Message(role="user", content=(*earlier, *blocks)))


def _image_blocks(images: Sequence[tuple[str, Image]]) -> Iterator[Block]:
    if images:
        yield _text(_TEMPLATES.render("images"))
    for caption, image in images:
        yield _text(caption)
        yield {"type": "image", "sha256": image.sha256}


def _text(text: str) -> Block:
    return {"type": "text", "text": text}


def _with_cache_mark(block: Block) -> Block:
    return block | {"cache_control": {"type": "ephemeral"}}

"""Claude, through Anthropic's SDK: one streamed request with structured output for each attempt."""

import json
from functools import partial
from typing import Any

import anthropic
from anthropic.types import Message as Streamed

from app.config.model_settings import ModelSettings
from app.llm import diagnosis
from app.llm.attempts import Patience, Progress
from app.llm.failures import ModelFailure, Setback
from app.llm.model import (
    SHORTEST_USEFUL_REPLY,
    Block,
    Message,
    ModelReply,
    ModelRequest,
    ToolCall,
    Usage,
)
from app.llm.prices import Prices
from app.llm.route import Route

Client = anthropic.AsyncAnthropic | anthropic.AsyncAnthropicBedrock | anthropic.AsyncAnthropicVertex

_CLIENTS: dict[str, Any] = {
    "anthropic": anthropic.AsyncAnthropic,
    "bedrock": anthropic.AsyncAnthropicBedrock,
    "vertex": anthropic.AsyncAnthropicVertex,
    "foundry": anthropic.AsyncAnthropicFoundry,
}
_CHARACTERS_PER_TOKEN = 3


class Claude:
    def __init__(
        self, settings: ModelSettings, route: Route, prices: Prices, patience: Patience
    ) -> None:
        self._settings = settings
        self._prices = prices
        self._route = route
        self._patience = patience
        # The SDK's own retries obey any `retry-after`, and end once a stream has begun.
        self._client: Client = _CLIENTS[route.provider](**route.arguments(), max_retries=0)

    @property
    def name(self) -> str:
        return self._settings.model

    async def ask(self, request: ModelRequest) -> ModelReply:
        progress = Progress(think_less=self._settings.effort == "low")
        return await self._patience.persist(partial(self._attempt, request), progress)

    async def aclose(self) -> None:
        await self._client.close()

    async def _attempt(self, request: ModelRequest, progress: Progress) -> ModelReply:
        parameters = self._parameters(request, progress)
        streamed = await self._stream(parameters, progress)
        blocks = [*progress.paused, *(block.to_dict(mode="json") for block in streamed.content)]
        reply = _reply_of(blocks, progress.usage())
        reason = streamed.stop_reason
        if reason == "pause_turn":
            progress.paused = blocks
            raise Setback("model-paused", "The model paused its turn without finishing it.", 0)
        if reason == "max_tokens" and streamed.usage.output_tokens < parameters["max_tokens"] / 2:
            # A local server gives this reason when its context is full, too.
            raise diagnosis.context_too_small()
        if reply.tool_calls and reason in ("end_turn", "stop_sequence"):
            reason = "tool_use"
        may_call = bool(request.tools) and request.may_call_tools and bool(reply.tool_calls)
        if reason in ("end_turn", "stop_sequence") or (reason == "tool_use" and may_call):
            return reply
        category = getattr(streamed.stop_details, "category", None)
        raise diagnosis.explain_stop(reason, category=category, text=reply.text)

    def _parameters(self, request: ModelRequest, progress: Progress) -> dict[str, Any]:
        messages = [message.model_dump(mode="json") for message in request.messages]
        if progress.paused:
            messages.append({"role": "assistant", "content": progress.paused})
        schema = reduce_schema(request.output_schema)
        output: dict[str, Any] = {"format": {"type": "json_schema", "schema": schema}}
        if effort := "low" if progress.think_less else self._settings.effort:
            output["effort"] = effort
        parameters = {
            "model": self.name,
            "max_tokens": self._max_tokens(request, progress),
            "system": list(request.system) or anthropic.omit,
            "messages": messages,
            "output_config": output,
        }
        if request.tools:
            parameters["tools"] = [tool.model_dump() for tool in request.tools]
            parameters["tool_choice"] = {"type": "auto" if request.may_call_tools else "none"}
        return parameters

    def _max_tokens(self, request: ModelRequest, progress: Progress) -> int:
        """No more than the money can pay for that the earlier attempts have left."""
        allowed = self._settings.output_tokens
        wanted = min(request.max_tokens or allowed, allowed)
        if request.reply_dollars is None:
            return wanted
        left = request.reply_dollars - self._prices.dollars(progress.usage())
        if left >= self._prices.dollars(Usage(output_tokens=wanted)):
            return wanted
        if left < self._prices.dollars(Usage(output_tokens=SHORTEST_USEFUL_REPLY)):
            raise diagnosis.cap_reached()
        return int(left / self._prices.dollars(Usage(output_tokens=1)))

    async def _stream(self, parameters: dict[str, Any], progress: Progress) -> Streamed:
        connected = False
        streamed: Streamed | None = None
        try:
            async with self._client.messages.stream(**parameters) as stream:
                connected = True
                async for event in stream:
                    if event.type == "message_start":
                        streamed = stream.current_message_snapshot
        except anthropic.APIStatusError as error:
            raise self._explain(error) from None
        except anthropic.APIConnectionError:
            raise (diagnosis.stream_broke() if connected else diagnosis.unreachable()) from None
        except Exception as error:
            # The cloud libraries, and the SDK's reading of a garbled stream, raise anything.
            raise (diagnosis.not_the_protocol() if connected else self._unsent(error)) from error
        finally:
            if streamed:
                progress.spent.append(_usage_of(streamed))
        if streamed is None:
            raise diagnosis.not_the_protocol()
        return streamed

    def _explain(self, error: anthropic.APIStatusError) -> ModelFailure:
        body = error.body if isinstance(error.body, dict) else {}
        detail = " ".join(str(error.api_message or body.get("message", "")).split())
        for secret in self._route.secrets.values():
            detail = detail.replace(secret.get_secret_value(), "[redacted]")
        spend_cap = isinstance(error, anthropic.EnforcedSpendLimitReachedError)
        kind = "spend_limit" if spend_cap else str(error.type)
        rejection = diagnosis.Rejection(
            error.status_code, kind, detail[:300], error.response.headers
        )
        return diagnosis.explain_rejection(rejection, self.name, self._route.credential)

    def _unsent(self, error: Exception) -> ModelFailure:
        return ModelFailure(
            "model-not-configured",
            f"The request to the model could not be prepared ({type(error).__name__}). "
            f"Check {self._route.credential}.",
        )


def reduce_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """What the service accepts. Other constraints become descriptions, for the caller to check."""
    reduced = anthropic.transform_schema(schema)
    _require_every_property(reduced)
    return reduced


def _require_every_property(schema: dict[str, Any]) -> None:
    """The service allows only 24 optional properties, and some models skip them."""
    properties = schema.get("properties", {})
    if properties:
        schema["required"] = list(properties)
    children = [*properties.values(), *schema.get("$defs", {}).values()]
    children += [*schema.get("anyOf", ()), *schema.get("allOf", ())]
    children += [schema["items"]] if "items" in schema else []
    for child in children:
        _require_every_property(child)


def _reply_of(blocks: list[Block], usage: Usage) -> ModelReply:
    calls = [block for block in blocks if block.get("type") == "tool_use"]
    try:
        return ModelReply(
            message=Message(role="assistant", content=tuple(blocks)),
            text="".join(block["text"] for block in blocks if block.get("type") == "text"),
            tool_calls=tuple(
                ToolCall(id=call["id"], name=call["name"], arguments=call["input"])
                for call in calls
            ),
            usage=usage,
        )
    except (KeyError, TypeError, ValueError) as error:
        raise diagnosis.not_the_protocol() from error


def _usage_of(streamed: Streamed) -> Usage:
    def count(name: str) -> int:
        return getattr(streamed.usage, name, None) or 0

    output = count("output_tokens")
    if streamed.stop_reason is None:
        # The count comes with the last event. Without it, go by what arrived.
        arrived = json.dumps([block.to_dict(mode="json") for block in streamed.content or ()])
        output = max(output, len(arrived) // _CHARACTERS_PER_TOKEN)
    return Usage(
        input_tokens=count("input_tokens"),
        cache_write_tokens=count("cache_creation_input_tokens"),
        cache_read_tokens=count("cache_read_input_tokens"),
        output_tokens=output,
    )

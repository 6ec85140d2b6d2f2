"""Claude, through Anthropic's SDK: one streamed request for each attempt."""

import base64
import json
import ssl
from collections.abc import Callable
from typing import Any

import anthropic
from anthropic.types import Message as Streamed

from app.config.model_settings import ModelSettings
from app.domain.model_calls import Block, Message, ModelReply, ToolCall, Usage
from app.errors import Failure
from app.llm import diagnosis
from app.llm.model import ModelRequest, estimate_tokens
from app.llm.retry import RetryableModelError
from app.llm.route import Route

Client = anthropic.AsyncAnthropic | anthropic.AsyncAnthropicBedrock | anthropic.AsyncAnthropicVertex

_CLIENTS: dict[str, Any] = {
    "anthropic": anthropic.AsyncAnthropic,
    "bedrock": anthropic.AsyncAnthropicBedrock,
    "vertex": anthropic.AsyncAnthropicVertex,
    "foundry": anthropic.AsyncAnthropicFoundry,
}
MAX_SERVICE_MESSAGE_LENGTH = 4_000
"""In characters. Only an error page is longer."""


class Claude:
    def __init__(self, settings: ModelSettings, route: Route) -> None:
        self._settings = settings
        self._route = route
        # The SDK's own retries obey any `retry-after`, and end once a stream has begun.
        self._client: Client = _CLIENTS[route.provider](**route.arguments(), max_retries=0)

    @property
    def name(self) -> str:
        return self._settings.model

    async def aclose(self) -> None:
        await self._client.close()

    async def ask(self, request: ModelRequest, on_usage: Callable[[Usage], None]) -> ModelReply:
        parameters = self._parameters(request)
        streamed = await self._stream(parameters, on_usage, has_images=bool(request.images))
        history = request.messages
        paused: tuple[Block, ...] = ()
        if history[-1].role == "assistant":
            history, paused = history[:-1], history[-1].content
        reply = _reply_of([*paused, *(block.to_dict(mode="json") for block in streamed.content)])
        reason = streamed.stop_reason
        if reason == "pause_turn":
            raise RetryableModelError(
                "model-paused",
                "The model paused its turn without finishing it.",
                retry_with=request.model_copy(update={"messages": (*history, reply.message)}),
            )
        if reason == "max_tokens":
            if streamed.usage.output_tokens < parameters["max_tokens"] / 2:
                # A local server gives this reason when its context is full, too.
                raise diagnosis.context_too_small()
            # Thinking spends the output tokens, so less of it may let the answer fit.
            is_low = request.low_effort or self._settings.effort == "low"
            shorter = None if is_low else request.model_copy(update={"low_effort": True})
            raise diagnosis.out_of_tokens(reply.text, retry_with=shorter)
        if reply.tool_calls and reason in ("end_turn", "stop_sequence"):
            reason = "tool_use"
        may_call = bool(request.tools) and request.may_call_tools and bool(reply.tool_calls)
        if reason in ("end_turn", "stop_sequence") or (reason == "tool_use" and may_call):
            return reply
        raise diagnosis.explain_stop(reason, getattr(streamed.stop_details, "category", None))

    def _parameters(self, request: ModelRequest) -> dict[str, Any]:
        parameters: dict[str, Any] = {
            "model": self.name,
            "max_tokens": request.max_tokens or self._settings.output_tokens,
            "system": list(request.system) or anthropic.omit,
            "messages": _messages_of(request),
        }
        if effort := "low" if request.low_effort else self._settings.effort:
            parameters["output_config"] = {"effort": effort}
        if request.tools:
            parameters["tools"] = [tool.model_dump() for tool in request.tools]
            parameters["tool_choice"] = {"type": "auto" if request.may_call_tools else "none"}
        return parameters

    async def _stream(
        self, parameters: dict[str, Any], on_usage: Callable[[Usage], None], *, has_images: bool
    ) -> Streamed:
        connected = False
        streamed: Streamed | None = None
        try:
            async with self._client.messages.stream(**parameters) as stream:
                connected = True
                async for event in stream:
                    if event.type == "message_start":
                        streamed = stream.current_message_snapshot
        except anthropic.APIStatusError as error:
            raise self._explain_rejection(error, has_images) from None
        except anthropic.APIConnectionError as error:
            raise (
                diagnosis.stream_broke() if connected else self._explain_unreachable(error)
            ) from None
        except Exception as error:
            # The cloud libraries, and the SDK's reading of a garbled stream, raise anything.
            raise (
                diagnosis.not_the_protocol() if connected else self._explain_unsent(error)
            ) from error
        finally:
            if streamed:
                on_usage(_usage_of(streamed))
        if streamed is None:
            raise diagnosis.not_the_protocol()
        return streamed

    def _explain_rejection(self, error: anthropic.APIStatusError, has_images: bool) -> Failure:
        spend_cap = isinstance(error, anthropic.EnforcedSpendLimitReachedError)
        rejection = diagnosis.Rejection(
            status=error.status_code,
            kind="spend_limit" if spend_cap else str(error.type),
            detail=self._sanitize(_message_in(error.body)),
            headers=error.response.headers,
            has_images=has_images,
        )
        return diagnosis.explain_rejection(rejection, self.name, self._route.credential)

    def _explain_unreachable(self, error: BaseException) -> Failure:
        while not isinstance(error, OSError) and (cause := error.__cause__ or error.__context__):
            error = cause
        detail = self._sanitize(str(error))
        if isinstance(error, ssl.SSLCertVerificationError):
            return diagnosis.untrusted_certificate(detail)
        return diagnosis.unreachable(detail)

    def _explain_unsent(self, error: Exception) -> Failure:
        return Failure(
            "model-not-configured",
            f"The request to the model could not be prepared ({type(error).__name__}). "
            f"Check {self._route.credential}.",
        )

    def _sanitize(self, text: str) -> str:
        for secret in self._route.secrets.values():
            text = text.replace(secret.get_secret_value(), "[redacted]")
        return " ".join(text.split())[:MAX_SERVICE_MESSAGE_LENGTH]


def _messages_of(request: ModelRequest) -> list[dict[str, Any]]:
    """With each image's content in base64, the one form that every cloud takes."""
    images = {image.sha256: image for image in request.images}
    messages = [message.model_dump(mode="json") for message in request.messages]
    for block in messages[0]["content"]:
        if image := images.get(block.pop("sha256", None)):
            data = base64.b64encode(image.content).decode()
            block["source"] = {"type": "base64", "media_type": image.media_type, "data": data}
    return messages


def _message_in(body: object) -> str:
    """Each cloud and gateway nests the error message differently, and Vertex uses an array."""
    match body:
        case {"message": inner} | {"error": inner} if inner:
            return _message_in(inner)
        case list():
            return " ".join(map(_message_in, body))
        case str():
            return body
    return json.dumps(body, ensure_ascii=False, default=str) if body else ""


def _reply_of(blocks: list[Block]) -> ModelReply:
    try:
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        # The service writes blank text blocks, and refuses them when they are sent back.
        kept = [block for block in blocks if block["type"] != "text" or block["text"].strip()]
        calls = [
            ToolCall(id=block["id"], name=block["name"], arguments=block["input"])
            for block in blocks
            if block["type"] == "tool_use"
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise diagnosis.not_the_protocol() from error
    message = Message(role="assistant", content=tuple(kept))
    return ModelReply(message=message, text=text, tool_calls=tuple(calls))


def _usage_of(streamed: Streamed) -> Usage:
    def count(name: str) -> int:
        return getattr(streamed.usage, name, None) or 0

    output = count("output_tokens")
    if streamed.stop_reason is None:
        # The count comes with the last event. Without it, go by what arrived.
        arrived = [block.to_dict(mode="json") for block in streamed.content or ()]
        output = max(output, estimate_tokens(json.dumps(arrived, ensure_ascii=False)))
    return Usage(
        input_tokens=count("input_tokens"),
        cache_write_tokens=count("cache_creation_input_tokens"),
        cache_read_tokens=count("cache_read_input_tokens"),
        output_tokens=output,
    )

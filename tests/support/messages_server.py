"""A scripted Messages service on loopback, for the real SDK.

    async with MessagesServer(tool_calls(("read_file", {"path": "a.py"})), {"steps": []}) as server:
        async with open_model(server.settings()) as model: ...   # or server.environment()
        server.requests[0].text

A script is a queue of replies (more with `queue`), or `server.script = function` from a `Request`
to a reply. A plain dict is a JSON answer. It also answers on Bedrock's, Vertex's and Foundry's
paths. What the service would reject gets its 400 or 401 and uses up no reply.

`structured_output=False` refuses every output format and strict tool, as some clouds do.
`grammar_limit=None` compiles a schema of any size, which release 566df13 needs.
"""

import asyncio
import base64
import inspect
import json
import struct
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace

from aiohttp import web
from aiohttp.test_utils import TestServer

from app.config.model_settings import ModelSettings
from tests.support.messages_cache import (
    CHARACTERS_PER_TOKEN,
    PromptCache,
    block_tokens,
    prompt_sizes,
)
from tests.support.messages_rules import (
    GRAMMAR_LIMIT,
    Invalid,
    blocks_of,
    check_request,
    digest,
    is_blank,
    output_schema,
    picture_in,
    prompt_of,
    require,
)

API_KEY = "sk-ant-test-key"
API_VERSION = "2026-10-21"
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: tuple = ()
    stop_reason: str | None = "end_turn"
    stop_details: dict | None = None
    output_tokens: int | None = None
    ending: str = "whole"
    """Or, half-way through the stream: `broken`, `closed`, or the type of an error event."""
    blank: str | None = None
    """The content of a further text block, which the service gives but does not take back."""


@dataclass(frozen=True)
class HttpError:
    status: int
    error: dict
    headers: dict
    body: object = None
    """JSON to send in place of Anthropic's usual envelope around `error`."""


@dataclass
class Trickle:
    """`reached` is set once the first `tokens` have been sent."""

    tokens: int
    interval: float
    reached: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Held:
    """`await held.reached.wait()`, do something meanwhile, then `held.release()`."""

    reply: object
    reached: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float | None = None

    def release(self):
        self.released.set()


def answer(value):
    return Reply(json.dumps(value, ensure_ascii=False))


def text(prose):
    return Reply(prose)


def tool_calls(*calls, blank=None):
    """Each call is a (name, arguments) pair. `blank=""` puts an empty text block before them."""
    return Reply(calls=calls, stop_reason="tool_use", blank=blank)


def stopped(reason, partial='{"summary": "Half of a pl', category=None):
    details = {"type": "refusal", "category": category} if category else None
    return Reply(partial, stop_reason=reason, stop_details=details)


def http_error(status, message="Scripted error.", *, retry_after=None, code=None, headers=None):
    error = {"type": ERROR_TYPES.get(status, "api_error"), "message": message}
    error |= {"details": {"error_code": code}} if code else {}
    waiting = {} if retry_after is None else {"retry-after": str(retry_after)}
    return HttpError(status, error, waiting | (headers or {}))


def vertex_error(status, message, kind="FAILED_PRECONDITION"):
    """Vertex wraps Google's form of an error in an array."""
    error = {"code": status, "message": message, "status": kind}
    return HttpError(status, error, {}, body=[{"error": error}])


def error_event(kind="overloaded_error"):
    return replace(stopped(None), ending=kind)


def broken_stream():
    return replace(stopped(None), ending="broken")


def closed_early(reply=None):
    return replace(reply or stopped(None), ending="closed")


def held(reply, until=None):
    """Several replies can wait for one `asyncio.Event`."""
    return Held(reply, released=until or asyncio.Event())


def delayed(reply, seconds):
    return Held(reply, seconds=seconds)


def trickling(tokens, interval=0.05):
    """So many tokens of text at once, then one in each interval until the client leaves."""
    return Trickle(tokens, interval)


@dataclass
class Request:
    path: str
    headers: dict
    """With names in lower case."""
    body: dict
    usage: dict = field(default_factory=dict)
    rejected: str | None = None
    started: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        """All that the model is given to read: system, messages and tool results."""
        blocks = [block for _, block in prompt_of(self.body)]
        blocks += [part for result in self.tool_results for part in blocks_of(result["content"])]
        return "\n".join(block["text"] for block in blocks if block.get("type") == "text")

    @property
    def pictures(self):
        return [
            picture_in(block) for _, block in prompt_of(self.body) if block.get("type") == "image"
        ]

    @property
    def tool_results(self):
        return [block for _, block in prompt_of(self.body) if block.get("type") == "tool_result"]

    @property
    def schema(self):
        """The output format's, or else the last that a user message gives. None without either."""
        if (schema := output_schema(self.body)) is not None:
            return schema
        for place, block in reversed(prompt_of(self.body)):
            if place == "user" and block["type"] == "text":
                _, opened, schema = block["text"].rpartition("</schema>")[0].rpartition("<schema>")
                if opened:
                    return json.loads(schema)
        return None

    @property
    def may_call_tools(self):
        return bool(self.body.get("tools")) and self.body.get("tool_choice") != {"type": "none"}


class MessagesServer:
    def __init__(
        self,
        *replies,
        script=None,
        context_tokens=1_000_000,
        structured_output=True,
        grammar_limit=GRAMMAR_LIMIT,
    ):
        self.requests = []
        self.script = script
        self.context_tokens = context_tokens
        self.structured_output = structured_output
        self.grammar_limit = grammar_limit
        self._closing = False
        self._queue = deque(replies)
        self._cache = PromptCache()
        self._turns = {}
        self._paused = set()
        self._held = []
        application = web.Application(client_max_size=32 * 2**20)
        for path in (
            "/v1/messages",
            "/anthropic/v1/messages",
            "/model/{model}/invoke-with-response-stream",
            "/v1/projects/{project}/locations/{region}/publishers/anthropic/models/{model}",
        ):
            application.router.add_post(path, self._handle)
        self._server = TestServer(application, host="127.0.0.1")

    async def __aenter__(self):
        await self._server.start_server()
        self.url = str(self._server.make_url("")).rstrip("/")
        return self

    async def __aexit__(self, *_):
        self._closing = True
        for waiting in self._held:
            waiting.release()
        await self._server.close()

    def queue(self, *replies):
        self._queue.extend(replies)

    def environment(self):
        return {
            "GROUNDPLAN_PROVIDER": "anthropic",
            "ANTHROPIC_API_KEY": API_KEY,
            "ANTHROPIC_BASE_URL": self.url,
        }

    def settings(self, **changes):
        return ModelSettings(**{"api_key": API_KEY, "base_url": self.url} | changes)

    async def _handle(self, http):
        headers = {name.lower(): value for name, value in http.headers.items()}
        try:
            request = Request(http.path, headers, await http.json())
        except web.HTTPRequestEntityTooLarge:
            return _error_response(http_error(413, "The request is larger than 32 MB."))
        self.requests.append(request)
        reply = self._rejection(request) or await self._next_reply(request)
        if isinstance(reply, HttpError):
            return _error_response(reply)
        if isinstance(reply, Trickle):
            return await self._trickle(http, request, reply)
        return await _stream(http, self._events(request, reply), reply.ending)

    async def _trickle(self, http, request, trickle):
        prose = ("word " * trickle.tokens)[: int(trickle.tokens * CHARACTERS_PER_TOKEN)]
        events = self._events(request, Reply(prose or "A", output_tokens=trickle.tokens))[:-3]
        response = await _stream(http, events, "whole")
        trickle.reached.set()
        more = events[-1] | {"delta": {"type": "text_delta", "text": "so "}}
        with suppress(ConnectionError):
            while not self._closing:
                await asyncio.sleep(trickle.interval)
                await response.write(_encoded(http, [more]))
                request.usage["output_tokens"] += 1
        return response

    def _rejection(self, request):
        if not _is_authorized(request):
            request.rejected = "invalid credentials"
            return http_error(401, request.rejected)
        try:
            version = request.body.get("anthropic_version") or request.headers.get(
                "anthropic-version"
            )
            require(version == API_VERSION, "anthropic-version: not supported")
            check_request(
                request.body,
                structured_output=self.structured_output,
                grammar_limit=self.grammar_limit,
            )
            self._check_history(request.body)
            size = sum(prompt_sizes(request.body))
            require(size <= self.context_tokens, f"prompt is too long: {size} tokens")
        except Invalid as invalid:
            request.rejected = str(invalid)
            return http_error(400, request.rejected)
        return None

    def _check_history(self, body):
        """Each assistant turn must be one that was given, whole, after this very history."""
        prompt = prompt_of(body)
        at = 0
        while at < len(prompt):
            if prompt[at][0] != "assistant":
                at += 1
                continue
            turn = self._turns.get(prompt[at][1].get("signature"), [])
            require(turn, "messages: an assistant turn must start with its thinking block")
            before, blocks = turn
            require(digest(prompt[:at]) == before, "thinking block: the history has changed")
            require(digest(prompt[at : at + len(blocks)]) == digest(blocks), "turn was modified")
            at += len(blocks)
        ends_well = prompt[-1][0] == "user" or digest(prompt) in self._paused
        require(ends_well, "This model does not support assistant message prefill.")

    async def _next_reply(self, request):
        if self._queue:
            reply = self._queue.popleft()
        elif self.script:
            reply = self.script(request)
            reply = await reply if inspect.isawaitable(reply) else reply
        else:
            request.rejected = "the script has no reply left"
            return http_error(400, request.rejected)
        if isinstance(reply, Held):
            self._held.append(reply)
            reply.reached.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(reply.released.wait(), reply.seconds)
            reply = reply.reply
        return answer(reply) if isinstance(reply, dict) else reply

    def _blocks(self, request, reply):
        turn = len(self._turns)
        blocks = [{"type": "thinking", "thinking": "", "signature": f"signature_{turn}"}]
        blocks += [{"type": "text", "text": reply.text}] if reply.text else []
        blocks += [] if reply.blank is None else [{"type": "text", "text": reply.blank}]
        blocks += [
            {"type": "tool_use", "id": f"toolu_{turn}_{index}", "name": name, "input": arguments}
            for index, (name, arguments) in enumerate(reply.calls)
        ]
        prompt = prompt_of(request.body)
        said = [("assistant", block) for block in blocks if not is_blank(block)]
        self._turns[f"signature_{turn}"] = (digest(prompt), said)
        if reply.stop_reason == "pause_turn":
            self._paused.add(digest(prompt + said))
        return blocks

    def _events(self, request, reply):
        blocks = self._blocks(request, reply)
        usage = self._cache.usage(request.body, request.started)
        full = request.body["max_tokens"] if reply.stop_reason == "max_tokens" else None
        output = {"output_tokens": reply.output_tokens or full or sum(map(block_tokens, blocks))}
        request.usage = usage | output
        message = {"id": "msg_1", "type": "message", "role": "assistant", "content": []}
        message |= {"model": request.body.get("model"), "usage": usage | {"output_tokens": 1}}
        events = [{"type": "message_start", "message": message | {"stop_reason": None}}]
        for index, block in enumerate(blocks):
            events += _block_events(index, block)
        if reply.ending != "whole":
            return events[:-2]
        delta = {"stop_reason": reply.stop_reason, "stop_details": reply.stop_details}
        last = {"type": "message_delta", "delta": delta, "usage": output}
        return [*events, last, {"type": "message_stop"}]


def _is_authorized(request):
    authorization = request.headers.get("authorization", "")
    if request.path.startswith("/anthropic/"):
        return request.headers.get("x-api-key") == API_KEY
    if request.path.startswith("/model/") and authorization.startswith("AWS4-HMAC-SHA256 "):
        return f"Credential={API_KEY}/" in authorization
    return authorization == f"Bearer {API_KEY}"


def _error_response(error):
    body = {"type": "error", "error": error.error} if error.body is None else error.body
    return web.json_response(body, status=error.status, headers=error.headers)


def _block_events(index, block):
    key, empty, kind, name = {
        "thinking": ("signature", "", "signature_delta", "signature"),
        "text": ("text", "", "text_delta", "text"),
        "tool_use": ("input", {}, "input_json_delta", "partial_json"),
    }[block["type"]]
    whole = json.dumps(block[key]) if key == "input" else block[key]
    middle = len(whole) // 2
    parts = [whole] if key == "signature" else [whole[:middle], whole[middle:]]
    return [
        {"type": "content_block_start", "index": index, "content_block": block | {key: empty}},
        *(
            {"type": "content_block_delta", "index": index, "delta": {"type": kind, name: part}}
            for part in parts
        ),
        {"type": "content_block_stop", "index": index},
    ]


async def _stream(http, events, ending):
    kind = "application/vnd.amazon.eventstream" if _is_bedrock(http) else "text/event-stream"
    if ending not in ("whole", "broken", "closed"):
        events = [*events, {"type": "error", "error": {"type": ending, "message": "Scripted."}}]
    response = web.StreamResponse(headers={"content-type": kind})
    try:
        await response.prepare(http)
        await response.write(_encoded(http, events))
    except ConnectionError:
        return response  # The client gave up while the reply was held.
    if ending == "broken":
        http.transport.close()
    return response


def _is_bedrock(http):
    return http.path.startswith("/model/")


def _encoded(http, events):
    return b"".join(map(_aws_frame if _is_bedrock(http) else _server_sent, events))


def _server_sent(event):
    return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode()


def _aws_frame(event):
    payload = json.dumps({"bytes": base64.b64encode(json.dumps(event).encode()).decode()}).encode()
    headers = b"".join(
        struct.pack(">B", len(name)) + name + struct.pack(">BH", 7, len(value)) + value
        for name, value in ((b":event-type", b"chunk"), (b":message-type", b"event"))
    )
    prelude = struct.pack(">II", 16 + len(headers) + len(payload), len(headers))
    frame = prelude + struct.pack(">I", zlib.crc32(prelude)) + headers + payload
    return frame + struct.pack(">I", zlib.crc32(frame))

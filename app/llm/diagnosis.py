"""Names the cause of a bad answer from the service, and says whether trying again can help."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from app.llm.failures import ModelFailure, Setback

CUT_SHORT = "model-output-cut-short"

_TOO_LONG = re.compile(
    r"(prompt|input) is too long|context[ _](size|length|window|limit)|too many (input )?tokens",
    re.IGNORECASE,
)
_SPEND_LIMIT = re.compile(r"(spend|usage)[ _]limit|credit balance", re.IGNORECASE)
# An error in mid-stream arrives with status 200: its type stands for the status it would have had.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "validationException": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "throttlingException": 429,
    "overloaded_error": 529,
}


@dataclass(frozen=True)
class Rejection:
    """An HTTP error, or an error event in a stream. `detail` holds no secret."""

    status: int
    kind: str
    detail: str
    headers: Mapping[str, str]


def explain_rejection(rejection: Rejection, model: str, credential: str) -> ModelFailure:
    status = rejection.status
    if status < 300:
        status = _STATUS_OF_TYPE.get(rejection.kind, 500)
    # A rate limit's own words, such as "too many tokens", would pass for a lasting cause.
    said = rejection.kind if status == 429 else f"{rejection.kind} {rejection.detail}"
    if status == 413 or _TOO_LONG.search(said):
        return context_too_small()
    if _SPEND_LIMIT.search(said):
        return ModelFailure(
            "model-spend-limit",
            "The model account has reached its spending limit. Raise it with the provider.",
        )
    if status in (408, 409, 429) or status >= 500:
        return _passing_trouble(status, rejection.headers)
    return _lasting_trouble(status, rejection.detail, model, credential)


def _lasting_trouble(status: int, detail: str, model: str, credential: str) -> ModelFailure:
    if status in (401, 403):
        return ModelFailure(
            "model-key-rejected",
            f"The model service rejected the credentials ({status}). "
            f"Check {credential}, and that it may use {model}.",
        )
    if status == 404:
        return ModelFailure(
            "model-not-found",
            f"The model service does not know the model {model}. "
            "Check GROUNDPLAN_MODEL and the service's address.",
        )
    return ModelFailure(
        "model-request-rejected",
        f"The model service rejected the request for {model} ({status}): {detail or 'no reason'}",
    )


def _passing_trouble(status: int, headers: Mapping[str, str]) -> ModelFailure:
    code, message = {
        429: ("model-rate-limited", "The model service's rate limit was reached."),
        529: ("model-overloaded", "The model service is overloaded."),
    }.get(status, ("model-unavailable", f"The model service failed with status {status}."))
    if headers.get("x-should-retry") == "false":
        return ModelFailure(code, message)
    return Setback(code, message, _seconds_to_wait(headers.get("retry-after", "")))


def _seconds_to_wait(retry_after: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after, re.ASCII):
        return float(retry_after)
    try:
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None


def explain_stop(reason: str | None, *, category: str | None, text: str) -> ModelFailure:
    """For every reason but those that end a whole reply."""
    match reason:
        case None:
            return stream_broke()
        case "max_tokens":
            return _out_of_tokens(text)
        case "model_context_window_exceeded":
            return context_too_small()
        case "refusal":
            named = f" (category: {category})" if category else ""
            return ModelFailure("model-refused", f"The model declined this request{named}.")
        case "schema_enforcement_failed":
            return Setback("model-schema-failed", "The model could not keep to the output schema.")
        case "tool_use":
            return Setback("model-wants-tools", "The model asked for tools instead of answering.")
    return ModelFailure("model-stopped", f"The model stopped for an unknown reason: {reason:.60}.")


def _out_of_tokens(text: str) -> ModelFailure:
    if text.strip() and not text.lstrip().startswith(("{", "```")):
        return ModelFailure(
            "model-ignores-schema",
            "The endpoint ignores the output schema: it wrote prose until its tokens ran out. "
            "Use a model and an endpoint that support structured output.",
        )
    return Setback(
        CUT_SHORT,
        "The model's reply was cut short at its token limit. Raise GROUNDPLAN_OUTPUT_TOKENS.",
        wait=0,
    )


def context_too_small() -> ModelFailure:
    return ModelFailure(
        "model-context-too-small",
        "The model's context is too small for this prompt and its answer. "
        "Lower GROUNDPLAN_CONTEXT_TOKENS, or use a model with a larger context.",
    )


def cap_reached() -> ModelFailure:
    return ModelFailure(
        "run-cap",
        "The model gave no whole reply, and another attempt could take this run past its cap "
        "(GROUNDPLAN_RUN_DOLLARS, which a policy may lower).",
    )


def stream_broke() -> Setback:
    return Setback("model-stream-broke", "The model's reply broke off before it was complete.")


def unreachable() -> Setback:
    return Setback(
        "model-unreachable",
        "The model service could not be reached. Check its address and the network.",
    )


def not_the_protocol() -> Setback:
    return Setback(
        "model-bad-reply",
        "The answer was not a stream in the Messages protocol. Check the model service's address.",
    )

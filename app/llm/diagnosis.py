"""Names the cause of a bad answer from the service, and says whether trying again can help."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from app.errors import Failure
from app.llm.model import ModelRequest
from app.llm.retry import UNREACHABLE, RetryableModelError
from app.markdown import code_span

_TOO_LONG = re.compile(
    r"(prompt|input) is too long|context[ _](size|length|window|limit)|too many (input )?tokens",
    re.IGNORECASE,
)
_SPEND_LIMIT = re.compile(r"(spend|usage)[ _]limit|credit balance", re.IGNORECASE)
_ABOUT_IMAGES = re.compile(r"\b(images?|vision|multimodal)\b", re.IGNORECASE)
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
    has_images: bool = False
    """Whether the request held any."""


def explain_rejection(rejection: Rejection, model: str, credential: str) -> Failure:
    """Our advice, and then the service's own words, since the advice is only a guess."""
    status = rejection.status
    if status < 300:
        status = _STATUS_OF_TYPE.get(rejection.kind, 500)
    quoted = f" The service said: {code_span(rejection.detail)}" if rejection.detail else ""
    # Ignore a rate limit's message: "too many tokens" would be mistaken for a permanent error.
    said = rejection.kind if status == 429 else f"{rejection.kind} {rejection.detail}"
    if status == 413 or _TOO_LONG.search(said):
        return context_too_small(quoted)
    if _SPEND_LIMIT.search(said):
        return Failure(
            "model-spend-limit",
            "The model account has reached its spending limit. Raise it with the provider."
            + quoted,
        )
    # Gateways and local servers also answer 403, 404 or 500 for a model that takes no images.
    # From 502 on it is an outage, whatever words its error page has.
    if rejection.has_images and status < 502 and _ABOUT_IMAGES.search(said):
        return Failure("model-refused-images", f"The model service refused an image.{quoted}")
    if status in (408, 409, 429) or status >= 500:
        return _temporary_failure(status, rejection.headers, quoted)
    if status in (401, 403):
        return Failure(
            "model-key-rejected",
            f"The model service refused access ({status}). "
            f"Check {credential}, and that it may use {model}.{quoted}",
        )
    if status == 404:
        return Failure(
            "model-not-found",
            f"The model service did not find the model {model} (404). "
            f"Check GROUNDPLAN_MODEL and the service's address.{quoted}",
        )
    return Failure(
        "model-request-rejected",
        f"The model service rejected the request for {model} ({status}).{quoted}",
    )


def _temporary_failure(status: int, headers: Mapping[str, str], quoted: str) -> Failure:
    code, message = {
        429: ("model-rate-limited", "The model service's rate limit was reached."),
        529: ("model-overloaded", "The model service is overloaded."),
    }.get(status, ("model-unavailable", f"The model service failed with status {status}."))
    if headers.get("x-should-retry") == "false":
        return Failure(code, message + quoted)
    wait = _seconds_to_wait(headers.get("retry-after", ""))
    asked = f" It asks for a wait of {wait:.0f} s." if wait else ""
    return RetryableModelError(code, message + asked + quoted, wait)


def _seconds_to_wait(retry_after: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", retry_after, re.ASCII):
        return float(retry_after)
    try:
        return max(0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None


def explain_stop(reason: str | None, category: str | None) -> Failure:
    """For a stop reason that leaves no whole reply."""
    match reason:
        case None:
            return stream_broke()
        case "model_context_window_exceeded":
            return context_too_small()
        case "refusal":
            named = f" (category: {category})" if category else ""
            return Failure("model-refused", f"The model declined this request{named}.")
        case "schema_enforcement_failed":
            return RetryableModelError(
                "model-schema-failed", "The model could not keep to a tool's schema."
            )
        case "tool_use":
            return RetryableModelError(
                "model-wants-tools", "The model asked for tools instead of answering."
            )
    return Failure("model-stopped", f"The model stopped for an unknown reason: {reason:.60}.")


def out_of_tokens(text: str, retry_with: ModelRequest | None) -> Failure:
    if text.strip() and "{" not in text:
        return Failure(
            "model-ignores-schema",
            "The model ignores the schema that it is given: it wrote prose until its tokens ran "
            "out. Use a more capable model.",
        )
    code = "model-output-cut-short"
    message = "The model's reply was cut short at its token limit. Raise GROUNDPLAN_OUTPUT_TOKENS."
    if retry_with is None:
        return Failure(code, message)
    return RetryableModelError(code, message, retry_with=retry_with)


def context_too_small(quoted: str = "") -> Failure:
    return Failure(
        "model-context-too-small",
        "The model's context is too small for this prompt and its answer. "
        f"Lower GROUNDPLAN_CONTEXT_TOKENS, or use a model with a larger context.{quoted}",
    )


def stream_broke() -> Failure:
    return RetryableModelError(
        "model-stream-broke", "The model's reply broke off before it was complete."
    )


def unreachable(detail: str) -> Failure:
    cause = f" The connection failed with: {code_span(detail)}" if detail else ""
    return RetryableModelError(
        UNREACHABLE,
        f"The model service could not be reached. Check its address and the network.{cause}",
    )


def untrusted_certificate(detail: str) -> Failure:
    return Failure(
        UNREACHABLE,
        "The model service's certificate is not trusted. If SSL_CERT_FILE is set, that file must "
        "hold the public roots as well as your own CA. "
        f"The connection failed with: {code_span(detail)}",
    )


def not_the_protocol() -> Failure:
    return RetryableModelError(
        "model-bad-reply",
        "The answer was not a stream in the Messages protocol. Check the model service's address.",
    )

"""Hands one message to Apprise, once, and lets no part of an address out.

Apprise's log lines and exceptions quote addresses, so only sentences of our own leave this module.
"""

import asyncio
import io
import logging
import re
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING

from pydantic import SecretStr

from app.config.notify_settings import NotifySettings
from app.errors import Failure
from app.publishing.chat.message import ChatMessage
from app.publishing.issue_writer import Unconfirmed

if TYPE_CHECKING:
    from apprise import NotifyBase

LONGEST_WAIT_SECONDS = 10
EXTRA_MISSING = "notify-not-installed"
INSTALL_THE_EXTRA = "install Groundplan again from its clone, as `.[notify]`"

# Apprise turns `<` and `>` into entities for Slack, and they mean nothing in a plain mail.
_KEEPS_ANGLE_BRACKETS = ("NotifySlack", "NotifyEmail")
# Apprise returns only true or false. Its log is the one place that gives the cause.
_WARNING = re.compile(r"^(?:WARNING|ERROR) .*", re.MULTILINE)
_HTTP_STATUS = re.compile(r"\berror=([1-5]\d\d)\b")
_NO_CONNECTION = re.compile(
    r"^DEBUG Socket Exception: (?:\[Errno \d+\] Connection refused"
    r"|.*\(Caused by (?:NewConnection|NameResolution|ConnectTimeout)Error\()",
    re.MULTILINE,
)


async def usable_address(settings: NotifySettings, repository: str) -> SecretStr:
    """Raises a `Failure` that gives the fix, and is safe to post."""
    address = settings.address_for(repository)
    if address is None:
        raise Failure(
            "no-chat-address",
            "This repository has no chat address. The operator can add "
            f"`{repository}=URL` to `GROUNDPLAN_NOTIFY`.",
        )
    await service_name(address)
    return address


async def service_name(address: SecretStr) -> str:
    """Such as "Slack". It sends nothing, and raises a `Failure` if the address cannot be used."""
    # The first call loads all of Apprise's services, which would stall the event loop.
    return str((await asyncio.to_thread(_open_service, address)).service_name)


async def send_message(address: SecretStr, message: ChatMessage) -> None:
    """Raises `Unconfirmed` if the message may have arrived, or another `Failure` if it has not."""
    result: Future[None] = Future()
    result.set_running_or_notify_cancel()

    def send() -> None:
        try:
            _send(address, message)
        except Failure as failure:
            result.set_exception(failure)
        except Exception as error:
            result.set_exception(Unconfirmed(f"Apprise raised {type(error).__name__}."))
        else:
            result.set_result(None)

    # In a pool, a service that hangs would take threads from other work, and delay the exit.
    threading.Thread(target=send, name="notify", daemon=True).start()
    try:
        await asyncio.wait_for(asyncio.wrap_future(result), LONGEST_WAIT_SECONDS)
    except TimeoutError:
        cause = f"The chat service did not answer within {LONGEST_WAIT_SECONDS:g} seconds."
        raise Unconfirmed(cause) from None


def _open_service(address: SecretStr) -> "NotifyBase":
    try:
        import apprise
    except ImportError:
        cause = f"This server lacks the extra `notify`. The operator can {INSTALL_THE_EXTRA}."
        raise Failure(EXTRA_MISSING, cause) from None
    for name in ("apprise", "urllib3"):  # urllib3 logs the URL of a malformed answer.
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    asset = apprise.AppriseAsset(app_id="Groundplan", app_desc="Groundplan", image_url_mask="")
    try:
        service = apprise.Apprise.instantiate(address.get_secret_value(), asset)
    except Exception:
        service = None
    if service is None:
        raise Failure(
            "bad-chat-address",
            "Apprise cannot use this repository's chat address. The operator can find it with "
            "`groundplan doctor`, and correct it in `GROUNDPLAN_NOTIFY`.",
        )
    return service


def _send(address: SecretStr, message: ChatMessage) -> None:
    service = _open_service(address)
    # Apprise's own conversion from text would put backslashes into our links.
    is_markdown = service.resolve_format("text") == "markdown"
    if is_markdown:
        message = message.as_markdown()
    if is_markdown or type(service).__name__ not in _KEEPS_ANGLE_BRACKETS:
        message = message.without_angle_brackets()
    # A redirect turns the POST into a GET, whose success would confirm nothing.
    service.redirects = False
    log = _capture_log(service)
    # Not `Apprise.notify`, which obeys an address's `retry` and reports an `optional` one as sent.
    if not service.notify(
        title=message.subject,
        body=message.body,
        body_format="markdown" if is_markdown else "text",
        overflow="upstream",
    ):
        raise _failure_in(log.getvalue(), targets=len(service))


def _capture_log(service: "NotifyBase") -> io.StringIO:
    handler = logging.StreamHandler(log := io.StringIO())
    handler.setFormatter(logging.Formatter("%(levelname)s %(message)s"))
    service.logger = logging.Logger("apprise")  # It has no parent, so nothing else sees its lines.
    service.logger.addHandler(handler)
    return log


def _failure_in(log: str, targets: int) -> Failure:
    """A failure is clear only if the one request for the one target was refused or never made."""
    warnings = _WARNING.findall(log)
    is_only_cause = targets == 1 and len(warnings) == 1
    if status := _HTTP_STATUS.search("\n".join(warnings)):
        cause = f"The chat service answered with HTTP {status[1]}."
        is_clear = status[1].startswith("4") and status[1] != "408"
    elif is_clear := bool(_NO_CONNECTION.search(log)):
        cause = "The chat service could not be reached."
    else:
        cause = "The chat service did not confirm it."
    return Failure("chat-failed", cause) if is_clear and is_only_cause else Unconfirmed(cause)

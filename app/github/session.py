"""An aiohttp session that uses the environment's proxies, but never reads `.netrc`.

aiohttp's `trust_env` would turn on both. It sends the host's `.netrc` login with a request that has
no token, and raises `ValueError` for a request that has one.
"""

import asyncio
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from app.errors import Failure

# GitHub's largest usual answer is a delivery, whose payload may have 25 MB.
LARGEST_RESPONSE_MEGABYTES = 32


class AnswerTooLarge(Failure):
    def __init__(self, url: URL) -> None:
        cause = f"{url.host} sent an answer of over {LARGEST_RESPONSE_MEGABYTES} MB."
        super().__init__("answer-too-large", cause)


def open_session(timeout: aiohttp.ClientTimeout) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        # One limit for all callers would let one installation's hanging requests block the rest.
        connector=aiohttp.TCPConnector(limit=0),
        timeout=timeout,
        cookie_jar=aiohttp.DummyCookieJar(),
        middlewares=[_ThroughProxy()],
    )


async def read_body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > LARGEST_RESPONSE_MEGABYTES * 1024**2:
            raise AnswerTooLarge(response.url)
    return bytes(body)


class _ThroughProxy:
    """Looks up each origin's proxy once, so that requests do not queue for a busy thread pool."""

    def __init__(self) -> None:
        self._proxies: dict[URL, URL | None] = {}

    async def __call__(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        origin = request.url.origin()
        if origin not in self._proxies:
            # On macOS and Windows the look-up asks the system, and may block.
            self._proxies[origin] = await asyncio.to_thread(_proxy_for, origin)
        request.update_proxy(self._proxies[origin], None, None)
        return await send(request)


def _proxy_for(url: URL) -> URL | None:
    address = getproxies().get(url.scheme)
    if not address or proxy_bypass(url.host or ""):
        return None
    try:
        proxy = URL(address if "://" in address else f"http://{address}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host:
        # The address is left out, since it may hold a password.
        raise Failure(
            "bad-setting",
            f"{url.scheme.upper()}_PROXY is not the address of an HTTP proxy, and no other kind, "
            f"such as SOCKS, can be used. Correct it, or list {url.host} in NO_PROXY.",
        )
    return proxy

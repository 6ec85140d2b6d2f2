"""An aiohttp session that uses the environment's proxies, but never reads `.netrc`.

aiohttp's `trust_env` would turn on both. It sends the host's `.netrc` login with a request that has
no token, and raises `ValueError` for a request that has one.
"""

import asyncio
from urllib.request import getproxies, proxy_bypass

import aiohttp
from yarl import URL

from app.errors import Failure


def open_session(timeout: aiohttp.ClientTimeout) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), middlewares=[_through_proxy]
    )


async def _through_proxy(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    # On macOS and Windows the look-up asks the system, and may block.
    request.update_proxy(await asyncio.to_thread(_proxy_for, request.url), None, None)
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

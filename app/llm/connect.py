"""Opens the model that the settings name, and gives its prices."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from urllib.request import getproxies

from app.config.model_settings import ModelSettings
from app.errors import Failure
from app.llm.model import Model
from app.llm.prices import Prices, list_prices
from app.llm.route import route_for


@asynccontextmanager
async def open_model(settings: ModelSettings) -> AsyncIterator[Model | None]:
    """None for `GROUNDPLAN_MODEL=none`. Opening makes no request."""
    if not settings.uses_model:
        yield None
        return
    route = route_for(settings)
    from app.llm.claude import Claude  # Importing the SDK takes seconds.

    if getproxies():
        await _require_a_usable_proxy()
    with _hide_environment(settings):
        model = Claude(settings, route)
    async with aclosing(model):
        yield model


def prices_for(settings: ModelSettings) -> Prices:
    listed = list_prices(settings.model)
    prices = Prices.of(
        listed.input if settings.price_input is None else settings.price_input,
        listed.output if settings.price_output is None else settings.price_output,
        cache_read=listed.cache_read if settings.price_input is None else None,
    )
    cache = {"cache_write": settings.price_cache_write, "cache_read": settings.price_cache_read}
    return prices.model_copy(
        update={kind: price for kind, price in cache.items() if price is not None}
    )


@contextmanager
def _hide_environment(settings: ModelSettings) -> Iterator[None]:
    """Hide the model's variables, or the SDK would read values that the settings rejected."""
    names = [settings.name_of(field) for field in ModelSettings.model_fields]
    if any(settings.came_from_file(address) for address in settings.sent_to):
        names.append("ANTHROPIC_CUSTOM_HEADERS")  # Where a gateway's key is kept.
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


async def _require_a_usable_proxy() -> None:
    """Test with a bare HTTP client: the SDK's client prints a traceback if its setup fails."""
    from anthropic import DefaultAsyncHttpxClient

    try:
        await DefaultAsyncHttpxClient().aclose()
    except (ImportError, ValueError):  # SOCKS without `socksio`, or an unknown scheme.
        raise Failure(
            "model-not-configured",
            "The model cannot be reached through the proxy in ALL_PROXY, HTTPS_PROXY or "
            "HTTP_PROXY. Give an `http://` proxy, or give a `socks5://` one and install `socksio` "
            "beside Groundplan: `uv tool install --with socksio .`",
        ) from None

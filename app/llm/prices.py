"""Token prices, in dollars per million."""

import re
from typing import Self

from app.domain.model_calls import Usage
from app.values import Value


class Prices(Value):
    input: float
    output: float
    cache_write: float
    cache_read: float

    @classmethod
    def of(cls, input_price: float, output_price: float, cache_read: float | None = None) -> Self:
        """The five-minute cache costs its usual share of the input price, unless one is given."""
        return cls(
            input=input_price,
            output=output_price,
            cache_write=input_price * 1.25,
            cache_read=input_price / 10 if cache_read is None else cache_read,
        )

    def dollars(self, usage: Usage) -> float:
        return (
            usage.input_tokens * self.input
            + usage.cache_write_tokens * self.cache_write
            + usage.cache_read_tokens * self.cache_read
            + usage.output_tokens * self.output
        ) / 1_000_000


_LIST_PRICES = {
    "claude-fable-5-2": Prices.of(8, 40, cache_read=0.2),
    "claude-opus-5-6": Prices.of(4, 20, cache_read=0.2),
    "claude-opus-5-5": Prices.of(4, 20, cache_read=0.2),
    "claude-sonnet-5-6": Prices.of(2, 10),
    "claude-sonnet-5-5": Prices.of(2, 10, cache_read=0.1),
    # Its rate for prompts above 100,000 tokens, five times the lower one: a cap must not be passed.
    "claude-haiku-5-5": Prices.of(0.5, 2.5),
}
UNKNOWN_MODEL = Prices.of(15, 75)
"""Higher than every listed price, so that a cap stops an unknown model early, not late."""


def list_prices(model: str) -> Prices:
    """A platform's prefix, as in `global.anthropic.claude-opus-5-5`, and a date are ignored."""
    family = re.search(r"claude-[a-z]+-\d+-\d+", model)
    return _LIST_PRICES.get(family[0] if family else model, UNKNOWN_MODEL)

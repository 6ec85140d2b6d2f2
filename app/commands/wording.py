"""Pieces of the sentences that explain a refusal."""

import re
from collections.abc import Sequence

_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """Somebody's own text, cut short, in a code span that it cannot leave."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text or not text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)

"""Pieces of the sentences that explain a refusal."""

import re
from collections.abc import Sequence


def quoted(text: str, longest: int = 60) -> str:
    """Somebody's own text, cut short, in a code span that it cannot leave."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text[:1000]).split())
    if len(text) > longest:
        text = f"{text[:longest]}…"
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text or not text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def listed(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)

"""A name where a text has it, and what a check can say about it."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from enum import Enum, auto
from heapq import nlargest
from typing import NamedTuple

from app.domain.names import NameStatus
from app.markdown import LeafBlock

MAX_NEAREST = 3
MAX_COMPARED = 30
NAME_MARK = "\ufffc"
"""Stands for each other name or code span in the words around a name."""


class NameKind(Enum):
    PATH = auto()
    IDENTIFIER = auto()
    OPTION = auto()
    MAKE_TARGET = auto()
    PACKAGE_SCRIPT = auto()
    JUST_RECIPE = auto()
    TEST_FILTER = auto()


class Name(NamedTuple):
    written: str
    kind: NameKind
    key: str
    """What is looked up: `Basket.total` for `Basket.total(tax)`, or `lint` for `make lint`."""
    detail: str = ""
    """The lines or the symbol after a path, an option's program, or the folder given to `make`."""
    is_code: bool = False
    """Whether it surely names code, as a word does when it is called, or a path when it is run."""

    @property
    def has_lines(self) -> bool:
        """Whether a path's `detail` gives lines, and not a symbol."""
        return bool(re.match(r"L?\d", self.detail))


class Mention(NamedTuple):
    name: Name
    line: int
    block: LeafBlock
    before: str = ""
    """The sentence up to the name."""
    after: str = ""
    following: Name | None = None
    """The next name in the paragraph."""
    is_bare: bool = False
    """Whether it stands among the words, without backticks."""

    @property
    def title(self) -> str:
        """The end of the words that lead into its block, or else of the heading above it."""
        return (self.block.lead_in or self.block.heading)[-200:]


class Verdict(NamedTuple):
    status: NameStatus
    reason: str = ""
    nearest: Callable[[], tuple[str, ...]] = tuple
    """Deferred, as it costs more than the check."""
    can_be_new: bool = True


FOUND = Verdict(NameStatus.FOUND)


def unchecked(reason: str) -> Verdict:
    return Verdict(NameStatus.UNCHECKED, reason)


def missing(reason: str, nearest: Callable[[], tuple[str, ...]] = tuple) -> Verdict:
    return Verdict(NameStatus.MISSING, reason, nearest)


def closest(name: str, real: Iterable[str], cutoff: float = 0.6) -> tuple[str, ...]:
    by_lower = {each.lower(): each for each in sorted(real) if each != name}
    wanted = name.lower()
    # Comparing two names is slow, so only those that share the most runs of letters are compared.
    runs = {wanted[at : at + 3] for at in range(len(wanted))}
    likely = nlargest(
        MAX_COMPARED,
        by_lower,
        key=lambda each: len([run for run in runs if run in each]) / (len(each) + len(wanted)),
    )
    return tuple(by_lower[m] for m in get_close_matches(wanted, likely, MAX_NEAREST, cutoff))


def segments(identifier: str) -> list[str]:
    """`shop::Basket.prototype.total` has `shop`, `Basket` and `total`."""
    parts = re.split(r"\.#?|::|#|->|\\", identifier)
    return [part for part in parts if part and part != "prototype"]


def is_compound(word: str) -> bool:
    """Whether it is spelt as only code is: `total_price`, `totalPrice`, `HTTPError`."""
    return bool(re.search(r"[^\W_]_+[^\W_]|^_+[^\W_]|[a-z\d][A-Z]|[A-Z]{3}[a-z]{2}", word))

"""One page of a long list."""

from dataclasses import dataclass
from math import ceil

PAGE_SIZE = 25


@dataclass(frozen=True)
class Paging:
    number: int
    last: int

    @classmethod
    def of(cls, asked: int | None, total: int) -> "Paging":
        """A page past the end is the last one: the list may have shrunk since the link was made."""
        last = max(1, ceil(total / PAGE_SIZE))
        return cls(min(asked or 1, last), last)

    @property
    def skip(self) -> int:
        return (self.number - 1) * PAGE_SIZE

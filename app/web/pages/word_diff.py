"""The lines of changed texts, with the changed words marked and moved lines recognized."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import product
from typing import Literal

from rapidfuzz.distance import Indel

MAX_WORDS = 20_000
MAX_PAIRS = 40_000
MIN_SIMILARITY = 0.4
# In different parts of a plan, short or loosely similar lines are alike by chance.
MIN_SIMILARITY_ACROSS, MIN_WORDS_ACROSS = 0.7, 8

# Thai, Lao, Myanmar, Khmer, Japanese and Chinese have no spaces, so each character is a word.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+|\S")


@dataclass(eq=False)
class DiffRow:
    kind: Literal["kept", "removed", "added"]
    text: str
    other: "DiffRow | None" = None
    """The same line in the other revision."""
    is_moved: bool = False

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self.text)

    @property
    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Its text, and for each piece whether it is marked as the difference."""
        places, done = list(_WORD.finditer(self.text)), 0
        for first, end in self._changed_words():
            start, stop = places[first].start(), places[end - 1].end()
            yield self.text[done:start], False
            yield self.text[start:stop], True
            done = stop
        yield self.text[done:], False

    def _changed_words(self) -> list[tuple[int, int]]:
        if self.other is None:
            return []
        # Always from old to new, so that both rows show the same alignment.
        if self.kind == "removed":
            codes = Indel.opcodes(self.words, self.other.words)
            return [(code.src_start, code.src_end) for code in codes if code.tag == "delete"]
        codes = Indel.opcodes(self.other.words, self.words)
        return [(code.dest_start, code.dest_end) for code in codes if code.tag == "insert"]


def diff_rows(texts: Sequence[tuple[str, str]]) -> list[list[DiffRow]]:
    """The rows of each text, given as it was and as it is. A line may move to another text."""
    tables = []
    for before, after in texts:
        hunks = list(_hunks(before, after))
        rows = [row for hunk in hunks for row in hunk]
        _pair(rows, MIN_SIMILARITY)
        for hunk in map(set, hunks):
            for row in hunk:
                row.is_moved = row.other is not None and row.other not in hunk
        tables.append(rows)
    single = [row for rows in tables for row in rows if not row.other]
    _pair([row for row in single if len(row.words) >= MIN_WORDS_ACROSS], MIN_SIMILARITY_ACROSS)
    for row in single:
        row.is_moved = row.other is not None
    return tables


def _hunks(before: str, after: str) -> Iterator[list[DiffRow]]:
    old, new = (text.split("\n") if text else [] for text in (before, after))
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            yield [DiffRow("kept", line) for line in old[start:end]]
        else:
            removed = [DiffRow("removed", line) for line in old[start:end]]
            yield removed + [DiffRow("added", line) for line in new[new_start:new_end]]


def _pair(rows: Sequence[DiffRow], least: float) -> None:
    """Join each removed row with the added row that is most like it, wherever that stands."""
    removed, added = (
        [row for row in rows if row.kind == kind and 0 < len(row.words) <= MAX_WORDS]
        for kind in ("removed", "added")
    )
    if len(removed) * len(added) > MAX_PAIRS:
        return
    scored = [
        (Indel.normalized_similarity(old.words, new.words), old, new)
        for old, new in product(removed, added)
    ]
    for score, old, new in sorted(scored, key=lambda each: -each[0]):
        if score >= least and not (old.other or new.other):
            old.other, new.other = new, old

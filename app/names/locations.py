"""Checks where a sentence says that something is: "`total` is defined in `basket.py`"."""

import re

from app.codesearch.file_kinds import is_code
from app.codesearch.results import FileKind
from app.domain.names import NameStatus
from app.names.mentions import FOUND, MAX_NEAREST, Mention, NameKind, Verdict, segments
from app.names.paths import normal_path
from app.names.phrases import ITEM_START, THING, phrase
from app.names.repository import Repository, has_word

_IS_IN = phrase(rf"^(?: {THING})?,? \(?(?:(?:is )?(?:defined|declared|located)|lives) in §")
_IN = phrase(rf"^(?: {THING})? (?:in §|\(§\))")
_CHANGED = phrase(r"(?:^\W*(?:update|modify|change|fix|edit|refactor)|\bexisting):? (?:the )?$")
_SOURCE = phrase(rf"^(?: {THING})? (?:(?:from|in|at|[-–—]) §|\(§\))")
_REUSED = phrase(r"\b(?:reuse|existing)(?: the)?(?: \w+)? $")
_AT_LINES = phrase(rf"^(?: {THING})? (?:\((?:in |at )?|at )§")
_PUT = phrase(r"\b(?:add|call|insert|use|put|import|apply|pass|move)\w*\b[^,]*$")
_SUBJECT = phrase(rf"^(?: {THING})? (?:in §|\(§\)) (?:already|currently|(?!is\b|as\b)\w+s)\b")


def check_location(mention: Mention, repository: Repository) -> Verdict:
    """For a name that exists. "Call `total` in `cart.py`" says nothing of where it is today."""
    name, place = mention.name, mention.following
    if name.kind is not NameKind.IDENTIFIER or not place or place.kind is not NameKind.PATH:
        return FOUND
    if not _says_where_it_is(mention, has_lines=place.has_lines):
        return FOUND
    word, kinds = (segments(name.key) or [name.key])[-1], repository.index.kinds
    files = repository.ending_in(normal_path(place.key))
    if not files or not all(is_code(path) and kinds.get(path) is FileKind.SOURCE for path in files):
        return FOUND
    homes = tuple(dict.fromkeys(f"{word} in {path}" for path, _ in repository.definitions(word)))
    if not homes or any(has_word(repository.text(path), word) for path in files):
        return FOUND
    reason = f"{place.key} has no {word}"
    return Verdict(NameStatus.MISSING, reason, lambda: homes[:MAX_NEAREST], can_be_new=False)


def _says_where_it_is(mention: Mention, has_lines: bool) -> bool:
    before, after, title = mention.before, mention.after, mention.title.lower()
    is_listed_for_reuse = ITEM_START.match(before) and re.search(r"reus|existing", title)
    return bool(
        _IS_IN.match(after)
        or (before.strip().lower() in ("", "the") and _SUBJECT.match(after))
        or (_CHANGED.search(before) and _IN.match(after))
        or ((is_listed_for_reuse or _REUSED.search(before)) and _SOURCE.match(after))
        or (has_lines and _AT_LINES.match(after) and not _PUT.search(before))
    )

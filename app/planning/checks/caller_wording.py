"""Reads claims such as "`send` is the only caller of `delay`" from English text.

Only a whole clause counts: "the only caller that waits" says less. In any language, a finding can
list its `callers`.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

from app.markdown import split_code_spans
from app.planning.passages import sentences

MAX_CLAIMS_IN_A_TEXT = 6
_LONGEST_SENTENCE = 600

_SPAN = r"`[^`\n]{1,200}`"
_KIND = r"(?: (?:function|method|helper|class|module))?"
_PATH = r"[\w./-]{1,200}\.[a-z]{1,4}"
_LINES = r"(?::\d+(?:[-–]\d+)?)?"
_FILE_IN_BRACKETS = rf" \((?:in |at )?`?{_PATH}{_LINES}`?\)"
_FILE = rf"(?:{_FILE_IN_BRACKETS}| in `{_PATH}{_LINES}`)"
_LOCATION = rf"(?:,? (?:in|at) {_SPAN}| \((?:in |at )?(?:{_SPAN}|{_PATH}{_LINES}|line \d+)\))"
_ITEM = rf"(?:the )?{_SPAN}{_KIND}{_LOCATION}?"
_CALLERS = rf"(?P<callers>{_ITEM}(?:(?:,|,? and|,? or) (?:by |from |in )?{_ITEM}){{0,12}})"
_NAME = rf"(?:the )?(?P<name>{_SPAN}){_KIND}(?P<file>{_FILE})?"
_IS = r"(?:is|gets)(?: currently)?"
_CALLED = r"(?:called|used|invoked|referenced)"
_CALLS = r"(?:calls?|uses?|invokes?|references?)"
_CALLER = r"(?:caller|user|call site)s?"
_BY = r"(?:by|from|in|inside|(?:from )?within)"
_ONE = r"(?:(?:only |just |exactly )?one|a single)"
_ONCE = rf"(?:(?:only|just|exactly) {_CALLED} once|{_CALLED} (?:only|just|exactly) once)"
_BESIDES = r"(?:but|except(?: for)?|(?:other )?than|besides|apart from)"
_START = r"(?:^|[,;:—–] (?:and |so |but )?|\b(?:because|since|today|currently|note that) )"
_NO_EXCEPTION = r"(?! (?:and |or )?`| except| apart| other| besides)"
_NEXT_CLAUSE = rf", and {_SPAN} (?:is|has|stays|does|can|will) (?!(?:also|too|its|an?other)\b)"
_END = rf"(?: today| at present)?(?=[.;:)]|{_NEXT_CLAUSE}|(?:,| [—–-](?= )){_NO_EXCEPTION}| so |$)"
# Compiling these would slow every start, so it waits for a sentence with a word that starts so.
_MAY_CLAIM = re.compile(r"(?i)\b(?:only|sole|exclusive|no|once|one|single|never|unused)")
_CLAIMS = tuple(
    f"(?i){_START}{pattern}{_END}"
    for pattern in (
        rf"{_CALLERS} (?:is|are) the (?:only|sole) {_CALLER} of {_NAME}",
        rf"the (?:only|sole) {_CALLER} of {_NAME} (?:is|are) (?:in )?{_CALLERS}",
        rf"{_NAME}'s (?:only|sole) {_CALLER} (?:is|are) (?:in )?{_CALLERS}",
        rf"{_NAME} {_IS} (?:only (?:ever )?{_CALLED}|{_CALLED} (?:only|solely|exclusively))"
        rf" {_BY} {_CALLERS}",
        rf"{_NAME} {_IS} {_ONCE},? {_BY} {_CALLERS}",
        rf"{_NAME} (?:has {_ONE} {_CALLER}|{_IS} (?:only )?{_CALLED} (?:from|in) {_ONE} place)"
        rf"(?:[,:]|,? in| [—–-]) {_CALLERS}",
        rf"(?:only|nothing {_BESIDES}) {_CALLERS} {_CALLS} {_NAME}",
        rf"{_CALLERS} {_CALLS} {_NAME}(?:,? and|;) nothing else (?:does|{_CALLS} it)",
        rf"{_NAME} {_IS} {_CALLED} {_BY} {_CALLERS},? and (?:nowhere|by nothing) else",
        rf"{_NAME} has no (?:other )?{_CALLER} {_BESIDES} {_CALLERS}",
        rf"there (?:is|are) no (?:other )?{_CALLER} of {_NAME} {_BESIDES} {_CALLERS}",
        rf"{_NAME} (?:has no {_CALLER}|is never {_CALLED}|is unused|is not {_CALLED} anywhere)",
        rf"nothing {_CALLS} {_NAME}",
        rf"(?P<others>nothing else|no other \w+) {_CALLS} {_NAME}",
        rf"{_NAME} has (?P<others>no other) {_CALLER}",
        rf"there (?:is|are) (?P<others>no other) {_CALLER} of {_NAME}",
    )
)
_WITH_TESTS = re.compile(r"(?i)\b(no|including|even|nor) (the |a |any )?tests?\b|tests included")
_NOT_ABOUT_TODAY = re.compile(r"(?i)\b(after\w*|will|would|then|now|once|if|when|unless|until)\b")
_ITEM_MARK = re.compile(r"^[-* ]*(?:\d{1,3}[.)] )?(?:\[[ xX]\] )?")
_BARE_NAME = re.compile(
    r"(?<![\w./-])(?:[a-z]++(?:[A-Z][a-z]|_[a-z])\w*+(?:\(\))?|\w++\(\))(?!\.\w)"
)
_WHICH = re.compile(rf"({_SPAN}){_KIND}(?:{_FILE_IN_BRACKETS})?(?:, | \()which(?= (?:is|has) )")
# In "drop the import of `f`, which is unused", the pronoun is not `f`.
_ONE_USE = re.compile(r"(?i)\bimport|\b(?:call|use|reference)s? (?:of|to)\b")
_IT = re.compile(r"^It(s)?(?= (?:is|has|only|sole) )")


class CallerClaim(NamedTuple):
    name: str
    callers: tuple[str, ...]
    """Definitions or files. Empty where the claim is that nothing uses it."""
    counts_tests: bool = False
    is_relative: bool = False
    """Whether it says "nothing else", so that `callers` is only a guess at what is meant."""
    defined_in: tuple[str, ...] = ()
    """The files to prefer, if several define the name."""

    def preferring(self, paths: tuple[str, ...]) -> Self:
        """A file that the claim itself gives comes before those of the plan."""
        return self._replace(defined_in=self.defined_in or paths)


def read_claims(text: str) -> list[CallerClaim]:
    return list(islice(_claims_in(text), MAX_CLAIMS_IN_A_TEXT))


def names_in_spans(text: str) -> list[str]:
    return [re.sub(r"(?<=\w)\(.*", "", span[1:-1]) for span in re.findall(_SPAN, text)]


def _claims_in(text: str) -> Iterator[CallerClaim]:
    for sentence in filter(_MAY_CLAIM.search, _plain_sentences(text)):
        for found in filter(None, (re.search(pattern, sentence) for pattern in _CLAIMS)):
            words = re.sub(f"{_SPAN}|{_ONCE}", "", sentence[: found.end()])
            if not _NOT_ABOUT_TODAY.search(words):
                yield _claim(found, text)


def _claim(found: re.Match[str], text: str) -> CallerClaim:
    parts = found.groupdict("")
    is_relative, [name] = "others" in parts, names_in_spans(parts["name"])
    callers = text if is_relative else re.sub(_LOCATION, "", parts.get("callers", ""))
    return CallerClaim(
        name,
        tuple(each for each in names_in_spans(callers) if each != name),
        bool(_WITH_TESTS.search(found.string)),
        is_relative,
        tuple(re.findall(_PATH, parts["file"])),
    )


def _plain_sentences(text: str) -> Iterator[str]:
    """Without emphasis, with each name in backticks, and with the name for its pronoun."""
    for line in text.split("\n"):
        previous = ""
        for written in sentences(_without_emphasis(_ITEM_MARK.sub("", line))):
            sentence = written if len(written) <= _LONGEST_SENTENCE else ""
            if "`" not in sentence:
                sentence = _BARE_NAME.sub(r"`\g<0>`", sentence)
            is_about_a_use = _ONE_USE.search(f"{previous} {sentence}")
            yield sentence if is_about_a_use else _without_pronouns(sentence, previous)
            previous = sentence


def _without_emphasis(line: str) -> str:
    pieces = split_code_spans(line)
    return "".join(piece if is_code else piece.replace("*", "") for piece, is_code in pieces)


def _without_pronouns(sentence: str, previous: str) -> str:
    """What "It" means is plain only after a sentence about today that has one name."""
    sentence = _WHICH.sub(r"\1, \1", sentence)
    names = re.findall(_SPAN, re.sub(_FILE, "", previous))
    if len(names) != 1 or _NOT_ABOUT_TODAY.search(re.sub(_SPAN, "", previous)):
        return sentence
    return _IT.sub(lambda it: names[0] + ("'s" if it[1] else ""), sentence)

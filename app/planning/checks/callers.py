"""Checks a claim such as "`send` is the only caller of `delay`" against each use in the code."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from app.codesearch.results import Symbol, Use
from app.codesearch.workspace import Workspace
from app.markdown import code_span, join_words
from app.planning.passages import sentences

MAX_CLAIMS_IN_A_TEXT = 6
_LONGEST_SENTENCE = 600
_NAMED_USES = 5

# These patterns only match English, and only a whole clause: "the only caller that waits" says
# less. In any language, a finding can list its `callers`.
_SPAN = r"`[^`\n]{1,200}`"
_KIND = r"(?: (?:function|method|helper|class|module))?"
_LOCATION = rf"(?:,? in {_SPAN}| \((?:in )?{_SPAN}\))"
_ITEM = rf"(?:the )?{_SPAN}{_KIND}{_LOCATION}?"
_CALLERS = rf"(?P<callers>{_ITEM}(?:(?:,|,? and|,? or) (?:by |from |in )?{_ITEM}){{0,12}})"
_NAME = rf"(?:the )?(?P<name>{_SPAN}){_KIND}"
_CALLED = r"(?:called|used|invoked|referenced)"
_CALLS = r"(?:calls?|uses?|invokes?|references?)"
_CALLER = r"(?:caller|user|call site)s?"
_START = r"(?:^|[,;:] (?:and |so |but )?|\b(?:because|since|today|currently) )"
_END = (
    r"(?: today| at present)?(?=[.;:)]|,(?! (?:and |or )?`| except| apart| other| besides)| so |$)"
)
_CLAIMS = tuple(
    re.compile(_START + pattern + _END, re.IGNORECASE)
    for pattern in (
        rf"{_CALLERS} (?:is|are) the (?:only|sole) {_CALLER} of {_NAME}",
        rf"the (?:only|sole) {_CALLER} of {_NAME} (?:is|are) (?:in )?{_CALLERS}",
        rf"{_NAME}'s (?:only|sole) {_CALLER} (?:is|are) (?:in )?{_CALLERS}",
        rf"{_NAME} is (?:only {_CALLED}|{_CALLED} only) (?:by|from|in) {_CALLERS}",
        rf"{_NAME} has (?:(?:only |just |exactly )?one|a single) {_CALLER}[,:] {_CALLERS}",
        rf"(?:only|nothing (?:but|except|other than)) {_CALLERS} {_CALLS} {_NAME}",
        rf"{_CALLERS} {_CALLS} {_NAME}(?:,? and|;) nothing else (?:does|{_CALLS} it)",
        rf"{_NAME} is {_CALLED} (?:by|from|in) {_CALLERS},? and (?:nowhere|by nothing) else",
        rf"{_NAME} (?:has no {_CALLER}|is never {_CALLED}|is unused|is not {_CALLED} anywhere)",
        rf"nothing {_CALLS} {_NAME}",
        rf"(?P<others>nothing else|no other \w+) {_CALLS} {_NAME}",
        rf"{_NAME} has (?P<others>no other) {_CALLER}",
    )
)
_WITH_TESTS = re.compile(r"(?i)\b(no|including|even|nor) (the |a |any )?tests?\b|tests included")
_NOT_ABOUT_TODAY = re.compile(r"(?i)\b(after\w*|will|would|then|now|once|if|when|unless|until)\b")


class CallerClaim(NamedTuple):
    name: str
    callers: tuple[str, ...]
    """Definitions or files. Empty where the claim is that nothing uses it."""
    counts_tests: bool = False
    is_relative: bool = False
    """Whether it says "nothing else", so that `callers` is only a guess at what is meant."""
    defined_in: tuple[str, ...] = ()
    """The files to prefer, if several define the name."""


async def refute_callers(text: str, workspace: Workspace) -> str | None:
    """The refutation of the text's first false claim, if code finds one."""
    for claim in read_claims(text):
        if uses := await refuting_uses(claim, workspace):
            return refutation(claim, uses)
    return None


async def refuting_uses(claim: CallerClaim, workspace: Workspace) -> list[Use] | None:
    """Empty if the claim holds. None if code cannot tell what it is about."""
    if (found := await workspace.uses(claim.name, claim.defined_in)) is None:
        return None
    uses = [u for u in found if not u.is_declaration and (claim.counts_tests or not u.is_test)]
    others = [use for use in uses if not is_in_any(use, claim.callers)]
    return None if claim.is_relative and others and others == uses else others


def read_claims(text: str) -> list[CallerClaim]:
    return list(islice(_claims_in(text), MAX_CLAIMS_IN_A_TEXT))


def refutation(claim: CallerClaim, uses: Sequence[Use]) -> str:
    also = "also " if claim.callers else ""
    return f"{code_span(claim.name)} is {also}used in {describe_uses(uses)}."


def describe_uses(uses: Sequence[Use]) -> str:
    places = [
        f"{code_span(use.within[-1].qualified_name)} ({code_span(f'{use.path}:{use.line}')})"
        if use.within
        else code_span(f"{use.path}:{use.line}")
        for use in uses[:_NAMED_USES]
    ]
    others = len(uses) - _NAMED_USES
    return join_words([*places, f"{others} more"] if others > 0 else places)


def _claims_in(text: str) -> Iterator[CallerClaim]:
    for sentence in (each for line in text.split("\n") for each in sentences(line.lstrip("-* "))):
        for pattern in _CLAIMS if len(sentence) <= _LONGEST_SENTENCE else ():
            found = pattern.search(sentence)
            if found and not _NOT_ABOUT_TODAY.search(re.sub(_SPAN, "", sentence[: found.end()])):
                parts = found.groupdict()
                is_relative, [name] = "others" in parts, names_in_spans(parts["name"])
                callers = text if is_relative else re.sub(_LOCATION, "", parts.get("callers", ""))
                others = tuple(each for each in names_in_spans(callers) if each != name)
                yield CallerClaim(name, others, bool(_WITH_TESTS.search(sentence)), is_relative)


def names_in_spans(text: str) -> list[str]:
    return [re.sub(r"(?<=\w)\(.*", "", span[1:-1]) for span in re.findall(_SPAN, text)]


def is_in_any(use: Use, callers: Sequence[str]) -> bool:
    return any(
        f"/{caller.partition(':')[0].strip('/')}/" in f"/{use.path}/"
        or any(_means(caller, symbol) for symbol in use.within)
        or _is_module_of(caller, use)
        for caller in callers
    )


def _means(caller: str, symbol: Symbol) -> bool:
    """Whether `caller` names this definition or its owner."""
    words: list[str] = re.findall(r"[\w$]+", caller)
    *qualifiers, name = words or [""]
    if name != symbol.name.lstrip("#"):
        return name == symbol.parent
    owners = {symbol.parent, *re.findall(r"\w+", symbol.path)}
    return not (qualifiers and symbol.parent) or qualifiers[-1] in owners


def _is_module_of(caller: str, use: Use) -> bool:
    module = re.sub(r"\.|::", "/", caller)
    return "/" in module and f"/{use.path.rpartition('.')[0]}".endswith(f"/{module}")

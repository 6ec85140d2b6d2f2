"""Checks a claim such as "`send` is the only caller of `delay`" against each use in the code."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from app.codesearch.results import Symbol, Use
from app.codesearch.workspace import Workspace
from app.domain.plan import ActionPlan, Design, Finding
from app.domain.prose import prose_of
from app.domain.revision import Problem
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


async def refute_callers(claim: Finding | str, workspace: Workspace) -> str | None:
    """A sentence with the uses that refute the claim. None if it holds, or code cannot tell."""
    for each in _claims_of(claim) if isinstance(claim, Finding) else read_claims(claim):
        if uses := await refuting_uses(each, workspace):
            return _refutation(each, uses)
    return None


async def refuting_uses(claim: CallerClaim, workspace: Workspace) -> list[Use]:
    uses = [
        use
        for use in await workspace.uses(claim.name, claim.defined_in) or ()
        if not use.is_declaration and (claim.counts_tests or not use.is_test)
    ]
    others = [use for use in uses if not _is_in_any(use, claim.callers)]
    return [] if claim.is_relative and others == uses else others


async def caller_problems(
    part: ActionPlan | Design, plan: ActionPlan, workspace: Workspace
) -> list[Problem]:
    """The refuted claims outside the findings.

    These may describe the code after the change, so a use that a step names refutes none.
    """
    in_steps = _spans(" ".join(f"{step.title} {step.detail}" for step in plan.steps))
    edited = [name for name in in_steps if not workspace.exists(name)]
    problems = []
    for place, text in prose_of(part).items():
        if {"findings", "assumptions", "questions", "alternatives", "criteria"}.isdisjoint(place):
            for claim in read_claims(text):
                uses = await refuting_uses(claim, workspace)
                if uses := [use for use in uses if not _is_in_any(use, edited)]:
                    message = f"A claim about callers is wrong: {_refutation(claim, uses)}"
                    problems.append(
                        Problem(subject=_subject(part, place[:2], text), message=message)
                    )
    return problems


def read_claims(text: str) -> list[CallerClaim]:
    return list(islice(_claims_in(text), MAX_CLAIMS_IN_A_TEXT))


def describe_uses(uses: Sequence[Use]) -> str:
    places = [
        f"{code_span(use.within[-1].qualified_name)} ({code_span(f'{use.path}:{use.line}')})"
        if use.within
        else code_span(f"{use.path}:{use.line}")
        for use in uses[:_NAMED_USES]
    ]
    others = len(uses) - _NAMED_USES
    return join_words([*places, f"{others} more"] if others > 0 else places)


def _subject(part: ActionPlan | Design, place: tuple[str | int, ...], text: str) -> str:
    match place, part:
        case ("steps", int(number)), ActionPlan():
            return part.steps[number].id
        case ("sections", int(number)), _:
            return part.sections[number].name
    return text


def _claims_of(finding: Finding) -> list[CallerClaim]:
    name = re.search(r"[\w#$.:]+(?=\W*$)", finding.search_term.partition("(")[0][-200:])
    listed = [CallerClaim(name[0].lstrip("."), finding.callers)] if name and finding.callers else []
    paths = (*finding.found_only_in, *(citation.path for citation in finding.citations))
    return [each._replace(defined_in=paths) for each in (*listed, *read_claims(finding.statement))]


def _claims_in(text: str) -> Iterator[CallerClaim]:
    for sentence in (each for line in text.split("\n") for each in sentences(line.lstrip("-* "))):
        for pattern in _CLAIMS if len(sentence) <= _LONGEST_SENTENCE else ():
            found = pattern.search(sentence)
            if found and not _NOT_ABOUT_TODAY.search(re.sub(_SPAN, "", sentence[: found.end()])):
                parts = found.groupdict()
                is_relative, [name] = "others" in parts, _spans(parts["name"])
                callers = text if is_relative else re.sub(_LOCATION, "", parts.get("callers", ""))
                others = tuple(each for each in _spans(callers) if each != name)
                yield CallerClaim(name, others, bool(_WITH_TESTS.search(sentence)), is_relative)


def _spans(text: str) -> list[str]:
    return [re.sub(r"(?<=\w)\(.*", "", span[1:-1]) for span in re.findall(_SPAN, text)]


def _is_in_any(use: Use, callers: Sequence[str]) -> bool:
    return any(
        f"/{caller.partition(':')[0].strip('/')}/" in f"/{use.path}/"
        or any(_means(caller, symbol) for symbol in use.within)
        or _is_module_of(caller, use)
        for caller in callers
    )


def _means(caller: str, symbol: Symbol) -> bool:
    """Whether `caller` names this definition or its owner."""
    *qualifiers, name = re.findall(r"[\w$]+", caller) or [""]
    if name != symbol.name.lstrip("#"):
        return name == symbol.parent
    owners = {symbol.parent, *re.findall(r"\w+", symbol.path)}
    return not (qualifiers and symbol.parent) or qualifiers[-1] in owners


def _is_module_of(caller: str, use: Use) -> bool:
    module = re.sub(r"\.|::", "/", caller)
    return "/" in module and f"/{use.path.rpartition('.')[0]}".endswith(f"/{module}")


def _refutation(claim: CallerClaim, uses: Sequence[Use]) -> str:
    also = "also " if claim.callers else ""
    return f"{code_span(claim.name)} is {also}used in {describe_uses(uses)}."

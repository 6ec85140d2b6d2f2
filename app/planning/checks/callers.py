"""Checks a claim such as "`send` is the only caller of `delay`" against each use in the code."""

import re
from collections.abc import Sequence

from app.codesearch.results import Symbol, Use
from app.codesearch.workspace import Workspace
from app.markdown import code_span, join_words
from app.planning.checks.caller_wording import CallerClaim, read_claims

_NAMED_USES = 5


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


def refutation(claim: CallerClaim, uses: Sequence[Use]) -> str:
    also = "also " if claim.callers else ""
    return f"{code_span(claim.name)} is {also}used in {_describe_uses(uses)}."


def _describe_uses(uses: Sequence[Use]) -> str:
    places = [
        f"{code_span(use.within[-1].qualified_name)} ({code_span(f'{use.path}:{use.line}')})"
        if use.within
        else code_span(f"{use.path}:{use.line}")
        for use in uses[:_NAMED_USES]
    ]
    others = len(uses) - _NAMED_USES
    return join_words([*places, f"{others} more"] if others > 0 else places)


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

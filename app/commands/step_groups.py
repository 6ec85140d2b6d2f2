"""Reads the steps that `/plan-split` names, as in `S1+S2 S3`."""

import re
from collections import Counter

from app.markdown import code_excerpt

MOST_STEPS_NAMED = 100
EXAMPLE = "S1+S2 S3"

_STEP = r"[Ss]0*+[1-9][0-9]{0,5}"
_GROUP = re.compile(rf"{_STEP}(?: ?\+ ?{_STEP})*+")
_GROUPS = re.compile(rf"{_GROUP.pattern}(?:[ ,;]++{_GROUP.pattern})*+[ ,;.]*+")
_FIRST_WORD = re.compile(r"`?[Ss][0-9]")
_ATTEMPT = re.compile(r"\b[Ss][0-9]|[0-9] ?\+")


def starts_steps(word: str) -> bool:
    return bool(_FIRST_WORD.match(word))


def mentions_steps(prose: str) -> bool:
    """Whether the author seems to mean some steps, and so must not be told to split them all."""
    return bool(_ATTEMPT.search(prose))


def read_groups(text: str) -> tuple[tuple[str, ...], ...]:
    """The step ids of each group. Empty unless the whole text is groups."""
    plain = " ".join(text.replace("`", "").split())
    if not _GROUPS.fullmatch(plain):
        return ()
    return tuple(
        tuple(f"S{number}" for number in re.findall("[1-9][0-9]*", group))
        for group in _GROUP.findall(plain)
    )


def groups_refusal(word: str, text: str) -> str | None:
    uses = Counter(step for group in read_groups(text) for step in group)
    if not uses:
        return (
            f"`{word}` cannot read {code_excerpt(text)} as steps. Join the steps of one issue with "
            f"`+`, and put a space or a comma between issues, as in `{word} {EXAMPLE}`."
        )
    if len(uses) > MOST_STEPS_NAMED:
        return f"`{word}` takes at most {MOST_STEPS_NAMED} steps at once."
    if repeated := [step for step, count in uses.items() if count > 1]:
        return f"`{repeated[0]}` is named more than once. A step can have only one issue."
    return None

"""Checks a plan in Markdown: its names, its claims about callers, and the files that it omits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from app.cli.verify.report import Fault, Report, name_fault
from app.codesearch.workspace import Workspace
from app.domain.names import CheckedName, NameStatus
from app.domain.plan import ActionPlan, FileChange
from app.markdown import LeafBlock, code_span, join_words, read_leaves
from app.names import check_names
from app.planning.checks.caller_wording import CallerClaim, read_claims
from app.planning.checks.callers import refutation, refuting_uses
from app.planning.checks.omissions import find_omissions, said_to_be_deleted

MAX_CLAIMS = 50

# What stands under these titles need not exist. The whole title must match, or a plan called
# "Sort the questions" would not be checked at all.
_HYPOTHETICAL = re.compile(
    r"(?i)[\W\d_]*(?:non[- ]?goals?|out[- ]of[- ]scope|not in scope|future work|follow[- ]ups?"
    r"|(?:rejected )?alternatives?(?: considered)?|assumptions|(?:open )?questions)[\W_]*"
)
_ABOUT_THE_RESULT = re.compile(r"(?i)(?:acceptance|success) criteria|definition of done")
_NOT_CLAIMED = "the plan does not say that it exists"
_AFTER_PATH = re.compile(r"[:#].*")


async def verify_markdown(text: str, workspace: Workspace) -> Report:
    [names] = await check_names([text], workspace)  # This refuses a text that is too large.
    blocks = list(read_leaves(text))
    names = _excuse_hypothetical(names, blocks)
    prose = [block for block in blocks if block.language is None and not _is_hypothetical(block)]
    files = _files_named(names, workspace)
    wrong_claims, notes = await _check_claims(prose, files, workspace)
    missing = (name_fault(name) for name in names if name.status is NameStatus.MISSING)
    return Report(
        faults=(*missing, *wrong_claims),
        names=names,
        omissions=await find_omissions(_as_plan(prose, files), None, workspace),
        notes=tuple(notes),
    )


async def _check_claims(
    prose: Sequence[LeafBlock], files: tuple[str, ...], workspace: Workspace
) -> tuple[list[Fault], list[str]]:
    """The refuted claims about callers, and notes on those that were not checked."""
    claims = list(islice(_claims(prose), MAX_CLAIMS + 1))
    faults, unchecked, notes = [], [], []
    for line, claim in claims[:MAX_CLAIMS]:
        if (uses := await refuting_uses(claim.preferring(files), workspace)) is None:
            unchecked.append(f"{code_span(claim.name)} (line {line})")
        elif uses:
            message = f"A claim about callers is wrong: {refutation(claim, uses)}"
            faults.append(Fault(line=line, message=message))
    if unchecked:
        notes.append(f"Code cannot judge the claim about the callers of {join_words(unchecked)}.")
    if len(claims) > MAX_CLAIMS:
        notes.append(f"Only the first {MAX_CLAIMS} claims about callers were checked.")
    return faults, notes


def _as_plan(prose: Sequence[LeafBlock], files: Sequence[str]) -> ActionPlan:
    text = "\n".join(map(_unwrapped, prose))
    deleted = _endings(said_to_be_deleted(text))
    changes = (
        FileChange(path=path, action="delete" if f"/{path}".endswith(deleted) else "modify")
        for path in files
    )
    return ActionPlan(objective=text, files=tuple(changes))


def _is_hypothetical(block: LeafBlock) -> bool:
    return any(map(_HYPOTHETICAL.fullmatch, (block.heading, block.lead_in)))


def _excuse_hypothetical(
    names: Sequence[CheckedName], blocks: Sequence[LeafBlock]
) -> tuple[CheckedName, ...]:
    lines = {
        block.line + offset
        for block in filter(_is_hypothetical, blocks)
        for offset in range(block.text.count("\n") + 1)
    }
    excused = {"status": NameStatus.UNCHECKED, "nearest": (), "reason": _NOT_CLAIMED}
    return tuple(
        name.model_copy(update=excused)
        if name.status is NameStatus.MISSING and name.line in lines
        else name
        for name in names
    )


def _claims(prose: Sequence[LeafBlock]) -> Iterator[tuple[int, CallerClaim]]:
    """Each with the first line of its paragraph that names what the claim is about."""
    for block in prose:
        if not _ABOUT_THE_RESULT.search(block.heading):
            for claim in read_claims(_unwrapped(block)):
                quoted = f"`{claim.name}"
                before = block.text.partition(quoted if quoted in block.text else claim.name)[0]
                yield block.line + before.count("\n"), claim


def _unwrapped(block: LeafBlock) -> str:
    return " ".join(block.text.split())


def _files_named(names: Sequence[CheckedName], workspace: Workspace) -> tuple[str, ...]:
    """Markdown has no list of the files to change, so every file that it names counts."""
    endings = _endings(name.name for name in names if name.status is NameStatus.FOUND)
    return tuple(path for path in workspace.paths if f"/{path}".endswith(endings))


def _endings(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple({"/" + _AFTER_PATH.sub("", path).removeprefix("./") for path in paths})

"""Marks each missing name where it stands, for comments, pages and exports alike."""

import re
from functools import partial

from app.domain.names import NameStatus
from app.domain.prose import with_prose
from app.domain.revision import CheckResult, Problem, Revision
from app.markdown import WARNING, code_span, split_code_spans

MARK = f" {WARNING} (not found)"

_FENCED_BLOCK = re.compile(r"(?ms)^([ \t]*)(`{3,}(?=[^`\n]*$)|~{3,}).*?^[ \t]*\2[`~]*[ \t]*$")


def with_name_marks(revision: Revision) -> Revision:
    """A copy to show. Its digest is not the revision's, so it is never stored or compared."""
    if (names := _missing_names(revision)) is None:
        return revision
    mark = partial(_mark_text, names)
    plan, design = with_prose(revision.plan, mark), with_prose(revision.design, mark)
    # A problem refers to a finding by its statement, so the two have to change together.
    statements = {each.statement for each in (*revision.plan.findings, *revision.design.findings)}
    checks = tuple(_with_subjects(c, {s: mark(s) for s in statements}) for c in revision.checks)
    return revision.model_copy(update={"plan": plan, "design": design, "checks": checks})


def mark_names(text: str, revision: Revision) -> str:
    names = _missing_names(revision)
    return _mark_text(names, text) if names else text


def _missing_names(revision: Revision) -> re.Pattern[str] | None:
    missing = [each.name for each in revision.names if each.status is NameStatus.MISSING]
    # A command in a code span may be wrapped over two lines.
    patterns = [r"\s+".join(map(re.escape, name.split())) for name in missing]
    names = "|".join(sorted(patterns, key=len, reverse=True))
    return re.compile(rf"(?<![\w./-])(?:{names})(?![\w/-]|\.\w)") if missing else None


def _with_subjects(check: CheckResult, renamed: dict[str, str]) -> CheckResult:
    problems = tuple(
        Problem(subject=renamed.get(each.subject, each.subject), message=each.message)
        for each in check.problems
    )
    return check.model_copy(update={"problems": problems})


def _mark_text(names: re.Pattern[str], text: str) -> str:
    """A block of code stays as it is, and its missing names follow it."""
    pieces, done = [], 0
    for block in _FENCED_BLOCK.finditer(text):
        pieces += [_mark_inline(names, text[done : block.start()]), block[0]]
        if found := dict.fromkeys(names.findall(block[0])):
            pieces.append(f"\n\n{block[1]}{', '.join(code_span(name) + MARK for name in found)}\n")
        done = block.end()
    return "".join([*pieces, _mark_inline(names, text[done:])])


def _mark_inline(names: re.Pattern[str], text: str) -> str:
    return "".join(
        piece + MARK * bool(names.search(piece))
        if is_code
        else names.sub(_mark_outside_code, piece)
        for piece, is_code in split_code_spans(text)
    )


def _mark_outside_code(name: re.Match[str]) -> str:
    """A name that is also a plain word is meant only where it is written as code."""
    return name[0] if name[0].isalpha() and name[0][1:].islower() else name[0] + MARK

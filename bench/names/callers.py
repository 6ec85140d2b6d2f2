"""Makes claims that a function has one caller. A plain scan says which of them are true."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

from app.codesearch.file_kinds import is_code, kind_of
from app.codesearch.operations import Texts
from app.codesearch.results import FileKind, Symbol
from app.codesearch.workspace import Workspace

MAX_LINES = 12
_COMMENT = re.compile(r"\s*(?://|/?\*|# )")


class Claim(NamedTuple):
    text: str
    is_true: bool


class _Line(NamedTuple):
    path: str
    number: int
    is_call: bool


async def caller_claims(workspace: Workspace, symbols: Sequence[Symbol]) -> AsyncIterator[Claim]:
    """About the functions that are defined once, and called from one function or from several."""
    functions = {each.name: each for each in symbols if each.kind == "function"}
    lines = await workspace.scan(_lines_with, set(functions))
    for name, function in functions.items():
        if not 1 < len(lines[name]) <= MAX_LINES or len(await workspace.definitions(name)) != 1:
            continue
        within = [(line, await _function_at(line, workspace)) for line in lines[name]]
        others = [(line, each) for line, each in within if each != function]
        callers = sorted({each.name for line, each in others if each and line.is_call})
        is_true = len(callers) == 1 and all(each and each.name in callers for _, each in others)
        if is_true or len(callers) > 1:
            yield Claim(f"`{callers[0]}` is the only caller of `{name}`.", is_true)


async def _function_at(line: _Line, workspace: Workspace) -> Symbol | None:
    """The outermost one, unless it is a test."""
    around = [s for s in await workspace.symbols(line.path) if s.start <= line.number <= s.end]
    is_test = any(each.name.startswith("test") for each in around)
    is_source = kind_of(line.path, "") is FileKind.SOURCE and not is_test
    return next((each for each in around if each.kind == "function" and is_source), None)


def _lines_with(texts: Texts, names: Collection[str]) -> dict[str, list[_Line]]:
    lines = defaultdict(list)
    for path, text in texts:
        if is_code(path) and kind_of(path, text) is not FileKind.TEST:
            for number, line in enumerate(text.split("\n"), 1):
                for name in () if _COMMENT.match(line) else set(re.findall(r"[#$]?\w+", line)):
                    if name in names:
                        lines[name].append(_Line(path, number, f"{name}(" in line))
    return lines

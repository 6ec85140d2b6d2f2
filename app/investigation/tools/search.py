"""Tools that search the code."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from app.codesearch.results import Symbol
from app.codesearch.workspace import Workspace
from app.errors import Failure
from app.investigation.shown import Shown, number_line
from app.investigation.tools.files import normalize_path, paths_under
from app.investigation.tools.matching import (
    FileMatches,
    compile_pattern,
    escape_pattern,
    matching_lines,
)
from app.investigation.tools.tool import Arguments, Tool, ToolContext, how_many_fit
from app.investigation.untrusted import wrap_untrusted

SEARCH_SECONDS = 30
MAX_DEFINITIONS = 20


class SearchCode(Arguments):
    pattern: str = Field(min_length=1, max_length=500, description="Matched within each line.")
    regex: bool = Field(False, description="Take `pattern` as RE2 syntax, not as literal text.")
    ignore_case: bool = False
    path: str = Field("", description="A folder or a file to search. Default: everything.")


class FindSymbol(Arguments):
    name: str = Field(min_length=1, max_length=200, description="`name` or `Parent.name`.")


async def _search_code(context: ToolContext, arguments: SearchCode) -> Shown:
    pattern = arguments.pattern if arguments.regex else escape_pattern(arguments.pattern)
    flags = "(?i)" if arguments.ignore_case else ""
    return await _search(
        context.workspace, flags + pattern, normalize_path(arguments.path), arguments.pattern
    )


async def _find_symbol(context: ToolContext, arguments: FindSymbol) -> Shown:
    name = arguments.name.replace("::", ".").removesuffix("()")
    definitions = await context.workspace.definitions(name)
    word = escape_pattern(name.rpartition(".")[2] or name)
    uses = await _search(context.workspace, rf"(?:^|[^\pL\pN_]){word}(?:[^\pL\pN_]|$)", "", name)
    text = f"{_definitions(definitions)}\nLines that hold the name:\n{uses.text}"
    return Shown(text, lines=uses.lines, searches=uses.searches)


def _definitions(symbols: Sequence[Symbol]) -> str:
    if not symbols:
        return "No definition was found."
    listed = "\n".join(
        f"{symbol.kind} {symbol.qualified_name}: {symbol.path}, lines {symbol.start}-{symbol.end}"
        for symbol in symbols[:MAX_DEFINITIONS]
    )
    more = len(symbols) - MAX_DEFINITIONS
    return wrap_untrusted("definitions", listed) + (f"\nCut: {more:,} more." if more > 0 else "")


async def _search(workspace: Workspace, pattern: str, under: str, label: str) -> Shown:
    found, stopped = await _scan(workspace, pattern, under)
    blocks = [_block(file) for file in found]
    count = how_many_fit(blocks)
    text = wrap_untrusted("matches", "\n\n".join(blocks[:count])) if found else "No line matches."
    if stopped or count < len(found):
        text += "\nCut: more files match. Narrow the pattern or the path."
    return Shown(
        text,
        lines=tuple((file.path, n, n) for file in found[:count] for n, _ in file.lines),
        searches=(f"{label} in {under}" if under else label,),
    )


async def _scan(workspace: Workspace, pattern: str, under: str) -> tuple[list[FileMatches], bool]:
    compile_pattern(pattern)
    if cause := workspace.skip_reason(under):
        raise Failure("file-skipped", f"That is among the files that are not searched: {cause}.")
    if not (is_file := workspace.exists(under)):
        paths_under(workspace, under)
    try:
        async with asyncio.timeout(SEARCH_SECONDS):
            return await workspace.scan(matching_lines, pattern, is_file, under=under)
    except TimeoutError:
        raise Failure("search-timeout", "The search took too long. Narrow its path.") from None


def _block(file: FileMatches) -> str:
    cut = ["[Cut: this file has more matches.]"] if file.has_more else []
    return "\n".join([file.path, *(number_line(*line) for line in file.lines), *cut])


SEARCH_CODE = Tool(
    "search_code",
    "Find the lines that hold a text or match a regular expression, in every readable file. A"
    " result that does not say that it was cut is complete.",
    SearchCode,
    _search_code,
)
FIND_SYMBOL = Tool(
    "find_symbol",
    "Find where a function, class, type or constant is defined, and the lines that use its name."
    " Read a definition with read_file before you cite its body.",
    FindSymbol,
    _find_symbol,
)

"""Tools that list folders and read files."""

import asyncio
import posixpath
import re
from collections import Counter

from pydantic import Field

from app.codesearch.workspace import Workspace
from app.errors import Failure
from app.investigation.shown import Shown, load_file, number_line
from app.investigation.tools.tool import Arguments, Tool, ToolContext, how_many_fit
from app.investigation.untrusted import wrap_untrusted

MAX_ENTRIES = 300
MAX_LINES = 400


class ListFolder(Arguments):
    path: str = Field("", description="From the repository's root. Empty for the root itself.")
    skip: int = Field(0, ge=0, description="Entries to pass over, to go on after a cut.")


class ReadFile(Arguments):
    path: str = Field(description="From the repository's root.")
    start: int = Field(1, ge=1, description="The first line, counted from 1.")
    end: int | None = Field(None, ge=1, description="The last line. Default: the file's last.")


def normalize_path(path: str) -> str:
    """The path in the form that the workspace knows; the root is the empty path."""
    normal = posixpath.normpath(path)
    if re.match(r"/|\\\\|[A-Za-z]:[/\\]|\.\.(?:[/\\]|$)", normal):
        raise Failure("outside-repository", "That path leaves the repository. Start at its root.")
    return "" if normal == "." else normal


def paths_under(workspace: Workspace, folder: str) -> list[str]:
    """The readable files in a folder, at any depth, relative to it."""
    prefix = f"{folder}/" if folder else ""
    found = [path.removeprefix(prefix) for path in workspace.paths if path.startswith(prefix)]
    if folder and not found:
        workspace.require_entered(folder)
        raise Failure("no-such-folder", f"There is no folder {folder} with readable files.")
    return found


async def _list_folder(context: ToolContext, arguments: ListFolder) -> Shown:
    folder = normalize_path(arguments.path)
    counts = await asyncio.to_thread(_count_children, context.workspace, folder)
    entries = [
        f"{name} ({n:,} files)" if name.endswith("/") else name for name, n in counts.items()
    ]
    end = arguments.skip + MAX_ENTRIES
    text = wrap_untrusted("folder", "\n".join(entries[arguments.skip : end]), path=folder or ".")
    if entries[end:]:
        text += f"\nCut: {len(entries) - end:,} more entries. Go on with skip={end}."
    return Shown(text, listings=(folder or ".",))


def _count_children(workspace: Workspace, folder: str) -> Counter[str]:
    return Counter("".join(path.partition("/")[:2]) for path in paths_under(workspace, folder))


async def _read_file(context: ToolContext, arguments: ReadFile) -> Shown:
    file = await load_file(context.workspace, normalize_path(arguments.path))
    last = _last_line(arguments, file.length)
    wanted = file.lines(arguments.start, min(last, arguments.start + MAX_LINES - 1))
    end = arguments.start - 1 + how_many_fit(number_line(last, line) for line in wanted)
    shown = file.excerpt([(arguments.start, end)])
    cut = f"\nCut after line {end}. Go on with start={end + 1}." if end < last else ""
    return Shown(shown.text + cut, lines=shown.lines)


def _last_line(arguments: ReadFile, total: int) -> int:
    if arguments.start > max(total, 1):
        raise Failure("no-such-line", f"The file has only {total:,} lines.")
    if arguments.end is not None and arguments.end < arguments.start:
        raise Failure("no-such-line", "`end` is before `start`.")
    return min(arguments.end or total, total)


LIST_FOLDER = Tool(
    "list_folder",
    "List the readable files and the folders directly inside a folder. Binary, very large and"
    " credential files are not listed.",
    ListFolder,
    _list_folder,
)
READ_FILE = Tool(
    "read_file",
    f"Read a file's lines, numbered, at most {MAX_LINES} at a time. Lines that you read may be"
    " cited.",
    ReadFile,
    _read_file,
)

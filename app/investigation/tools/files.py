"""Tools that list folders and read files."""

import posixpath
import re
from collections import Counter

from pydantic import Field

from app.codesearch.workspace import Workspace
from app.errors import Failure
from app.investigation.excerpts import load, numbered
from app.investigation.shown import Shown
from app.investigation.tools.tool import Arguments, Tool, ToolContext, how_many_fit
from app.investigation.untrusted import wrap_untrusted

MOST_ENTRIES = 300
MOST_LINES = 400


class ListFolder(Arguments):
    path: str = Field("", description="From the repository's root. Empty for the root itself.")
    skip: int = Field(0, ge=0, description="Entries to pass over, to go on after a cut.")


class ReadFile(Arguments):
    path: str = Field(description="From the repository's root.")
    start: int = Field(1, ge=1, description="The first line, counted from 1.")
    end: int | None = Field(None, ge=1, description="The last line. Default: the file's last.")


def inside(path: str) -> str:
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
        raise Failure("no-such-folder", f"There is no folder {folder} with readable files.")
    return found


async def _list_folder(scope: ToolContext, asked: ListFolder) -> Shown:
    folder = inside(asked.path)
    counts = Counter(
        "".join(path.partition("/")[:2]) for path in paths_under(scope.workspace, folder)
    )
    entries = [
        f"{name} ({n:,} files)" if name.endswith("/") else name for name, n in counts.items()
    ]
    end = asked.skip + MOST_ENTRIES
    text = wrap_untrusted("folder", "\n".join(entries[asked.skip : end]), path=folder or ".")
    if entries[end:]:
        text += f"\nCut: {len(entries) - end:,} more entries. Go on with skip={end}."
    return Shown(text, listings=(folder or ".",))


async def _read_file(scope: ToolContext, asked: ReadFile) -> Shown:
    file = await load(scope.workspace, inside(asked.path))
    last = _last_line(asked, file.length)
    wanted = file.lines(asked.start, min(last, asked.start + MOST_LINES - 1))
    end = asked.start - 1 + how_many_fit(numbered(last, line) for line in wanted)
    shown = file.excerpt([(asked.start, end)])
    cut = f"\nCut after line {end}. Go on with start={end + 1}." if end < last else ""
    return Shown(shown.text + cut, lines=shown.lines)


def _last_line(asked: ReadFile, total: int) -> int:
    if asked.start > max(total, 1):
        raise Failure("no-such-line", f"The file has only {total:,} lines.")
    if asked.end is not None and asked.end < asked.start:
        raise Failure("no-such-line", "`end` is before `start`.")
    return min(asked.end or total, total)


LIST_FOLDER = Tool(
    "list_folder",
    "List the readable files and the folders directly inside a folder. Binary, very large and"
    " credential files are not listed.",
    ListFolder,
    _list_folder,
)
READ_FILE = Tool(
    "read_file",
    f"Read a file's lines, numbered, at most {MOST_LINES} at a time. Lines that you read may be"
    " cited.",
    ReadFile,
    _read_file,
)

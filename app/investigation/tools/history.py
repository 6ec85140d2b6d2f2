"""The tool that lists the commits that changed a file."""

from pydantic import Field

from app.investigation.commits import describe_commit
from app.investigation.shown import Shown
from app.investigation.tools.files import normalize_path
from app.investigation.tools.tool import Arguments, Tool, ToolContext
from app.investigation.untrusted import wrap_untrusted
from app.markdown import count_of

MAX_COMMITS = 15
MESSAGE_CHARACTERS = 1000


class FileHistoryArguments(Arguments):
    path: str = Field(description="A file or a folder, from the repository's root.")
    skip: int = Field(0, ge=0, description="Commits to pass over, to go on after a cut.")


async def _file_history(context: ToolContext, arguments: FileHistoryArguments) -> Shown:
    path = normalize_path(arguments.path)
    found = await context.workspace.file_history(path, skip=arguments.skip, count=MAX_COMMITS)
    listed = "\n\n".join(describe_commit(each, MESSAGE_CHARACTERS) for each in found.commits)
    end = arguments.skip + MAX_COMMITS
    lines = [
        wrap_untrusted("commits", listed, path=path or ".") if listed else "",
        f"Of {count_of(found.searched, 'recent commit')}, {found.total:,} changed that path.",
        f"Cut: go on with skip={end}." if found.total > end else "",
        found.note,
    ]
    return Shown("\n".join(filter(None, lines)))


FILE_HISTORY = Tool(
    "file_history",
    f"List the commits that changed a file or a folder, newest first and {MAX_COMMITS} at a time:"
    " each one's id, date, message and files, but no diff. Use it to find when and why something"
    " changed. A moved file is listed under its present path.",
    FileHistoryArguments,
    _file_history,
)

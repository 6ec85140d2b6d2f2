"""The list of tools, and the toolbox that runs them for one repository at one commit."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from app.codesearch.workspace import Workspace
from app.errors import Failure
from app.investigation.issue_access import GuardedIssues
from app.investigation.shown import Shown, ShownLog
from app.investigation.tools.files import LIST_FOLDER, READ_FILE
from app.investigation.tools.history import FILE_HISTORY
from app.investigation.tools.issues import READ_ISSUE, READ_PULL_REQUEST, SEARCH_ISSUES
from app.investigation.tools.search import FIND_SYMBOL, SEARCH_CODE
from app.investigation.tools.tool import Tool, ToolContext

# Listed by hand, so that a new tool reaches the model only once it is declared read-only here.
READONLY_TOOLS = frozenset(
    {
        "list_folder",
        "read_file",
        "search_code",
        "find_symbol",
        "file_history",
        "read_issue",
        "read_pull_request",
        "search_issues",
    }
)
_TOOLS: tuple[Tool[Any], ...] = (
    LIST_FOLDER,
    READ_FILE,
    SEARCH_CODE,
    FIND_SYMBOL,
    FILE_HISTORY,
    READ_ISSUE,
    READ_PULL_REQUEST,
    SEARCH_ISSUES,
)
_MAX_ERROR_LENGTH = 600


def get_tools(tool_filter: Collection[str] = READONLY_TOOLS) -> tuple[Tool[Any], ...]:
    """The named tools, always in the same order."""
    return tuple(tool for tool in _TOOLS if tool.name in tool_filter)


@dataclass(frozen=True)
class ToolResult:
    text: str
    is_error: bool = False


class Toolbox:
    """Calls may run side by side. Whatever one returns is added to `shown_log`."""

    def __init__(self, workspace: Workspace, issues: GuardedIssues, shown_log: ShownLog) -> None:
        self.tools = get_tools(tool_filter=READONLY_TOOLS)
        self._context = ToolContext(workspace, issues)
        self._shown_log = shown_log

    async def run(self, name: str, arguments: Mapping[str, Any]) -> ToolResult:
        try:
            shown = await self._call(name, arguments)
        except Failure as failure:
            message = failure.message[:_MAX_ERROR_LENGTH].encode(errors="replace").decode()
            return ToolResult(message, is_error=True)
        self._shown_log.add(shown)
        return ToolResult(shown.text)

    async def _call(self, name: str, arguments: Mapping[str, Any]) -> Shown:
        tool = next((tool for tool in self.tools if tool.name == name), None)
        if tool is None:
            names = ", ".join(tool.name for tool in self.tools)
            raise Failure("no-such-tool", f"There is no such tool. The tools are {names}.")
        try:
            parsed = tool.arguments.model_validate(arguments)
        except ValidationError as error:
            raise Failure("bad-arguments", f"Bad arguments: {_describe_errors(error)}") from None
        return await tool.run(self._context, parsed)


def _describe_errors(error: ValidationError) -> str:
    return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())

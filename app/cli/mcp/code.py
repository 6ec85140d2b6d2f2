"""The planner's own tools, over a checkout that its agent is editing between calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from app.cli.mcp.offer import Asked, Offer
from app.codesearch.results import Query
from app.codesearch.workspace import Workspace, Workspaces
from app.config.policy.load import folder_reader, load_policy
from app.domain.github import Repository
from app.investigation.issue_access import GuardedIssues
from app.investigation.tools.tool import Arguments, Tool, ToolContext
from app.investigation.tools.toolbox import get_tools
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact

CODE_TOOLS = ("list_folder", "read_file", "search_code", "find_symbol")
_NO_REPOSITORY = Repository(id=0, full_name="", private=False, default_branch="", url="")
_INVESTIGATE = (
    "Rank the files of this checkout that a task is likely to change, with the lines to read, the"
    " reasons, and the related tests, docs and conventions. Give the issue or the task in full."
)


class Investigate(Arguments):
    title: str = Field(min_length=1, description="The task in one line.")
    body: str = Field("", description="The rest: symptoms, names, error messages, stack traces.")
    top: int = Field(10, ge=1, le=50, description="How many files to list.")


@dataclass(frozen=True)
class CodeTools:
    workspaces: Workspaces
    root: Path

    @property
    def offers(self) -> list[Offer[Any]]:
        planners = [
            Offer(tool.name, tool.description, tool.arguments, partial(self._run, tool))
            for tool in get_tools(CODE_TOOLS)
        ]
        return [Offer("investigate", _INVESTIGATE, Investigate, self._investigate), *planners]

    async def _run(self, tool: Tool[Asked], asked: Asked) -> str:
        async with self._as_it_is_now() as workspace:
            scope = ToolContext(workspace, GuardedIssues(None, _NO_REPOSITORY))
            return (await tool.run(scope, asked)).text

    async def _investigate(self, asked: Investigate) -> str:
        query = Query(title=asked.title, body=asked.body)
        async with self._as_it_is_now() as workspace:
            findings = await workspace.investigate(query, top=asked.top)
        return wrap_untrusted("findings", redact(findings.model_dump_json()))

    @asynccontextmanager
    async def _as_it_is_now(self) -> AsyncIterator[Workspace]:
        """While the policy is invalid nothing is read, since what it hides is not known."""
        policy = await load_policy(folder_reader(self.root))
        async with self.workspaces.local(self.root, hidden=policy.hidden_paths) as workspace:
            yield workspace

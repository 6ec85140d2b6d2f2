"""The tools for a coding agent: an issue's plan, and the planner's own read-only code tools."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import Field, ValidationError

from app.cli.checkout import read_local_policy
from app.cli.local_query import local_query
from app.cli.stored_plan import load_plan
from app.codesearch.workspace import Workspace, Workspaces
from app.domain.github import Repository
from app.errors import Failure
from app.investigation.issue_access import GuardedIssues
from app.investigation.tools.tool import Arguments, Tool, ToolContext
from app.investigation.tools.toolbox import get_tools
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact
from app.reports.exports.export import as_json, export_plan
from app.reports.exports.formats import Format
from app.reports.exports.provenance import Provenance

CODE_TOOLS = ("list_folder", "read_file", "search_code", "find_symbol", "file_history")
_NO_REPOSITORY = Repository(id=0, full_name="", private=False, default_branch="", url="")
_INVESTIGATE = (
    "Rank the files of this checkout that a task is likely to change, with the lines to read, the"
    " reasons, and the related tests, docs and conventions. Give the issue or the task in full."
)


ArgumentsT = TypeVar("ArgumentsT", bound=Arguments)


@dataclass(frozen=True)
class McpTool(Generic[ArgumentsT]):
    name: str
    description: str
    arguments: type[ArgumentsT]
    run: Callable[[ArgumentsT], Awaitable[str]]
    reaches_network: bool = False

    async def call(self, arguments: Mapping[str, Any]) -> str:
        try:
            parsed = self.arguments.model_validate(arguments)
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise Failure("bad-arguments", f"Bad arguments: {'; '.join(problems)}") from None
        return await self.run(parsed)


class GetPlanStatus(Arguments):
    issue: str = Field(description="owner/repo#12, or the issue's URL.")


class GetPlan(GetPlanStatus):
    format: Format = Field(Format.PROMPT, description="`prompt` is a brief to work from.")
    draft: bool = Field(False, description="Allow a plan that nobody has approved.")
    revision: int | None = Field(None, description="An earlier revision. Needs `draft`.")


class PlanStatus(Provenance):
    readiness: str


async def _get_plan(parsed: GetPlan) -> str:
    report = await load_plan(parsed.issue, parsed.revision)
    return export_plan(report, parsed.format, draft=parsed.draft, draft_option="`draft: true`")


async def _get_plan_status(parsed: GetPlanStatus) -> str:
    report = await load_plan(parsed.issue, None)
    return as_json(PlanStatus.of(report, readiness=report.readiness))


GET_PLAN = McpTool(
    "get_plan",
    "Get the approved plan for a GitHub issue: its steps, files, design and acceptance criteria,"
    " with its revision, commit, approval and staleness.",
    GetPlan,
    _get_plan,
    reaches_network=True,
)
GET_PLAN_STATUS = McpTool(
    "get_plan_status",
    "Learn whether an issue's plan is approved, what it waits for, and which of its files have"
    " changed on the default branch since it was made. The answer is JSON.",
    GetPlanStatus,
    _get_plan_status,
    reaches_network=True,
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
    def tools(self) -> list[McpTool[Any]]:
        code_tools = [
            McpTool(tool.name, tool.description, tool.arguments, partial(self._run, tool))
            for tool in get_tools(CODE_TOOLS)
        ]
        return [McpTool("investigate", _INVESTIGATE, Investigate, self._investigate), *code_tools]

    async def _run(self, tool: Tool[ArgumentsT], parsed: ArgumentsT) -> str:
        async with self._open_workspace() as workspace:
            context = ToolContext(workspace, GuardedIssues(None, _NO_REPOSITORY))
            return (await tool.run(context, parsed)).text

    async def _investigate(self, parsed: Investigate) -> str:
        async with self._open_workspace() as workspace:
            query = await local_query(parsed.title, parsed.body, self.root, workspace)
            ranking = await workspace.investigate(query, top=parsed.top)
        return wrap_untrusted("findings", redact(ranking.model_dump_json()))

    @asynccontextmanager
    async def _open_workspace(self) -> AsyncIterator[Workspace]:
        """Open the checkout as it is now.

        An invalid policy is an error, because the paths that it hides would be unknown.
        """
        folder, policy = await read_local_policy(self.root)
        folder = replace(folder, paths_from_root=False)  # The agent works in this folder.
        async with self.workspaces.local(folder, hidden=policy.hidden_paths) as workspace:
            yield workspace

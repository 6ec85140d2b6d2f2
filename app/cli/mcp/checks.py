"""The tools with which a coding agent checks its own plan and its own work."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import Field

from app.cli.check.run import check_checkout
from app.cli.mcp.tools import GetPlanStatus, McpTool
from app.cli.plan.plan_file import MAX_PLAN_BYTES
from app.cli.verify.plan_input import parse_plan
from app.cli.verify.run import verify
from app.codesearch.workspace import Workspaces
from app.decoding import unix_line_ends
from app.investigation.tools.tool import Arguments
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact

_VERIFY_PLAN = (
    "Check a plan against this checkout: every path, line range, identifier, option and command"
    " that it names, and its claims about callers. Write names in backticks, and say that a name is"
    ' new, as in "create `x`". The answer is JSON. Correct each of its `faults`, which gives the'
    " line and the nearest real names. `omissions` are files that may also need to change."
)
_CHECK_CHANGES = (
    "Compare this branch and its uncommitted changes with an issue's approved plan: steps touched"
    " and untouched, changes outside the plan, planned tests, and new names that did not appear."
    " The answer is JSON. It compares files and names, and does not show that a step is done."
)


class VerifyPlan(Arguments):
    plan: str = Field(
        max_length=MAX_PLAN_BYTES, description="The plan's whole text, in Markdown. Not a path."
    )


class CheckChanges(GetPlanStatus):
    base: str | None = Field(
        None, description="The branch or commit that the work left. Default: the default branch."
    )
    draft: bool = Field(False, description="Allow a plan that nobody has approved.")


@dataclass(frozen=True)
class CheckTools:
    workspaces: Workspaces
    root: Path

    @property
    def tools(self) -> list[McpTool[Any]]:
        return [
            McpTool("verify_plan", _VERIFY_PLAN, VerifyPlan, self._verify_plan),
            McpTool("check_changes", _CHECK_CHANGES, CheckChanges, self._check_changes, True),
        ]

    async def _verify_plan(self, parsed: VerifyPlan) -> str:
        plan = parse_plan(unix_line_ends(parsed.plan), "The plan")
        report = await verify(plan, self.root, self.workspaces)
        return wrap_untrusted("findings", redact(report.model_dump_json()))

    async def _check_changes(self, parsed: CheckChanges) -> str:
        result = await check_checkout(
            parsed.issue,
            self.root,
            base=parsed.base,
            draft=parsed.draft,
            draft_option="`draft: true`",
        )
        return wrap_untrusted("findings", redact(json.dumps(result.as_json())))

"""Compares a checkout with an issue's plan, for `groundplan check` and for `check_changes`."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.cli.check.base import find_base
from app.cli.checkout import Checkout, find_checkout, read_local_policy
from app.cli.stored_plan import load_plan
from app.codesearch.hidden import HiddenPaths
from app.domain.github import ChangedFile
from app.domain.pr_check import WorkTreeCheck
from app.errors import Failure
from app.investigation.discussion import visible_files
from app.markdown import blocks, count_of
from app.pr_check.compare import compare
from app.pr_check.local_changes import read_changes
from app.pr_check.render import render_work_tree_check
from app.reports.exports.export import require_approval
from app.reports.exports.provenance import Provenance
from app.reports.plan import PlanReport
from app.reports.staleness import StalenessStatus, staleness_text


@dataclass(frozen=True)
class CheckedCheckout:
    plan: PlanReport
    check: WorkTreeCheck

    def as_markdown(self) -> str:
        staleness = self.plan.staleness
        is_in_doubt = staleness and staleness.status is not StalenessStatus.UP_TO_DATE
        return blocks(
            render_work_tree_check(self.check),
            staleness_text(staleness) if staleness and is_in_doubt else "",
        )

    def as_json(self) -> dict[str, Any]:
        check = self.check
        return {
            **Provenance.of(self.plan).model_dump(mode="json"),
            "matches": check.matches,
            **check.model_dump(mode="json", exclude={"steps", "is_complete"}),
            "steps": [
                step.model_dump(mode="json", exclude={"opinion"}) | {"status": step.status}
                for step in check.steps
            ],
            "untouched": [file.path for file in check.untouched],
            "missing_tests": [file.path for file in check.missing_tests],
            "missing_names": [each.name for each in check.missing_names],
        }


async def check_checkout(
    issue: str, folder: Path, *, base: str | None, draft: bool, draft_option: str = "--draft"
) -> CheckedCheckout:
    checkout = await asyncio.to_thread(find_checkout, folder)
    if checkout is None:
        raise Failure("no-checkout", f"{Path.cwd() / folder} is not in a git checkout.")
    _, policy = await read_local_policy(checkout.root)
    plan = await load_plan(issue, None)
    require_approval(plan, draft, draft_option, "compare with it")
    check = await asyncio.to_thread(_compare, plan, checkout, base, policy.hidden_paths)
    return CheckedCheckout(plan, check)


def _compare(
    plan: PlanReport, checkout: Checkout, named_base: str | None, hidden: Sequence[str]
) -> WorkTreeCheck:
    base = find_base(checkout, plan.content, named_base)
    changed = read_changes(checkout.root, base)
    compared = compare(
        plan.content, changed, visible_files(changed, HiddenPaths(hidden).__contains__)
    )
    about = {"base": base, "notes": tuple(_notes(plan, changed))}
    return WorkTreeCheck.model_validate(dict(compared) | about)


def _notes(plan: PlanReport, changed: Sequence[ChangedFile]) -> Iterator[str]:
    if plan.approval is None:
        yield "This revision is not approved."
    if not changed:
        yield "Nothing has changed. If the work is on the default branch, name an earlier base."
    if unread := sum(file.is_patch_cut for file in changed):
        yield f"The diff is too long, so {count_of(unread, 'file')} had only the name compared."

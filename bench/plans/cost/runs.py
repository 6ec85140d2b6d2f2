"""Runs each version's `groundplan plan` in a subprocess, against the scripted model."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from app.errors import Failure
from bench.plans.cost.answers import Lines
from bench.plans.cost.evidence import evidence_characters, shown_by_all, shown_by_none
from bench.plans.cost.figures import Cost
from bench.plans.cost.scenarios import CLEAN, RENAME, RENAME_FEEDBACK, renaming, scenarios
from tests.support.command_line import forked_groundplan
from tests.support.messages_server import MessagesServer


@dataclass(frozen=True)
class Runner:
    name: str
    source: Path
    """Holds the version's `app`."""
    checkout: Path
    issue_file: Path
    home: Path
    revise: tuple[str | Path, ...] = ()
    """The arguments that make each run a revision."""

    async def first_request(self) -> Any:
        """The model has no reply, so the run ends there."""
        requests, result = await self._plan([])
        if not requests:
            raise Failure("bad-run", f"{self.name} asked the model nothing:\n{result.err}")
        return requests[0]

    async def cost(self, scenario: str, replies: Sequence[object]) -> Cost:
        """A run that strays from its script has no figures, as they would compare nothing."""
        requests, result = await self._plan(replies)
        faults = [request.rejected for request in requests if request.rejected]
        if len(requests) != len(replies):
            faults.append(f"{len(requests)} calls for {len(replies)} replies")
        if result.code:
            faults.append(result.err)
        else:
            checks = json.loads(result.out)["checks"]
            faults += [problem["message"] for check in checks for problem in check["problems"]]
        if faults:
            raise Failure("bad-run", "\n".join([f"{self.name}, {scenario}, went wrong:", *faults]))
        self._saved(scenario).write_text(result.out, encoding="utf-8")
        return Cost.of([each.usage for each in requests], evidence_characters(requests[0].text))

    async def cost_of_renaming(self, shown: Sequence[Lines]) -> Cost:
        """Revises the plan of the clean run, which must have been made."""
        reviser = replace(self, revise=("--revise", self._saved(CLEAN), RENAME_FEEDBACK))
        cost = await reviser.cost(RENAME, renaming((await reviser.first_request()).schema, shown))
        changes = json.loads(self._saved(RENAME).read_bytes())["diff"]["changes"]
        if (changed := [change["key"] for change in changes]) != ["S1"]:
            raise Failure("bad-run", f"{self.name}, {RENAME}, changed {changed}, and not just S1.")
        return cost

    def _saved(self, scenario: str) -> Path:
        return self.home / f"{scenario}.json"

    async def _plan(self, replies: Sequence[object]) -> tuple[list[Any], Any]:
        # Each run has its own server, and so starts with an empty prompt cache.
        async with MessagesServer(*replies, grammar_limit=None) as model:
            result = await forked_groundplan(
                *("plan", "--json", "--path", self.checkout, "--issue-file", self.issue_file),
                *self.revise,
                folder=self.home,
                environment=model.environment() | {"PYTHONPATH": str(self.source)},
            )
        return model.requests, result


async def measure(
    sources: Mapping[str, Path], checkout: Path, issue: str, scratch: Path
) -> dict[str, dict[str, Cost]]:
    """By version, and then by scenario. All versions get the same plan and design."""
    issue_file = scratch / "issue.md"
    issue_file.write_text(issue, encoding="utf-8")
    runners = []
    for number, (name, source) in enumerate(sources.items()):
        (home := scratch / f"home-{number}").mkdir()
        runners.append(Runner(name, source, checkout, issue_file, home))
    firsts = [await runner.first_request() for runner in runners]
    prompts = [request.text for request in firsts]
    shown = shown_by_all(prompts)
    lacking = shown_by_none(prompts, checkout, beside=shown[0].path)
    costs = {}
    for runner, first in zip(runners, firsts, strict=True):
        scripts = scenarios(first.schema, shown, lacking)
        costs[runner.name] = {name: await runner.cost(name, scripts[name]) for name in scripts}
        costs[runner.name][RENAME] = await runner.cost_of_renaming(shown)
    return costs

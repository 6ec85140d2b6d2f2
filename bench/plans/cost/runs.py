"""Runs each version's `groundplan plan` in a subprocess, against the scripted model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from app.errors import Failure
from app.llm.model import BYTES_PER_TOKEN
from bench.plans.cost.answers import Lines
from bench.plans.cost.evidence import evidence_characters, shown_by_all, shown_by_none
from bench.plans.cost.figures import Cost
from bench.plans.cost.scenarios import CLEAN, RENAME, RENAME_FEEDBACK, renaming, scenarios
from tests.support.command_line import forked_groundplan
from tests.support.messages_server import MessagesServer

SETTINGS_TRIED = 5
EVIDENCE_TOLERANCE = 0.01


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
    context_tokens: int | None = None
    """None leaves the version's default."""

    async def evidence_size(self) -> int:
        return evidence_characters((await self.first_request()).text)

    async def showing(self, characters: int) -> Self:
        """With the setting, of those tried, whose evidence is nearest to that size."""
        tokens, gaps = round(characters / BYTES_PER_TOKEN), dict[int, int]()
        while tokens not in gaps and len(gaps) < SETTINGS_TRIED:
            gaps[tokens] = characters - await replace(self, context_tokens=tokens).evidence_size()
            tokens += round(gaps[tokens] / BYTES_PER_TOKEN)
        best = min(gaps, key=lambda each: abs(gaps[each]))
        if abs(gaps[best]) > characters * EVIDENCE_TOLERANCE:
            raise Failure(
                "bad-case",
                f"No setting gives about {characters:,} characters of evidence. The nearest "
                f"gives {characters - gaps[best]:,}.",
            )
        return replace(self, context_tokens=best)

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
        self.home.mkdir(exist_ok=True)
        settings = {"PYTHONPATH": str(self.source)}
        if self.context_tokens:
            settings["GROUNDPLAN_CONTEXT_TOKENS"] = str(self.context_tokens)
        # Each run has its own server, and so starts with an empty prompt cache.
        async with MessagesServer(*replies, grammar_limit=None) as model:
            result = await forked_groundplan(
                *("plan", "--json", "--path", self.checkout, "--issue-file", self.issue_file),
                *self.revise,
                folder=self.home,
                environment=model.environment() | settings,
            )
        return model.requests, result


async def measure(runners: Sequence[Runner]) -> dict[str, dict[str, Cost]]:
    """By runner, and then by scenario. All get the same plan and design."""
    firsts = [await runner.first_request() for runner in runners]
    prompts = [request.text for request in firsts]
    shown = shown_by_all(prompts)
    lacking = shown_by_none(prompts, runners[0].checkout, beside=shown[0].path)
    costs = {}
    for runner, first in zip(runners, firsts, strict=True):
        scripts = scenarios(first.schema, shown, lacking)
        costs[runner.name] = {name: await runner.cost(name, scripts[name]) for name in scripts}
        costs[runner.name][RENAME] = await runner.cost_of_renaming(shown)
    return costs

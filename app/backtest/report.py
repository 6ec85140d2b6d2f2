"""What a backtest has found so far. It is filled in as the run goes, so Ctrl-C loses nothing."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from app.backtest.plan_scores import PlanSummary, summarize_plans
from app.backtest.replay import CaseResult
from app.backtest.scores import DEPTHS, Summary, summarize


@dataclass
class Report:
    repository: str = ""
    issues_from: Literal["github", "commit-messages"] = "github"
    results: list[CaseResult] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    model: str | None = None
    likely_dollars: float | None = None
    interrupted: bool = False

    @property
    def summary(self) -> Summary:
        return summarize([result.score for result in self.results])

    @property
    def plan_summary(self) -> PlanSummary | None:
        plans = [result.plan for result in self.results if result.plan]
        return summarize_plans(plans) if plans else None

    def to_json(self) -> dict[str, Any]:
        plans = self.plan_summary
        return {
            "repository": self.repository,
            "issues_from": self.issues_from,
            "interrupted": self.interrupted,
            "notes": self.notes,
            "passed_over": dict(self.passed_over),
            "summary": self.summary.model_dump(mode="json"),
            "model": self.model,
            "likely_dollars": self.likely_dollars,
            "plans": plans.model_dump(mode="json") if plans else None,
            "cases": [_case_json(result) for result in self.results],
        }


def _case_json(result: CaseResult) -> dict[str, Any]:
    case, score = result.case, result.score
    return {
        "issue": case.issue.number or None,
        "title": case.issue.title,
        "pull_request": case.cutoff.pull_request if case.cutoff else None,
        "fix": case.fix,
        "commit": case.commit,
        "edited_after_fix": case.edited_after_fix,
        "found": {str(depth): score.is_found(depth) for depth in DEPTHS},
        "hunks": score.hunks,
        "hunks_shown": score.hunks_shown,
        "named": score.is_named,
        "request_bytes": score.request_bytes,
        "files": [file.model_dump() | {"lines": case.gold[file.path]} for file in score.files],
        "failure": result.failure,
        "notes": result.notes,
        "plan": result.plan.model_dump(mode="json") if result.plan else None,
    }

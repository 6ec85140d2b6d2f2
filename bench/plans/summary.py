"""The figures over a set of trials. A run that failed counts, with no file found."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median

from app.backtest.plan_scores import overlap
from app.values import Value
from bench.plans.trial import Trial


class Summary(Value):
    model: str
    cases: int
    outcomes: dict[str, int]
    precision: float | None
    """Of the planned files that could be gold. None where there is nothing to divide by."""
    precision_of_all_files: float | None
    recall: float | None
    citations: int
    citations_verified: float | None
    needed_tools: float
    median_seconds: float
    mean_calls: float
    mean_dollars: float

    def table(self) -> str:
        rows = {
            "Model": self.model,
            "Cases": self.cases,
            "Outcomes": ", ".join(f"{count} {name}" for name, count in self.outcomes.items()),
            "Precision, existing source files": _percent(self.precision),
            "Precision, all files": _percent(self.precision_of_all_files),
            "Recall": _percent(self.recall),
            "Citations verified": f"{_percent(self.citations_verified)} of {self.citations}",
            "Runs that needed tools": _percent(self.needed_tools),
            "Seconds a run, median": f"{self.median_seconds:.2f}",
            "Model calls a run, mean": f"{self.mean_calls:.1f}",
            "Dollars a run, mean": f"{self.mean_dollars:.4f}",
        }
        return "\n".join(f"{name:<46}{value}" for name, value in rows.items())


def summarize(model: str, trials: Sequence[Trial]) -> Summary:
    citations = sum(trial.citations for trial in trials)
    return Summary(
        model=model,
        cases=len(trials),
        outcomes=dict(Counter(trial.outcome for trial in trials).most_common()),
        precision=overlap((trial.comparable, trial.gold) for trial in trials),
        precision_of_all_files=overlap((trial.planned, trial.gold) for trial in trials),
        recall=overlap((trial.gold, trial.planned) for trial in trials),
        citations=citations,
        citations_verified=_share(sum(trial.citations_verified for trial in trials), citations),
        needed_tools=mean(float(trial.used_tools) for trial in trials),
        median_seconds=median(trial.seconds for trial in trials),
        mean_calls=mean(trial.calls for trial in trials),
        mean_dollars=mean(trial.dollars for trial in trials),
    )


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"

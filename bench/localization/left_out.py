"""Acc@k of the shipped weights, of plain BM25, and of weights fitted without each package."""

from collections.abc import Iterator, Sequence

from app.backtest.scores import DEPTHS, ranked_score, summarize
from bench.localization.cases import Case
from bench.localization.fitting import fit
from bench.localization.trials import Trial

Outcome = tuple[Case, list[str]]


def report(trials: Sequence[Trial], weights: dict[str, float]) -> None:
    shipped = [(trial.case, trial.ranking(weights)) for trial in trials]
    left_out = list(_left_out(trials))
    baseline = [(trial.case, trial.plain_bm25()) for trial in trials]
    print("| Ranker | Cases | " + " | ".join(f"Acc@{depth}" for depth in DEPTHS) + " |")
    print("|---" * (2 + len(DEPTHS)) + "|")
    for name, outcomes in {
        "Plain BM25": baseline,
        "Shipped": shipped,
        "Left out": left_out,
    }.items():
        _row(name, outcomes)
        for language in sorted({case.language for case, _ in outcomes}):
            _row(f"{name}, {language}", [each for each in outcomes if each[0].language == language])
    for package in sorted({case.package for case, _ in left_out}, key=str.lower):
        _row(f"Left out, {package}", [each for each in left_out if each[0].package == package])


def accuracy(outcomes: Sequence[Outcome]) -> list[float]:
    scores = [ranked_score(case.gold_files, ranking) for case, ranking in outcomes]
    return [percent or 0.0 for percent in summarize(scores).accuracy.values()]


def _left_out(trials: Sequence[Trial]) -> Iterator[Outcome]:
    for package in {trial.case.package for trial in trials}:
        if others := [trial for trial in trials if trial.case.package != package]:
            weights = fit(others)
            yield from ((t.case, t.ranking(weights)) for t in trials if t.case.package == package)


def _row(name: str, outcomes: Sequence[Outcome]) -> None:
    if outcomes:
        scores = " | ".join(f"{score:.1f}" for score in accuracy(outcomes))
        print(f"| {name} | {len(outcomes)} | {scores} |", flush=True)

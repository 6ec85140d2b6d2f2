"""Fits the weights: a softmax over each case's files, and a logistic regression over passages.

Cases of releases fit the weights for a snapshot without history. Cases with history fit the rest.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from app.codesearch.ranking.signals import HISTORY_SIGNALS
from app.codesearch.ranking.weights import WEIGHTS, FittedWeights
from bench.localization.cases import HistoryCase
from bench.localization.trials import LabelledPassages, Trial

Array = NDArray[np.float64]
Derivatives = Callable[[Array], tuple[Array, Array]]
"""A loss's gradient and curvature at the given weights."""

PENALTY = 1.0
PRIOR_PENALTY = 8.0
# With history, the other signals are held near their weights without it, scaled down to make room.
# There are too few cases to fit them afresh.
SHARED_SCALE = 0.6
# An example or a vendored file seldom competes in these cases, so they say little about its weight.
PRIOR = {"other_kind": -3.0}
NEWTON_STEPS = 12
LONGEST_STEP = 3.0


def fit(trials: Sequence[Trial]) -> FittedWeights:
    """The shipped weights, with those that these trials can fit replaced."""
    with_history = [trial for trial in trials if isinstance(trial.case, HistoryCase)]
    without = [trial for trial in trials if not isinstance(trial.case, HistoryCase)]
    names = [name for name in trials[0].signals.scores if name not in HISTORY_SIGNALS]
    files = _fit_files(without, names, PRIOR) if without else WEIGHTS.files
    if not with_history:
        return WEIGHTS.model_copy(update={"files": files})
    prior = {name: SHARED_SCALE * files.get(name, 0.0) for name in names}
    return FittedWeights(
        files=files,
        files_with_history=_fit_files(with_history, [*names, *HISTORY_SIGNALS], prior),
        passages=_fit_passages([file for trial in with_history for file in trial.changed_files]),
    )


def _fit_files(
    trials: Sequence[Trial], names: Sequence[str], prior: Mapping[str, float]
) -> dict[str, float]:
    solvable = [t for t in trials if set(t.case.gold_files) & set(t.signals.candidates)]
    examples = [(_scores(trial, names), _targets(trial)) for trial in solvable]
    shares = _shares(solvable)

    def derivatives(weights: Array) -> tuple[Array, Array]:
        gradient, curvature = np.zeros(len(names)), np.zeros((len(names), len(names)))
        for (scores, targets), share in zip(examples, shares, strict=True):
            probabilities = np.exp(scores @ weights)
            probabilities /= probabilities.sum()
            centred = scores - probabilities @ scores
            gradient += share * (probabilities - targets) @ scores
            curvature += share * (centred.T * probabilities) @ centred
        return gradient, curvature

    return _minimize(derivatives, names, prior)


def _fit_passages(files: Sequence[LabelledPassages]) -> dict[str, float]:
    """A file with many changed passages counts for less than their number."""
    counted = [(file, count) for file in files if (count := sum(label for _, label in file))]
    scores = np.array([list(signals.values()) for file, _ in counted for signals, _ in file])
    targets = np.array([label for file, _ in counted for _, label in file])
    shares = np.array([count**-0.5 for file, count in counted for _ in file])

    def derivatives(weights: Array) -> tuple[Array, Array]:
        chances = 1 / (1 + np.exp(-scores @ weights))
        spread = shares * chances * (1 - chances)
        return (shares * (chances - targets)) @ scores, (scores.T * spread) @ scores

    return _minimize(derivatives, list(files[0][0][0]), {})


def _minimize(
    derivatives: Derivatives, names: Sequence[str], prior: Mapping[str, float]
) -> dict[str, float]:
    """Newton's method, with a penalty on each weight's distance from its prior, or from zero."""
    centre = np.array([prior.get(name, 0.0) for name in names])
    penalties = np.array([PRIOR_PENALTY if name in prior else PENALTY for name in names])
    weights = centre
    for _ in range(NEWTON_STEPS):
        gradient, curvature = derivatives(weights)
        step = np.linalg.solve(
            curvature + np.diag(penalties), gradient + penalties * (weights - centre)
        )
        weights = weights - step / max(1.0, float(np.linalg.norm(step)) / LONGEST_STEP)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _scores(trial: Trial, names: Sequence[str]) -> Array:
    signals = [trial.signals.scores[name] for name in names]
    return np.array(
        [[signal.get(path, 0.0) for signal in signals] for path in trial.signals.candidates]
    )


def _targets(trial: Trial) -> Array:
    is_gold = [path in trial.case.gold_files for path in trial.signals.candidates]
    return np.array(is_gold, dtype=np.float64) / sum(is_gold)


def _shares(trials: Sequence[Trial]) -> list[float]:
    """Weigh each project by the square root of its number of cases, so that none dominates."""
    sizes = Counter(trial.case.project for trial in trials)
    shares = [sizes[trial.case.project] ** -0.5 for trial in trials]
    return [share * len(shares) / sum(shares) for share in shares]

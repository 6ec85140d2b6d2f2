"""Fits the signals' weights: a softmax over each case's candidates, with a penalty on size."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bench.localization.trials import Trial

Array = NDArray[np.float64]
PENALTY = 1.0
NEWTON_STEPS = 10
LONGEST_STEP = 3.0


def fit(trials: Sequence[Trial]) -> dict[str, float]:
    names = list(trials[0].signals.scores)
    solvable = [t for t in trials if set(t.case.gold_files) & set(t.signals.candidates)]
    examples = [(_scores(trial), _targets(trial)) for trial in solvable]
    shares, weights = _shares(solvable), np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        gradient, curvature = PENALTY * weights, PENALTY * np.eye(len(names))
        for (scores, targets), share in zip(examples, shares, strict=True):
            probabilities = np.exp(scores @ weights)
            probabilities /= probabilities.sum()
            centred = scores - probabilities @ scores
            gradient = gradient + share * (probabilities - targets) @ scores
            curvature = curvature + share * (centred.T * probabilities) @ centred
        step = np.linalg.solve(curvature, gradient)
        weights = weights - step / max(1.0, float(np.linalg.norm(step)) / LONGEST_STEP)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _scores(trial: Trial) -> Array:
    signals = trial.signals.scores.values()
    return np.array(
        [[signal.get(path, 0.0) for signal in signals] for path in trial.signals.candidates]
    )


def _targets(trial: Trial) -> Array:
    is_gold = [path in trial.case.gold_files for path in trial.signals.candidates]
    return np.array(is_gold, dtype=np.float64) / sum(is_gold)


def _shares(trials: Sequence[Trial]) -> list[float]:
    """Weigh each package by the square root of its number of cases, so that none dominates."""
    sizes = Counter(trial.case.package for trial in trials)
    shares = [sizes[trial.case.package] ** -0.5 for trial in trials]
    return [share * len(shares) / sum(shares) for share in shares]

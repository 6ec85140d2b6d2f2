"""The fitted weights of the rankings. `python -m bench.localization --refit` writes them."""

from collections.abc import Mapping
from pathlib import Path

from app.values import Value

Weights = Mapping[str, float]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class FittedWeights(Value):
    files: dict[str, float]
    """For a snapshot without history."""
    files_with_history: dict[str, float]
    passages: dict[str, float]


WEIGHTS = FittedWeights.model_validate_json(WEIGHTS_FILE.read_bytes())

"""Computes every signal for an issue, and ranks source files by the signals' weighted sum."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path

from app.codesearch.index.reader import Index
from app.codesearch.ranking import build_outputs, mention_signals, structure_signals, text_signals
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.text_signals import Scores

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # Fitted by bench.localization.
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_text())
CANDIDATES_PER_SIGNAL = 50
LEADING_SIGNALS = ("content", "passages", "path_title", "defines", "mentioned", "traced")
LONG_FILE_LINES = 3000


@dataclass(frozen=True)
class Signals:
    candidates: list[str]
    scores: dict[str, Scores]

    def contributions(self, path: str, weights: Mapping[str, float] = WEIGHTS) -> dict[str, float]:
        return {name: weights[name] * signal.get(path, 0.0) for name, signal in self.scores.items()}

    def ranking(self, weights: Mapping[str, float] = WEIGHTS) -> list[str]:
        return sorted(self.candidates, key=lambda p: -sum(self.contributions(p, weights).values()))


def compute_signals(index: Index, clues: Clues, at_least: int = 0) -> Signals:
    signals = _match_signals(index, clues)
    leading = [signals[name] for name in LEADING_SIGNALS]
    scores = {
        path: sum(signal.get(path, 0.0) for signal in leading)
        for signal in leading
        for path in signal
    }
    signals["imported"] = structure_signals.score_imports(index, scores)
    candidates = _candidates(signals, max(at_least, CANDIDATES_PER_SIGNAL))
    paths = [path for path in candidates if _may_be_edited(index, clues, path)]
    return Signals(paths, signals | _file_signals(index, clues, paths))


def _match_signals(index: Index, clues: Clues) -> dict[str, Scores]:
    """The signals that search the index, by their keys in `weights.json`."""
    passages = index.passages
    title = text_signals.boost_rare_terms(index, clues.title_terms)
    whole = text_signals.boost_rare_terms(index, clues.terms)
    return {
        "content": text_signals.score_field(index, "content", whole),
        "content_title": text_signals.score_field(index, "content", title),
        "passages": text_signals.score_passages(index, passages.any_of("content", whole)),
        "quoted": text_signals.score_phrases(index, clues.phrases),
        "quoted_prose": text_signals.score_phrases(index, clues.prose_phrases),
        "quoted_pairs": text_signals.score_phrases(index, clues.prose_pairs),
        "path": text_signals.score_field(index, "path", clues.terms),
        "path_title": text_signals.score_field(index, "path", clues.title_terms),
        "symbols": text_signals.score_field(index, "symbols", whole),
        "uses": text_signals.score_field(index, "content", mention_signals.name_terms(clues.names)),
        "defines": mention_signals.score_definitions(index, clues.names),
        "defines_title": mention_signals.score_definitions(index, clues.title_names),
        "mentioned": mention_signals.score_mentions(index, clues),
        "cited": mention_signals.score_citations(index, clues),
        "traced": mention_signals.score_stack_frames(index, clues.frames),
        "tested": structure_signals.score_tested_sources(index, whole),
    }


def _candidates(signals: Mapping[str, Scores], per_signal: int) -> list[str]:
    best = {
        path
        for scores in signals.values()
        for _, path in nsmallest(per_signal, ((-score, p) for p, score in scores.items()))
    }
    return sorted(best)


def _may_be_edited(index: Index, clues: Clues, path: str) -> bool:
    if build_outputs.is_emitted_declaration(index, path):
        return clues.is_about_types
    return not build_outputs.is_copy(index, path)


def _file_signals(index: Index, clues: Clues, paths: list[str]) -> dict[str, Scores]:
    """The signals that are computed only for the candidates."""
    return {
        "name": {path: text_signals.score_file_name(index, path, clues.terms) for path in paths},
        "size": {
            path: min(1.0, math.log(index.line_counts[path], LONG_FILE_LINES)) for path in paths
        },
        "branching": {path: structure_signals.score_branching(index, path) for path in paths},
        "peripheral": {
            path: float(structure_signals.is_peripheral(index, path, clues.is_about_types))
            for path in paths
        },
    }

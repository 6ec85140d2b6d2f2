"""Every signal for one issue, and the ranking that their weighted sum gives."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path

from app.codesearch.index.reader import Index
from app.codesearch.ranking import build_outputs, mention_signals, structure_signals, text_signals
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.text_signals import Strengths

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # Fitted by bench.localization.
WEIGHTS: dict[str, float] = json.loads(WEIGHTS_FILE.read_text())
CANDIDATES_PER_SIGNAL = 50
LEADING_SIGNALS = ("content", "passages", "path_title", "defines", "mentioned", "traced")
LONG_FILE_LINES = 3000


@dataclass(frozen=True)
class Signals:
    candidates: list[str]
    strengths: dict[str, Strengths]

    def contributions(self, path: str, weights: Mapping[str, float] = WEIGHTS) -> dict[str, float]:
        return {name: weights[name] * by.get(path, 0.0) for name, by in self.strengths.items()}

    def ranking(self, weights: Mapping[str, float] = WEIGHTS) -> list[str]:
        return sorted(self.candidates, key=lambda p: -sum(self.contributions(p, weights).values()))


def signals_for(index: Index, clues: Clues, at_least: int = 0) -> Signals:
    found = _from_the_issue(index, clues)
    leading = [found[name] for name in LEADING_SIGNALS]
    scores = {path: sum(by.get(path, 0.0) for by in leading) for by in leading for path in by}
    found["imported"] = structure_signals.imported(index, scores)
    candidates = _candidates(found, max(at_least, CANDIDATES_PER_SIGNAL))
    paths = [path for path in candidates if _is_edited(index, clues, path)]
    return Signals(paths, found | _of_the_files(index, clues, paths))


def _from_the_issue(index: Index, clues: Clues) -> dict[str, Strengths]:
    passages = index.passages
    title, whole = (
        text_signals.telling(index, clues.title_terms),
        text_signals.telling(index, clues.terms),
    )
    return {
        "content": text_signals.matching(index, "content", whole),
        "content_title": text_signals.matching(index, "content", title),
        "passages": text_signals.in_passages(index, passages.any_of("content", whole)),
        "quoted": text_signals.quoted(index, clues.phrases),
        "quoted_prose": text_signals.quoted(index, clues.prose_phrases),
        "quoted_pairs": text_signals.quoted(index, clues.prose_pairs),
        "path": text_signals.matching(index, "path", clues.terms),
        "path_title": text_signals.matching(index, "path", clues.title_terms),
        "symbols": text_signals.matching(index, "symbols", whole),
        "uses": text_signals.matching(index, "content", mention_signals.name_terms(clues.names)),
        "defines": mention_signals.defining(index, clues.names),
        "defines_title": mention_signals.defining(index, clues.title_names),
        "mentioned": mention_signals.mentioned_sources(index, clues),
        "cited": mention_signals.cited_sources(index, clues),
        "traced": mention_signals.traced(index, clues.frames),
        "tested": structure_signals.tested(index, whole),
    }


def _candidates(found: Mapping[str, Strengths], each: int) -> list[str]:
    best = {
        path
        for strengths in found.values()
        for _, path in nsmallest(each, ((-strength, p) for p, strength in strengths.items()))
    }
    return sorted(best)


def _is_edited(index: Index, clues: Clues, path: str) -> bool:
    if build_outputs.is_emitted_declaration(index, path):
        return clues.is_about_types
    return not build_outputs.is_copy(index, path)


def _of_the_files(index: Index, clues: Clues, paths: list[str]) -> dict[str, Strengths]:
    return {
        "name": {path: text_signals.name_coverage(index, path, clues.terms) for path in paths},
        "size": {
            path: min(1.0, math.log(index.line_counts[path], LONG_FILE_LINES)) for path in paths
        },
        "branching": {path: structure_signals.branching(index, path) for path in paths},
        "peripheral": {
            path: float(structure_signals.is_peripheral(index, path, clues.is_about_types))
            for path in paths
        },
    }

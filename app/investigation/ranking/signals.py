"""Every signal for one issue, and the ranking that their weighted sum gives."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path

from app.investigation.index.reader import Index
from app.investigation.ranking import copies, neighbours, pointers, wording
from app.investigation.ranking.clues import Clues
from app.investigation.ranking.wording import Strengths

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
    found["imported"] = neighbours.imported(index, scores)
    candidates = _candidates(found, max(at_least, CANDIDATES_PER_SIGNAL))
    paths = [path for path in candidates if _is_edited(index, clues, path)]
    return Signals(paths, found | _of_the_files(index, clues, paths))


def _from_the_issue(index: Index, clues: Clues) -> dict[str, Strengths]:
    passages = index.passages
    title, whole = wording.telling(index, clues.title_terms), wording.telling(index, clues.terms)
    return {
        "content": wording.matching(index, "content", whole),
        "content_title": wording.matching(index, "content", title),
        "passages": wording.in_passages(index, passages.any_of("content", whole)),
        "quoted": wording.quoted(index, clues.phrases),
        "quoted_prose": wording.quoted(index, clues.prose_phrases),
        "quoted_pairs": wording.quoted(index, clues.prose_pairs),
        "path": wording.matching(index, "path", clues.terms),
        "path_title": wording.matching(index, "path", clues.title_terms),
        "symbols": wording.matching(index, "symbols", whole),
        "uses": wording.matching(index, "content", pointers.name_terms(clues.names)),
        "defines": pointers.defining(index, clues.names),
        "defines_title": pointers.defining(index, clues.title_names),
        "mentioned": pointers.mentioned_sources(index, clues),
        "cited": pointers.cited_sources(index, clues),
        "traced": pointers.traced(index, clues.frames),
        "tested": neighbours.tested(index, whole),
    }


def _candidates(found: Mapping[str, Strengths], each: int) -> list[str]:
    best = {
        path
        for strengths in found.values()
        for _, path in nsmallest(each, ((-strength, p) for p, strength in strengths.items()))
    }
    return sorted(best)


def _is_edited(index: Index, clues: Clues, path: str) -> bool:
    if copies.is_emitted_declaration(index, path):
        return clues.is_about_types
    return not copies.is_copy(index, path)


def _of_the_files(index: Index, clues: Clues, paths: list[str]) -> dict[str, Strengths]:
    return {
        "name": {path: wording.name_coverage(index, path, clues.terms) for path in paths},
        "size": {
            path: min(1.0, math.log(index.line_counts[path], LONG_FILE_LINES)) for path in paths
        },
        "branching": {path: neighbours.branching(index, path) for path in paths},
        "peripheral": {
            path: float(neighbours.is_peripheral(index, path, clues.is_about_types))
            for path in paths
        },
    }

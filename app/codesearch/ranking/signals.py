"""Computes every signal for an issue, and ranks source files by the signals' weighted sum."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nsmallest

from app.codesearch.history.reader import History
from app.codesearch.index.reader import Index
from app.codesearch.ranking import (
    build_outputs,
    history_signals,
    mention_signals,
    neighbour_signals,
    structure_signals,
    text_signals,
)
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.text_signals import Scores
from app.codesearch.ranking.weights import Weights
from app.codesearch.results import FileKind

CANDIDATES_PER_SIGNAL = 70
LONG_FILE_LINES = 3000
HISTORY_SIGNALS = ("resembling_commits", "changed_with_tests", "changed_together")
FILE_SIGNALS = ("name", "other_kind", "size", "branching", "peripheral")
LEADING_FILES = 5
# The leading files are found without fitted weights, because the fit depends on them.
LEADING_SIGNALS = {
    "content": 2,
    "passages": 1,
    "quoted": 1,
    "quoted_pairs": 1,
    "path_title": 1,
    "symbols": 1,
    "defines": 0.5,
    "defines_title": 0.5,
    "mentioned": 1,
    "traced": 1,
    "resembling_commits": 2,
    "name": 0.5,
    "branching": 1,
    "peripheral": -1,
    "other_kind": -2,
}


@dataclass(frozen=True)
class Signals:
    candidates: list[str]
    scores: dict[str, Scores]

    def is_only_nearby(self, path: str) -> bool:
        """Whether nothing speaks for the file but the folder that it shares with a leading one."""
        others = (name for name in self.scores if name not in ("same_folder", *FILE_SIGNALS))
        return not any(path in self.scores[name] for name in others)

    def likelihoods(self, weights: Weights, limit: int | None = None) -> Scores:
        """A softmax over the best candidates' weighted sums, with the likeliest file first."""
        sums = {
            path: sum(weight * self.scores[name].get(path, 0.0) for name, weight in weights.items())
            for path in self.candidates
        }
        best = sorted(sums, key=lambda path: -sums[path])[:limit]
        total = sum(math.exp(sums[path]) for path in best)
        return {path: math.exp(sums[path]) / total for path in best}


def compute_signals(index: Index, history: History, clues: Clues, at_least: int = 0) -> Signals:
    matches = _match_signals(index, history, clues)
    leaders = _with_candidates(index, clues, matches, at_least).likelihoods(
        LEADING_SIGNALS, LEADING_FILES
    )
    neighbours = neighbour_signals.score_neighbours(index, leaders)
    neighbours["changed_together"] = history_signals.score_changed_together(index, history, leaders)
    return _with_candidates(index, clues, matches | neighbours, at_least)


def _with_candidates(
    index: Index, clues: Clues, scores: dict[str, Scores], at_least: int
) -> Signals:
    candidates = _candidates(scores, max(at_least, CANDIDATES_PER_SIGNAL))
    paths = [path for path in candidates if _may_be_edited(index, clues, path)]
    return Signals(paths, scores | _file_signals(index, clues, paths))


def _match_signals(index: Index, history: History, clues: Clues) -> dict[str, Scores]:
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
        "resembling_commits": history_signals.score_resembling_commits(index, history, clues.terms),
        "changed_with_tests": history_signals.score_changed_with_tests(index, history, whole),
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
        "other_kind": {path: float(index.kinds[path] is not FileKind.SOURCE) for path in paths},
        "size": {
            path: min(1.0, math.log(index.line_counts[path], LONG_FILE_LINES)) for path in paths
        },
        "branching": {path: structure_signals.score_branching(index, path) for path in paths},
        "peripheral": {
            path: float(structure_signals.is_peripheral(index, path, clues.is_about_types))
            for path in paths
        },
    }

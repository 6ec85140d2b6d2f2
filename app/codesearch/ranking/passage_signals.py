"""How likely a fix is to change each passage of a file, given that it changes the file."""

import math
import re
from collections.abc import Mapping, Sequence
from heapq import nlargest

from app.codesearch.index.outline import Definition
from app.codesearch.index.reader import Index
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.excerpts import score_passages, score_words
from app.codesearch.ranking.parsed_files import Span, parsed_file
from app.codesearch.ranking.weights import Weights
from app.codesearch.words import terms

# A passage's influence on its neighbours falls to about a third over this many lines.
NEARBY_LINES = 100
# The weight that a term has when it stands once in a sentence of the issue.
FULL_TERM_WEIGHT = 2.5
BEST_PASSAGES = 3
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{3,}")

PassageSignals = dict[Span, dict[str, float]]


def compute_passage_signals(index: Index, clues: Clues, path: str) -> PassageSignals:
    """Each passage's signals, by their keys in `weights.json`."""
    file = parsed_file(index, path)
    words, scores = score_words(index, path, clues.terms), score_passages(index, clues, path)
    ranks = {span: rank for rank, span in enumerate(sorted(scores, key=lambda s: -scores[s]), 1)}
    nearby = _smooth(scores)
    used = _names_used(index, path, nlargest(BEST_PASSAGES, scores, key=scores.__getitem__))
    return {
        span: {
            "constant": 1.0,
            "length": math.log(span[1] - span[0] + 1) / 4,
            "passages_in_file": math.log(len(scores)) / 5,
            "words": words[span],
            "rank": 1 / math.sqrt(ranks[span]),
            "nearby": nearby[span],
            "name": max((_score_name(index, clues, each) for each in defined), default=0.0),
            "callee": float(any(each.name in used for each in defined)),
        }
        for span, defined in file.passage_definitions.items()
    }


def likelihood(signals: Mapping[str, float], weights: Weights) -> float:
    return 1 / (1 + math.exp(-sum(weight * signals[name] for name, weight in weights.items())))


def _names_used(index: Index, path: str, spans: Sequence[Span]) -> set[str]:
    lines = index.text(path).split("\n")
    texts = (line for start, end in spans for line in lines[start - 1 : end])
    return set(_IDENTIFIER.findall("\n".join(texts)))


def _smooth(scores: Mapping[Span, float]) -> dict[Span, float]:
    """Average each score with those around it, in one pass from each end of the file."""
    spans = sorted(scores)
    down, up = _running_sums(spans, scores), _running_sums(spans[::-1], scores)
    means = {span: (down[span][0] + up[span][0]) / (down[span][1] + up[span][1]) for span in spans}
    best = max(means.values()) or 1.0
    return {span: mean / best for span, mean in means.items()}


def _running_sums(
    spans: Sequence[Span], scores: Mapping[Span, float]
) -> dict[Span, tuple[float, float]]:
    """At each span, the decayed sum of the squared scores so far, and of their weights."""
    sums, total, weight, previous = {}, 0.0, 0.0, spans[0]
    for span in spans:
        decay = math.exp(-abs(sum(span) - sum(previous)) / 2 / NEARBY_LINES)
        total, weight, previous = total * decay + scores[span] ** 2, weight * decay + 1, span
        sums[span] = total, weight
    return sums


def _score_name(index: Index, clues: Clues, definition: Definition) -> float:
    """The share of the definition's name that occurs in the issue. Rare words count for more."""
    found = terms(definition.name)
    parts = found[:-1] or found  # The last of several terms is the whole name.
    if not any(term in clues.terms for term in parts):
        return 0.0
    rarities = {term: index.files.rarity("symbols", term) for term in parts}
    matched = (r * min(1, clues.terms.get(t, 0) / FULL_TERM_WEIGHT) for t, r in rarities.items())
    return sum(matched) / sum(rarities.values())

"""Picks the lines of a file that are most worth reading, and the symbols in them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import chain, islice

from app.codesearch.index.outline import Definition
from app.codesearch.index.reader import Index
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.locator import locator_of
from app.codesearch.ranking.mention_signals import split_name
from app.codesearch.ranking.parsed_files import Span, parsed_file
from app.codesearch.ranking.stack_traces import Frame
from app.codesearch.results import LineRange, RankedFile

MAX_RANGES = 3
MAX_SYMBOLS = 8
MAIN_DEFINITIONS = 4
# These are measured against the passage that matches the issue's words best, which scores 1.
MIN_PASSAGE_SCORE = 0.5
NAMED_BONUS = 0.75
LINKED_BONUS = 3.0


def describe_file(index: Index, clues: Clues, path: str, reasons: Iterable[str]) -> RankedFile:
    definitions = parsed_file(index, path).definitions
    spans = _best_spans(score_passages(index, clues, path))
    return RankedFile(
        path=path,
        kind=index.kinds[path],
        ranges=tuple(LineRange(start=start, end=end) for start, end in spans),
        symbols=tuple(
            found.at(path) for found in _definitions_in(spans, definitions)[:MAX_SYMBOLS]
        ),
        reasons=tuple(reasons),
    )


def summarize_file(index: Index, clues: Clues, path: str) -> RankedFile:
    """The file with its main definitions: those that the issue names, and then the longest."""
    definitions = [each for each in parsed_file(index, path).definitions if each.kind != "module"]
    longest = nlargest(MAIN_DEFINITIONS, definitions, key=lambda each: each.end - each.start)
    main = {each.name: each for each in [*named_definitions(clues, definitions), *longest]}
    symbols = tuple(each.at(path) for each in islice(main.values(), MAIN_DEFINITIONS))
    return RankedFile(path=path, kind=index.kinds[path], symbols=symbols)


def score_passages(index: Index, clues: Clues, path: str) -> dict[Span, float]:
    """Score each passage by the issue's words, and more where the issue names or traces it."""
    definitions = parsed_file(index, path).definitions
    scores = score_words(index, path, clues.terms)
    frames = (frame for frame in clues.frames if path in locator_of(index).file(frame.file))
    _add_bonuses(
        scores, {each.start: NAMED_BONUS for each in named_definitions(clues, definitions)}
    )
    _add_bonuses(
        scores, {_line_of(frame, definitions): 1 + 1 / (1 + frame.depth) for frame in frames}
    )
    linked = (each.start for each in clues.linked.lines if each.path == path)
    _add_bonuses(scores, dict.fromkeys(linked, LINKED_BONUS))
    return scores


def named_definitions(clues: Clues, definitions: Iterable[Definition]) -> list[Definition]:
    names = {
        part for name, weight in clues.names.items() if weight == 1 for part in split_name(name)
    }
    return [found for found in definitions if found.name in names]


def score_words(index: Index, path: str, weights: Mapping[str, float]) -> dict[Span, float]:
    """Score each passage from 0 to 1. A term that is in many of them counts for less."""
    issue_terms, passages = set(weights), parsed_file(index, path).passage_terms
    matches = {span: issue_terms.intersection(terms) for span, terms in passages.items()}
    passage_counts = Counter(chain.from_iterable(matches.values()))
    term_scores = {
        term: weights[term]
        * index.files.rarity("content", term)
        * math.log(1 + len(matches) / count)
        for term, count in passage_counts.items()
    }
    scores = {
        span: math.fsum(map(term_scores.__getitem__, found)) for span, found in matches.items()
    }
    best = max(scores.values()) or 1.0
    return {span: score / best for span, score in scores.items()}


def _line_of(frame: Frame, definitions: Sequence[Definition]) -> int:
    """The frame's line, or its function's start if the code has moved since the report."""
    same = [found for found in definitions if found.name == frame.function]
    if not same or any(found.start <= frame.line <= found.end for found in same):
        return frame.line
    return min((found.start for found in same), key=lambda start: abs(start - frame.line))


def _add_bonuses(scores: dict[Span, float], bonuses: Mapping[int, float]) -> None:
    """Give each passage the greatest bonus among its lines."""
    for start, end in scores if bonuses else ():
        scores[start, end] += max(bonuses.get(line, 0.0) for line in range(start, end + 1))


def _best_spans(scores: Mapping[Span, float]) -> list[Span]:
    """The best passages, with adjacent ones merged."""
    first, *others = sorted(scores, key=lambda span: -scores[span])[:MAX_RANGES]
    spans = [first]
    for start, end in (span for span in others if scores[span] >= MIN_PASSAGE_SCORE):
        touching = [span for span in spans if start <= span[1] + 1 and span[0] <= end + 1]
        place = spans.index(touching[0]) if touching else len(spans)
        spans = [span for span in spans if span not in touching]
        lines = [start, end, *(line for span in touching for line in span)]
        spans.insert(place, (min(lines), max(lines)))
    return spans


def _definitions_in(spans: Iterable[Span], definitions: Sequence[Definition]) -> list[Definition]:
    """The definitions that start in each span, or else the innermost one around it."""
    found: list[Definition] = []
    for start, end in spans:
        around = [each for each in definitions if each.start < start <= each.end]
        found += [each for each in definitions if start <= each.start <= end] or around[-1:]
    return list(dict.fromkeys(found))

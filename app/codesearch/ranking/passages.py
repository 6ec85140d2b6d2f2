"""Orders the code of the ranked files by how much it is worth showing, for its length."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from app.codesearch.index.reader import Index
from app.codesearch.ranking.call_graph import around_named_definitions
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.parsed_files import Span, parsed_file
from app.codesearch.ranking.passage_signals import compute_passage_signals, likelihood
from app.codesearch.ranking.weights import Weights
from app.codesearch.results import Passage

# A passage's worth is the chance that the fix changes it, for each thousand characters.
MIN_WORTH = 0.0008
# An issue that links to a few lines has said where to look, so little other code is added.
MAX_CHARACTERS_BESIDE_LINK = 20_000
FEW_LINES = 40
# Added to the chance of a definition that the issue names, and of its callers and callees.
CALL_GRAPH_CHANCE = 0.01
# A fix that is partly shown is of little use, so the passages around the best ones count for more.
SHARPNESS = 1.3
MAX_PASSAGES = 1000
MAX_WHOLE_DEFINITION_LINES = 150
LINE_NUMBER_CHARACTERS = 5


class _Scored(NamedTuple):
    passage: Passage
    characters: int
    worth: float


def rank_passages(
    index: Index, clues: Clues, files: Mapping[str, float], weights: Weights
) -> tuple[Passage, ...]:
    """`files` gives the chance that the fix changes each file."""
    chances: dict[str, dict[Span, float]] = defaultdict(lambda: defaultdict(float))
    for path, chance in files.items():
        for span, signals in compute_passage_signals(index, clues, path).items():
            chances[path][span] = chance * likelihood(signals, weights) ** SHARPNESS
    for path, span in around_named_definitions(index, clues):
        chances[path][span] += CALL_GRAPH_CHANCE
    scored = [each for path in chances for each in _score(index, path, chances[path])]
    best = sorted(scored, key=lambda each: -each.worth)[:MAX_PASSAGES]
    if 0 < sum(each.end - each.start + 1 for each in clues.linked.lines) <= FEW_LINES:
        totals = list(accumulate(each.characters for each in best))
        best = best[: bisect_right(totals, MAX_CHARACTERS_BESIDE_LINK)]
    return tuple(each.passage for each in best if each.worth >= MIN_WORTH)


def _score(index: Index, path: str, chances: Mapping[Span, float]) -> Iterator[_Scored]:
    lines = index.text(path).split("\n")
    for spans in _by_whole_definition(index, path):
        if chance := sum(chances.get(span, 0.0) for span in spans):
            start, end = spans[0][0], spans[-1][1]
            size = sum(len(line) + LINE_NUMBER_CHARACTERS for line in lines[start - 1 : end])
            yield _Scored(Passage(path=path, start=start, end=end), size, 1000 * chance / size)


def _by_whole_definition(index: Index, path: str) -> list[list[Span]]:
    """Group the file's passages so that no function is cut, unless it is very long."""
    groups: list[list[Span]] = []
    for span, defined in parsed_file(index, path).passage_definitions.items():
        continues_function = any(
            each.kind == "function"
            and each.start < span[0]
            and each.end - each.start < MAX_WHOLE_DEFINITION_LINES
            for each in defined
        )
        if continues_function:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups

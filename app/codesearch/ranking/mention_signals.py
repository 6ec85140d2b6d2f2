"""Signals from what the issue points at: symbols, paths, modules and stack frames."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from app.codesearch.index.reader import Index
from app.codesearch.ranking.build_outputs import is_copy
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.locator import PathMatches, language_of, locator_of
from app.codesearch.ranking.stack_traces import Frame
from app.codesearch.ranking.text_signals import Scores, files_defining
from app.codesearch.words import fold_name, terms

MAX_DEFINING_FILES = 20
# A name at least this rare is taken to be a symbol, and not an English word.
UNMISTAKABLE_RARITY = 6.0
SHARING_EXPONENT = 0.7
MODULE_MENTION_WEIGHT = 0.3
_COMPOUND = re.compile(r"[a-z][A-Z_]")


def split_name(name: str) -> list[str]:
    return re.findall(r"[\w$]+", name)


def score_definitions(index: Index, names: Mapping[str, float]) -> Scores:
    """Score the files that define a name from the issue. Rare names count for more."""
    earned: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weight in names.items():
        for part, paths in defining_files(index, name):
            credit = weight * _distinctiveness(index, part) / len(paths) ** SHARING_EXPONENT
            for path in paths:
                earned[path][part] = max(earned[path].get(part, 0.0), credit)
    return {path: math.log1p(sum(parts.values())) for path, parts in earned.items()}


def name_terms(names: Mapping[str, float]) -> dict[str, float]:
    """The search term for each whole identifier, with the identifier's weight."""
    return merge_max(
        dict.fromkeys(terms(part)[-1:], weight)
        for name, weight in names.items()
        for part in split_name(name)
    )


def locate_paths(index: Index, paths: Iterable[str]) -> PathMatches:
    """The files, of any kind, that these paths may refer to."""
    return merge_max(locator_of(index).file(path) for path in paths)


def score_mentions(index: Index, clues: Clues) -> Scores:
    # Only modules that a sentence names count. The imports in a pasted example name the public
    # interface, which is seldom where the bug is.
    modules = (locator_of(index).module(name) for name, w in clues.names.items() if w == 1)
    in_modules = {
        path: MODULE_MENTION_WEIGHT * confidence for path, confidence in merge_max(modules).items()
    }
    commands = map(locator_of(index).command, clues.commands)
    named = merge_max([locate_paths(index, clues.paths), _linked(clues), in_modules, *commands])
    return _dilute(_only_ranked(index, named))


def score_citations(index: Index, clues: Clues) -> Scores:
    commands = map(locator_of(index).command, clues.commands)
    cited = merge_max([locate_paths(index, clues.cited_paths), _linked(clues), *commands])
    return _dilute(_only_ranked(index, cited))


def _linked(clues: Clues) -> PathMatches:
    return dict.fromkeys([*(each.path for each in clues.linked.lines), *clues.linked.files], 1.0)


def _dilute(matches: PathMatches) -> Scores:
    """Lower every score when the issue names many files."""
    divisor = math.sqrt(max(1.0, sum(matches.values())))
    return {path: confidence / divisor for path, confidence in matches.items()}


def score_stack_frames(index: Index, frames: Iterable[Frame]) -> Scores:
    """Score the files in a stack trace, from 1 for the innermost down towards 0.5."""
    scores: list[Scores] = []
    inner: list[PathMatches] = []
    for frame in frames:
        if frame.depth == 0:
            inner = []
        matches = _locate_frame(index, frame)
        scores.append(
            {p: confidence * (1 + 1 / (1 + len(inner))) / 2 for p, confidence in matches.items()}
        )
        if sum(matches.values()) > 0.5 and matches not in inner:
            inner.append(matches)
    return merge_max(scores)


def _locate_frame(index: Index, frame: Frame) -> PathMatches:
    """The frame's source files. A frame in a JavaScript bundle is found by its function."""
    matches = _only_ranked(index, locator_of(index).file(frame.file))
    is_bundled = language_of(frame.file) == "js" and all(is_copy(index, path) for path in matches)
    if not is_bundled or not _COMPOUND.search(frame.function):
        return matches
    paths = [path for path in files_defining(index, frame.function) if not is_copy(index, path)]
    return {path: 1 / len(paths) for path in paths}


def merge_max(mappings: Iterable[Mapping[str, float]]) -> Scores:
    """Merge the mappings, keeping the highest value for each key."""
    found: Scores = {}
    for scores in mappings:
        found |= {key: value for key, value in scores.items() if value > found.get(key, 0.0)}
    return found


def defining_files(index: Index, name: str) -> Iterator[tuple[str, list[str]]]:
    """Each part of `package.Type.method`, with the files that define it.

    Files that match the part's qualifier are preferred.
    """
    modules = locator_of(index).modules
    for qualifier, part in pairwise(["", *split_name(name)]):
        paths = files_defining(index, part)
        if qualifier and len(paths) > 1:
            in_module = [path for path in paths if fold_name(qualifier) in modules[path][-2:]]
            paths = files_defining(index, f"{qualifier}.{part}") or in_module or paths
        if 0 < len(paths) <= MAX_DEFINING_FILES:
            yield part, paths


def _distinctiveness(index: Index, name: str) -> float:
    rarities = [index.passages.rarity("content", term) for term in terms(name)]
    return min(1.0, max(rarities, default=0.0) / UNMISTAKABLE_RARITY)


def _only_ranked(index: Index, matches: PathMatches) -> PathMatches:
    return {path: confidence for path, confidence in matches.items() if index.is_ranked(path)}

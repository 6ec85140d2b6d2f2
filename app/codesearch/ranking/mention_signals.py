"""Evidence from what the issue points at: symbols, paths, modules and stack frames."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from app.codesearch.index.reader import Index
from app.codesearch.ranking.build_outputs import is_copy
from app.codesearch.ranking.clues import Clues
from app.codesearch.ranking.locator import Shares, family, locator_of
from app.codesearch.ranking.stack_traces import Frame
from app.codesearch.ranking.text_signals import Strengths, files_defining
from app.codesearch.results import FileKind
from app.codesearch.words import folded, terms

MAX_DEFINERS = 20
# A name at least this rare is surely the symbol, and not the English word.
UNMISTAKABLE_RARITY = 6.0
SHARING_EXPONENT = 0.7
MODULE_SHARE = 0.3
_COMPOUND = re.compile(r"[a-z][A-Z_]")


def parts_of(name: str) -> list[str]:
    return re.findall(r"[\w$]+", name)


def defining(index: Index, names: Mapping[str, float]) -> Strengths:
    earned: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weight in names.items():
        for part, paths in _definers(index, name):
            credit = weight * _distinctness(index, part) / len(paths) ** SHARING_EXPONENT
            for path in paths:
                earned[path][part] = max(earned[path].get(part, 0.0), credit)
    return {path: math.log1p(sum(parts.values())) for path, parts in earned.items()}


def name_terms(names: Mapping[str, float]) -> dict[str, float]:
    """Each identifier as the one term that stands for all of it."""
    return strongest(
        dict.fromkeys(terms(part)[-1:], weight)
        for name, weight in names.items()
        for part in parts_of(name)
    )


def mentioned(index: Index, paths: Iterable[str]) -> Shares:
    """Files of every kind."""
    return strongest(locator_of(index).file(path) for path in paths)


def mentioned_sources(index: Index, clues: Clues) -> Strengths:
    # Only in sentences: the imports of a reproduction name the public face, not the fault.
    modules = (locator_of(index).module(name) for name, w in clues.names.items() if w == 1)
    weakened = {path: MODULE_SHARE * share for path, share in strongest(modules).items()}
    commands = map(locator_of(index).command, clues.commands)
    named = strongest([mentioned(index, clues.paths), weakened, *commands])
    return _shared_out(_sources(index, named))


def cited_sources(index: Index, clues: Clues) -> Strengths:
    commands = map(locator_of(index).command, clues.commands)
    cited = strongest([mentioned(index, clues.cited_paths), *commands])
    return _shared_out(_sources(index, cited))


def _shared_out(shares: Shares) -> Strengths:
    """The more files an issue names, the less it means by each."""
    crowd = math.sqrt(max(1.0, sum(shares.values())))
    return {path: share / crowd for path, share in shares.items()}


def traced(index: Index, frames: Iterable[Frame]) -> Strengths:
    """Strongest for the innermost of the repository's own files, and never below half."""
    strengths: list[Strengths] = []
    inner: list[Shares] = []
    for frame in frames:
        if frame.depth == 0:
            inner = []
        shares = _origin(index, frame)
        strengths.append({p: share * (1 + 1 / (1 + len(inner))) / 2 for p, share in shares.items()})
        if sum(shares.values()) > 0.5 and shares not in inner:
            inner.append(shares)
    return strongest(strengths)


def _origin(index: Index, frame: Frame) -> Shares:
    """A bundle's name says nothing of where a function came from, but the function's own may."""
    shares = _sources(index, locator_of(index).file(frame.file))
    is_bundled = family(frame.file) == "js" and all(is_copy(index, path) for path in shares)
    if not is_bundled or not _COMPOUND.search(frame.function):
        return shares
    paths = [path for path in files_defining(index, frame.function) if not is_copy(index, path)]
    return {path: 1 / len(paths) for path in paths}


def strongest(sets: Iterable[Mapping[str, float]]) -> Strengths:
    found: Strengths = {}
    for strengths in sets:
        found |= {key: value for key, value in strengths.items() if value > found.get(key, 0.0)}
    return found


def _definers(index: Index, name: str) -> Iterator[tuple[str, list[str]]]:
    """For each part of `package.Type.method`, the files that define it there, or else anywhere."""
    modules = locator_of(index).modules
    for qualifier, part in pairwise(["", *parts_of(name)]):
        paths = files_defining(index, part)
        if qualifier and len(paths) > 1:
            in_module = [path for path in paths if folded(qualifier) in modules[path][-2:]]
            paths = files_defining(index, f"{qualifier}.{part}") or in_module or paths
        if 0 < len(paths) <= MAX_DEFINERS:
            yield part, paths


def _distinctness(index: Index, name: str) -> float:
    rarities = [index.passages.rarity("content", term) for term in terms(name)]
    return min(1.0, max(rarities, default=0.0) / UNMISTAKABLE_RARITY)


def _sources(index: Index, shares: Shares) -> Shares:
    return {path: share for path, share in shares.items() if index.kinds[path] is FileKind.SOURCE}

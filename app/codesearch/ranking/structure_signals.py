"""Signals from the code's structure: a file's tests, branches and language."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from app.codesearch.file_kinds import extension, file_name, folder_of, holds_code, is_code
from app.codesearch.index.reader import Index
from app.codesearch.ranking.build_outputs import DECLARATIONS
from app.codesearch.ranking.locator import C_FAMILY, language_of, locator_of
from app.codesearch.ranking.mention_signals import merge_max
from app.codesearch.ranking.text_signals import Scores, score_field
from app.codesearch.results import FileKind
from app.codesearch.words import fold_name, terms

LEADING_TESTS = 5
MINOR_LANGUAGE_SHARE = 0.1
MANY_BRANCHES = 400
_TEST_AFFIX = re.compile(r"^tests?|(unit)?(tests?|spec)$|(?<=\w{3})it$")
_BRANCH = re.compile(r"if(?<=[ \t]if)[ (]")  # Letters first, which the engine finds quickly.
_TOOLING = re.compile(r"(scripts?|tools?|hack|ci|dev|build|misc|release|xtask|buildSrc)/")


def score_tested_sources(index: Index, weights: Mapping[str, float]) -> Scores:
    """Score the files that the best-matching tests are named after.

    Tests tend to use the same words as an issue, even where the implementation does not.
    """
    tests = score_field(index, "content", weights, FileKind.TEST, limit=LEADING_TESTS)
    return merge_max(
        {path: 1 / math.sqrt(rank) / len(subjects) for path in subjects}
        for rank, subjects in enumerate((sources_tested_by(index, test) for test in tests), 1)
    )


def sources_tested_by(index: Index, test: str) -> list[str]:
    """The source files that a test is named after. Of several, the most similar folder wins."""
    named, stem = _sources_by_name(index), fold_name(file_name(test).split(".")[0])
    bare = _TEST_AFFIX.sub("", stem) or file_name(folder_of(test))
    folder_terms = set(terms(folder_of(test)))
    similarities = {
        path: _jaccard(folder_terms, set(terms(folder_of(path))))
        for path in named.get(stem, []) + named.get(fold_name(bare), [])
        if language_of(path) == language_of(test)
    }
    best = max(similarities.values(), default=0.0)
    is_clear = best > 0 or len(similarities) == 1
    return [path for path, overlap in similarities.items() if overlap == best and is_clear]


@lru_cache(maxsize=1)
def _sources_by_name(index: Index) -> dict[str, list[str]]:
    named = defaultdict(list)
    for path, module in locator_of(index).modules.items():
        if index.kinds[path] is FileKind.SOURCE:
            named[module[-1]].append(path)
    return named


def _jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def score_branching(index: Index, path: str) -> float:
    """Score a file by its `if` statements: bugs are rare in interfaces, tables and comments."""
    return math.log(1 + _branch_counter(index)(path), MANY_BRANCHES)


@lru_cache(maxsize=1)
def _branch_counter(index: Index) -> Callable[[str], int]:
    return cache(lambda path: len(_BRANCH.findall(index.text(path))))


def is_peripheral(index: Index, path: str, is_about_types: bool) -> bool:
    """Whether it is markup, a declaration file, tooling, or code in a minor language."""
    if path.endswith((*DECLARATIONS, ".pyi")):
        return not is_about_types
    if is_code(path):
        is_main_code = _language(path) in _main_languages(index)
    else:
        # A language that nobody lists is often the product's own.
        is_main_code = bool(extension(path)) and holds_code(path, index.text(path))
    return not is_main_code or bool(_TOOLING.match(path))


def _language(path: str) -> str:
    return "c" if language_of(path) in C_FAMILY else language_of(path)


@lru_cache(maxsize=1)
def _main_languages(index: Index) -> set[str]:
    lines: Counter[str] = Counter()
    for path, kind in index.kinds.items():
        if kind is FileKind.SOURCE and is_code(path):
            lines[_language(path)] += index.line_counts[path]
    minimum = MINOR_LANGUAGE_SHARE * max(lines.values(), default=0)
    return {language for language, count in lines.items() if count >= minimum}

"""Evidence from a file's place: what imports it, what tests it, and whether it is the product."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from app.codesearch.file_kinds import file_name, folder_of, is_code
from app.codesearch.index.reader import Index
from app.codesearch.ranking.build_outputs import DECLARATIONS
from app.codesearch.ranking.locator import family, locator_of
from app.codesearch.ranking.mention_signals import strongest
from app.codesearch.ranking.parsed_files import parsed_file
from app.codesearch.ranking.text_signals import Strengths, matching
from app.codesearch.results import FileKind
from app.codesearch.words import folded, terms

LEADING_FILES = 8
LEADING_TESTS = 5
# How much of the say goes to the very best of the leading files.
SHARPNESS = 2.0
MINOR_LANGUAGE_SHARE = 0.1
MANY_BRANCHES = 400
C_FAMILY = {"c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inl"}
_TEST_AFFIX = re.compile(r"^tests?|(unit)?(tests?|spec)$|(?<=\w{3})it$")
_BRANCH = re.compile(r"if(?<=[ \t]if)[ (]")  # Letters first, which the engine finds quickly.
_TOOLING = re.compile(r"(scripts?|tools?|hack|ci|dev|build|misc|release|xtask|buildSrc)/")


def imported(index: Index, scores: Mapping[str, float]) -> Strengths:
    """An issue names the symptom's file, and the fault is often in a helper below it."""
    leaders = sorted(scores, key=lambda path: (-scores[path], path))[:LEADING_FILES]
    says = {path: math.exp(SHARPNESS * scores[path]) for path in leaders}
    totals: Strengths = defaultdict(float)
    for leader, say in says.items():
        for path, share in parsed_file(index, leader).imports.items():
            if path != leader and index.kinds[path] is FileKind.SOURCE:
                totals[path] += share * say / sum(says.values())
    return {path: math.sqrt(total) for path, total in totals.items()}


def tested(index: Index, wanted: Mapping[str, float]) -> Strengths:
    """Tests speak the user's language, so the best ones lead to the files they are named for."""
    tests = matching(index, "content", wanted, FileKind.TEST, limit=LEADING_TESTS)
    return strongest(
        {path: 1 / math.sqrt(place) / len(subjects) for path in subjects}
        for place, subjects in enumerate((subjects_of(index, test) for test in tests), 1)
    )


def subjects_of(index: Index, test: str) -> list[str]:
    """The source files that a test is named after; of several, those in the most similar folder."""
    named, stem = _sources_by_name(index), folded(file_name(test).split(".")[0])
    bare = _TEST_AFFIX.sub("", stem) or file_name(folder_of(test))
    place = set(terms(folder_of(test)))
    alike = {
        path: _overlap(place, set(terms(folder_of(path))))
        for path in named.get(stem, []) + named.get(folded(bare), [])
        if family(path) == family(test)
    }
    best = max(alike.values(), default=0.0)
    is_telling = best > 0 or len(alike) == 1
    return [path for path, overlap in alike.items() if overlap == best and is_telling]


@lru_cache(maxsize=1)
def _sources_by_name(index: Index) -> dict[str, list[str]]:
    named = defaultdict(list)
    for path, module in locator_of(index).modules.items():
        if index.kinds[path] is FileKind.SOURCE:
            named[module[-1]].append(path)
    return named


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0


def branching(index: Index, path: str) -> float:
    """Faults live where code decides, and seldom in interfaces, tables or long comments."""
    return math.log(1 + _branch_counter(index)(path), MANY_BRANCHES)


@lru_cache(maxsize=1)
def _branch_counter(index: Index) -> Callable[[str], int]:
    return cache(lambda path: len(_BRANCH.findall(index.text(path))))


def is_peripheral(index: Index, path: str, is_about_types: bool) -> bool:
    """Markup, declarations, the project's own tooling, or a stray script in another language."""
    is_declaration = path.endswith((*DECLARATIONS, ".pyi"))
    is_main_code = is_code(path) and _language(path) in _main_languages(index)
    return not is_about_types if is_declaration else not is_main_code or bool(_TOOLING.match(path))


def _language(path: str) -> str:
    return "c" if family(path) in C_FAMILY else family(path)


@lru_cache(maxsize=1)
def _main_languages(index: Index) -> set[str]:
    lines: Counter[str] = Counter()
    for path, kind in index.kinds.items():
        if kind is FileKind.SOURCE and is_code(path):
            lines[_language(path)] += index.line_counts[path]
    least = MINOR_LANGUAGE_SHARE * max(lines.values(), default=0)
    return {language for language, count in lines.items() if count >= least}

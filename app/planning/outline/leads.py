"""Where in the code each step of an outline leads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.investigation.findings import Findings, LineRange, Query, RankedFile
from app.investigation.workspace import Workspace
from app.text.code import pieces, span_content
from app.text.defuse import code_span

_FILES_FOR_A_STEP = 2
_FILES_FOR_A_LONE_STEP = 3
_CONSIDERED = 10
_MOST_NAMES = 5
_MOST_NAMESAKES = 2
_WEIGHT_OF_THE_SECOND = 0.7
_ABOUT_DOCS = re.compile(r"(?i)\b(docs?|document(ed|ation)|readme|changelog)\b|^(also )?document\b")
_ABOUT_TESTS = re.compile(r"(?i)^(also )?((add|write) )?(an? )?(\w+ )?tests?\b")
_NAMED_AS_A_TEST = re.compile(r"(?i)(test|spec)[^/]*$")


@dataclass(frozen=True)
class Lead:
    files: tuple[RankedFile, ...]
    test: RankedFile | None = None


async def lead_for(text: str, overall: Findings, workspace: Workspace, *, is_alone: bool) -> Lead:
    """What the text names comes first. Failing that, its ranking is fused with the issue's."""
    own = overall if is_alone else await _found_for(text, workspace)
    ranked = by_path([*own.files, *own.tests, *own.docs, *own.configuration])
    named = [
        _because(ranked.get(path, RankedFile(path=path)), "a step names it")
        for path in _paths_named(text, workspace)
    ]
    named += await _definitions_named(text, workspace)
    if is_alone:
        files = list(by_path([*named, *overall.files]).values())
        return Lead(tuple(files[:_FILES_FOR_A_LONE_STEP]), _best_test(overall.tests))
    test = _best_test(_fused(overall.tests, own.tests))
    if named:
        return Lead(tuple(by_path(named).values()), test)
    if _ABOUT_DOCS.search(text) and (docs := _fused(overall.docs, own.docs)):
        return Lead((docs[0],))
    if _ABOUT_TESTS.search(text) and test:
        return Lead((test,), test)
    return Lead(tuple(_fused(own.files, overall.files)[:_FILES_FOR_A_STEP]), test)


def by_path(files: Iterable[RankedFile]) -> dict[str, RankedFile]:
    """The first of each path."""
    first: dict[str, RankedFile] = {}
    for file in files:
        first.setdefault(file.path, file)
    return first


async def _found_for(step: str, workspace: Workspace) -> Findings:
    """The search's own reasons would speak of the issue and its title."""
    found = await workspace.investigate(Query(title=step), top=_CONSIDERED)
    return found.model_copy(
        update={
            kind: tuple(_because(file, "shares words with a step") for file in getattr(found, kind))
            for kind in ("files", "tests", "docs", "configuration")
        }
    )


def _because(file: RankedFile, reason: str) -> RankedFile:
    return file.model_copy(update={"reasons": (reason,)})


def _paths_named(text: str, workspace: Workspace) -> list[str]:
    words = [word.rstrip(".").removeprefix("./") for word in re.findall(r"[\w./-]+", text)]
    words += ["README.md", "README.rst"] if "README" in words else []
    return [
        word
        for word in words
        if ("." in word or "/" in word)
        and workspace.exists(word)
        and not workspace.skip_cause(word)
    ]


async def _definitions_named(text: str, workspace: Workspace) -> list[RankedFile]:
    """A name that is defined all over, such as `run`, leads nowhere."""
    spans = [span_content(piece).removesuffix("()") for piece, is_code in pieces(text) if is_code]
    names = [span for span in spans if re.fullmatch(r"\w+(\.\w+)?", span)][:_MOST_NAMES]
    found = [await workspace.definitions(name) for name in names]
    return [
        RankedFile(
            path=symbol.path,
            ranges=(LineRange(start=symbol.start, end=symbol.end),),
            symbols=(symbol,),
            reasons=(f"defines {code_span(symbol.name)}, which a step names",),
        )
        for symbols in found
        if len(symbols) <= _MOST_NAMESAKES
        for symbol in symbols
    ]


def _best_test(tests: Sequence[RankedFile]) -> RankedFile | None:
    """A file of tests, rather than one of their helpers."""
    return min(tests, key=lambda file: not _NAMED_AS_A_TEST.search(file.path), default=None)


def _fused(first: Sequence[RankedFile], second: Sequence[RankedFile]) -> list[RankedFile]:
    scores: defaultdict[str, float] = defaultdict(float)
    for ranking, weight in ((first, 1.0), (second, _WEIGHT_OF_THE_SECOND)):
        for rank, file in enumerate(ranking[:_CONSIDERED]):
            scores[file.path] += weight / (rank + 2)
    files = by_path([*first[:_CONSIDERED], *second[:_CONSIDERED]])
    return sorted(files.values(), key=lambda file: -scores[file.path])

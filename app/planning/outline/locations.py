"""Finds the code for each step of an outline, and describes it from the index."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.codesearch.results import LineRange, Query, RankedFile, Ranking, Symbol
from app.codesearch.workspace import Workspace
from app.domain.plan import Citation, Design, DesignSection, Finding, Step
from app.investigation.shown import ShownLog, SourceFile, load_file
from app.markdown import code_span, span_content, split_code_spans

_FILES_FOR_A_STEP = 2
_FILES_FOR_A_LONE_STEP = 3
_MAX_RANKED_FILES = 10
_MAX_NAMES = 5
_MAX_DEFINITIONS = 2
_SECOND_RANKING_WEIGHT = 0.7
_ABOUT_DOCS = re.compile(r"(?i)\b(docs?|document(ed|ation)|readme|changelog)\b|^(also )?document\b")
_ABOUT_TESTS = re.compile(r"(?i)^(also )?((add|write) )?(an? )?(\w+ )?tests?\b")
_NAMED_AS_A_TEST = re.compile(r"(?i)(test|spec)[^/]*$")

_MAX_SYMBOLS = 2
_MAX_REASONS = 2
_MAX_RANGES = 2
_RELATED_FILES = 3
_INTERFACE_FILES = 5
_MAX_SIGNATURE_LENGTH = 160
_NOTHING = "The search found no definition, test or document that matches the issue."
_SUMMARY = (
    "A design takes judgement, so an outline has none. These are the facts that one would start "
    "from, as they stand in the code."
)


@dataclass(frozen=True)
class StepLocation:
    files: tuple[RankedFile, ...]
    test: RankedFile | None = None


async def locate_step(
    text: str, overall: Ranking, workspace: Workspace, *, is_alone: bool
) -> StepLocation:
    """Use the files that the step names, or else fuse its ranking with the issue's."""
    own = overall if is_alone else await _rank_for_step(text, workspace)
    ranked = by_path([*own.files, *own.tests, *own.docs, *own.configuration])
    named = [
        _with_reason(ranked.get(path, RankedFile(path=path)), "a step names it")
        for path in _paths_named(text, workspace)
    ]
    named += await _definitions_named(text, workspace)
    if is_alone:
        files = list(by_path([*named, *overall.files]).values())
        return StepLocation(tuple(files[:_FILES_FOR_A_LONE_STEP]), _best_test(overall.tests))
    test = _best_test(_fuse_rankings(overall.tests, own.tests))
    if named:
        return StepLocation(tuple(by_path(named).values()), test)
    if _ABOUT_DOCS.search(text) and (docs := _fuse_rankings(overall.docs, own.docs)):
        return StepLocation((docs[0],))
    if _ABOUT_TESTS.search(text) and test:
        return StepLocation((test,), test)
    return StepLocation(tuple(_fuse_rankings(own.files, overall.files)[:_FILES_FOR_A_STEP]), test)


def by_path(files: Iterable[RankedFile]) -> dict[str, RankedFile]:
    """The files by path, keeping the first of any duplicates."""
    first: dict[str, RankedFile] = {}
    for file in files:
        first.setdefault(file.path, file)
    return first


async def _rank_for_step(step: str, workspace: Workspace) -> Ranking:
    """Rank files for one step. The usual reasons are replaced, as they speak of the issue."""
    found = await workspace.investigate(Query(title=step), top=_MAX_RANKED_FILES)
    return found.model_copy(
        update={
            kind: tuple(
                _with_reason(file, "shares words with a step") for file in getattr(found, kind)
            )
            for kind in ("files", "tests", "docs", "configuration")
        }
    )


def _with_reason(file: RankedFile, reason: str) -> RankedFile:
    return file.model_copy(update={"reasons": (reason,)})


def _paths_named(text: str, workspace: Workspace) -> list[str]:
    words = [word.rstrip(".").removeprefix("./") for word in re.findall(r"[\w./-]+", text)]
    words += ["README.md", "README.rst"] if "README" in words else []
    return [
        word
        for word in words
        if ("." in word or "/" in word)
        and workspace.exists(word)
        and not workspace.skip_reason(word)
    ]


async def _definitions_named(text: str, workspace: Workspace) -> list[RankedFile]:
    """The definitions of names in backticks, except common ones such as `run`."""
    spans = [
        span_content(piece).removesuffix("()")
        for piece, is_code in split_code_spans(text)
        if is_code
    ]
    names = [span for span in spans if re.fullmatch(r"\w+(\.\w+)?", span)][:_MAX_NAMES]
    found = [await workspace.definitions(name) for name in names]
    return [
        RankedFile(
            path=symbol.path,
            ranges=(LineRange(start=symbol.start, end=symbol.end),),
            symbols=(symbol,),
            reasons=(f"defines {code_span(symbol.name)}, which a step names",),
        )
        for symbols in found
        if len(symbols) <= _MAX_DEFINITIONS
        for symbol in symbols
    ]


def _best_test(tests: Sequence[RankedFile]) -> RankedFile | None:
    """A file of tests, rather than one of their helpers."""
    return min(tests, key=lambda file: not _NAMED_AS_A_TEST.search(file.path), default=None)


def _fuse_rankings(first: Sequence[RankedFile], second: Sequence[RankedFile]) -> list[RankedFile]:
    scores: defaultdict[str, float] = defaultdict(float)
    for ranking, weight in ((first, 1.0), (second, _SECOND_RANKING_WEIGHT)):
        for rank, file in enumerate(ranking[:_MAX_RANKED_FILES]):
            scores[file.path] += weight / (rank + 2)
    files = by_path([*first[:_MAX_RANKED_FILES], *second[:_MAX_RANKED_FILES]])
    return sorted(files.values(), key=lambda file: -scores[file.path])


class FactFinder:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.shown_log = ShownLog()

    async def finding(self, file: RankedFile) -> Finding:
        citations = await self._cite(file)
        reasons = "; ".join(file.reasons[:_MAX_REASONS]) or "ranked by the search"
        statement = f"{_describe(file)}: {reasons}."
        basis = "evidence" if citations else "inference"
        return Finding(statement=statement, basis=basis, citations=citations)

    async def design(
        self, steps: Sequence[Step], files: Sequence[RankedFile], overall: Ranking
    ) -> Design:
        touched = {path for step in steps for path in step.files}
        related = {
            "tests": ("These tests are nearest to the code.", overall.tests),
            "documentation": ("These documents are nearest to the subject.", overall.docs),
            "conventions": ("These hold the project's own rules.", overall.conventions),
        }
        sections = [await self._interfaces([f for f in files if f.path in touched], steps)]
        sections += [await self._listing(name, *found, steps) for name, found in related.items()]
        nothing = DesignSection(name="interfaces", steps=_steps_served((), steps), body=_NOTHING)
        return Design(summary=_SUMMARY, sections=tuple(filter(None, sections)) or (nothing,))

    async def _interfaces(
        self, files: Sequence[RankedFile], steps: Sequence[Step]
    ) -> DesignSection | None:
        lines, citations = [], []
        files = [file for file in files if file.symbols][:_INTERFACE_FILES]
        for file in files:
            lines.append(f"- {code_span(file.path)}")
            source = await load_file(self._workspace, file.path)
            for symbol in sorted(_main_symbols(file.symbols), key=lambda symbol: symbol.start):
                lines.append(f"  - {code_span(_signature(symbol, source))}")
                citations.append(self._citation(file.path, symbol.start, symbol.end, symbol.name))
        if not lines:
            return None
        body = "\n".join(
            ["The definitions that best match the issue, as they are today:\n", *lines]
        )
        return DesignSection(
            name="interfaces",
            steps=_steps_served(files, steps),
            body=body,
            citations=tuple(citations),
        )

    async def _listing(
        self, name: str, body: str, files: Sequence[RankedFile], steps: Sequence[Step]
    ) -> DesignSection | None:
        files = files[:_RELATED_FILES]
        citations = [citation for file in files for citation in (await self._cite(file))[:1]]
        if not citations:
            return None
        return DesignSection(
            name=name, steps=_steps_served(files, steps), body=body, citations=tuple(citations)
        )

    async def _cite(self, file: RankedFile) -> tuple[Citation, ...]:
        length = (await load_file(self._workspace, file.path)).length
        ranges = [(lines.start, min(lines.end, length)) for lines in file.ranges] or [(1, length)]
        return tuple(
            self._citation(file.path, start, end)
            for start, end in ranges[:_MAX_RANGES]
            if start <= end
        )

    def _citation(self, path: str, start: int, end: int, symbol: str = "") -> Citation:
        self.shown_log.add_lines(path, start, end)
        return Citation(path=path, start_line=start, end_line=end, symbol=symbol)


def symbol_names(symbols: Iterable[Symbol]) -> str:
    return ", ".join(
        dict.fromkeys(code_span(each.qualified_name) for each in _main_symbols(symbols))
    )


def _main_symbols(symbols: Iterable[Symbol]) -> list[Symbol]:
    """The first few symbols. A variable is used only if there is nothing else."""
    found = list(symbols)
    return ([each for each in found if each.kind != "variable"] or found[:1])[:_MAX_SYMBOLS]


def _steps_served(files: Sequence[RankedFile], steps: Sequence[Step]) -> tuple[str, ...]:
    """The steps that touch these files, or all steps if none does."""
    paths = {file.path for file in files}
    touching = [step for step in steps if paths.intersection(step.files)]
    return tuple(step.id for step in touching or steps)


def _describe(file: RankedFile) -> str:
    names = symbol_names(file.symbols)
    return f"{code_span(file.path)} ({names})" if names else code_span(file.path)


def _signature(symbol: Symbol, source: SourceFile) -> str:
    """From the line that names it to the one where its brackets close."""
    body = [line.strip() for line in source.lines(symbol.start, symbol.end)]
    start = next((position for position, line in enumerate(body) if symbol.name in line), 0)
    text = ""
    for line in body[start:]:
        text += line if text.endswith("(") or line.startswith(")") else f" {line}"
        if text.count("(") <= text.count(")") or len(text) > _MAX_SIGNATURE_LENGTH:
            break
    text = text.replace(",)", ")").strip(" :{=") or symbol.qualified_name
    return text if len(text) <= _MAX_SIGNATURE_LENGTH else f"{text[:_MAX_SIGNATURE_LENGTH]}…"

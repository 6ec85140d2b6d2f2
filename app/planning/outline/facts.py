"""What an outline says of the code: only what the index holds, each with its lines."""

from collections.abc import Iterable, Sequence

from app.investigation.excerpts import SourceFile, load
from app.investigation.findings import Findings, RankedFile, Symbol
from app.investigation.reading import Reading
from app.investigation.workspace import Workspace
from app.planning.plan import Citation, Design, DesignSection, Finding, Step
from app.text.defuse import code_span

_SYMBOLS = 2
_REASONS = 2
_RANGES = 2
_RELATED_FILES = 3
_INTERFACE_FILES = 5
_LONGEST_SIGNATURE = 160
_NOTHING = "The search found no definition, test or document that matches the issue."
_SUMMARY = (
    "A design takes judgement, so an outline has none. These are the facts that one would start "
    "from, as they stand in the code."
)


class Facts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.reading = Reading()

    async def finding(self, file: RankedFile) -> Finding:
        citations = await self._cite(file)
        reasons = "; ".join(file.reasons[:_REASONS]) or "ranked by the search"
        statement = f"{_described(file)}: {reasons}."
        basis = "evidence" if citations else "inference"
        return Finding(statement=statement, basis=basis, citations=citations)

    async def design(
        self, steps: Sequence[Step], files: Sequence[RankedFile], overall: Findings
    ) -> Design:
        touched = {path for step in steps for path in step.files}
        related = {
            "tests": ("These tests are nearest to the code.", overall.tests),
            "documentation": ("These documents are nearest to the subject.", overall.docs),
            "conventions": ("These hold the project's own rules.", overall.conventions),
        }
        sections = [await self._interfaces([f for f in files if f.path in touched], steps)]
        sections += [await self._listing(name, *found, steps) for name, found in related.items()]
        nothing = DesignSection(name="interfaces", steps=_served((), steps), body=_NOTHING)
        return Design(summary=_SUMMARY, sections=tuple(filter(None, sections)) or (nothing,))

    async def _interfaces(
        self, files: Sequence[RankedFile], steps: Sequence[Step]
    ) -> DesignSection | None:
        lines, citations = [], []
        files = [file for file in files if file.symbols][:_INTERFACE_FILES]
        for file in files:
            lines.append(f"- {code_span(file.path)}")
            source = await load(self._workspace, file.path)
            for symbol in sorted(_telling(file.symbols), key=lambda symbol: symbol.start):
                lines.append(f"  - {code_span(_signature(symbol, source))}")
                citations.append(self._citation(file.path, symbol.start, symbol.end, symbol.name))
        if not lines:
            return None
        body = "\n".join(
            ["The definitions that best match the issue, as they are today:\n", *lines]
        )
        return DesignSection(
            name="interfaces", steps=_served(files, steps), body=body, citations=tuple(citations)
        )

    async def _listing(
        self, name: str, body: str, files: Sequence[RankedFile], steps: Sequence[Step]
    ) -> DesignSection | None:
        files = files[:_RELATED_FILES]
        citations = [citation for file in files for citation in (await self._cite(file))[:1]]
        if not citations:
            return None
        return DesignSection(
            name=name, steps=_served(files, steps), body=body, citations=tuple(citations)
        )

    async def _cite(self, file: RankedFile) -> tuple[Citation, ...]:
        length = (await load(self._workspace, file.path)).length
        ranges = [(lines.start, min(lines.end, length)) for lines in file.ranges] or [(1, length)]
        return tuple(
            self._citation(file.path, start, end) for start, end in ranges[:_RANGES] if start <= end
        )

    def _citation(self, path: str, start: int, end: int, symbol: str = "") -> Citation:
        self.reading.add_lines(path, start, end)
        return Citation(path=path, start_line=start, end_line=end, symbol=symbol)


def symbol_names(symbols: Iterable[Symbol]) -> str:
    return ", ".join(dict.fromkeys(code_span(each.qualified_name) for each in _telling(symbols)))


def _telling(symbols: Iterable[Symbol]) -> list[Symbol]:
    """A variable, such as a logger, only where there is nothing else."""
    found = list(symbols)
    return ([each for each in found if each.kind != "variable"] or found[:1])[:_SYMBOLS]


def _served(files: Sequence[RankedFile], steps: Sequence[Step]) -> tuple[str, ...]:
    """The steps that touch these files. Where none does, the files bear on them all."""
    paths = {file.path for file in files}
    touching = [step for step in steps if paths.intersection(step.files)]
    return tuple(step.id for step in touching or steps)


def _described(file: RankedFile) -> str:
    names = symbol_names(file.symbols)
    return f"{code_span(file.path)} ({names})" if names else code_span(file.path)


def _signature(symbol: Symbol, source: SourceFile) -> str:
    """From the line that names it to the one where its brackets close."""
    body = [line.strip() for line in source.lines(symbol.start, symbol.end)]
    start = next((place for place, line in enumerate(body) if symbol.name in line), 0)
    text = ""
    for line in body[start:]:
        text += line if text.endswith("(") or line.startswith(")") else f" {line}"
        if text.count("(") <= text.count(")") or len(text) > _LONGEST_SIGNATURE:
            break
    text = text.replace(",)", ")").strip(" :{=") or symbol.qualified_name
    return text if len(text) <= _LONGEST_SIGNATURE else f"{text[:_LONGEST_SIGNATURE]}…"

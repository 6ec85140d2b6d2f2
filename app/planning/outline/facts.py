"""What an outline says of the code: only what the index holds, each with its lines."""

from collections.abc import Iterable, Sequence

from app.investigation.excerpts import load
from app.investigation.findings import Findings, RankedFile, Symbol
from app.investigation.reading import Reading
from app.investigation.workspace import Workspace
from app.planning.plan import Citation, Design, DesignSection, Finding, Step
from app.text.defuse import code_span

_SYMBOLS = 3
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
        statement = f"{_described(file)}: {'; '.join(file.reasons) or 'ranked by the search'}."
        basis = "evidence" if citations else "inference"
        return Finding(statement=statement, basis=basis, citations=citations)

    async def design(
        self, steps: Sequence[Step], files: Sequence[RankedFile], overall: Findings
    ) -> Design:
        related = {
            "tests": ("The tests nearest to this code", overall.tests),
            "configuration": ("Configuration that shares its words", overall.configuration),
            "documentation": ("Documents that cover this subject", overall.docs),
            "conventions": ("The project's own rules and build files", overall.conventions),
        }
        sections = [await self._interfaces(files, steps)]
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
                lines.append(f"  - {code_span(_signature(symbol, source.lines))}")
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
        self, name: str, lead: str, files: Sequence[RankedFile], steps: Sequence[Step]
    ) -> DesignSection | None:
        if not (files := files[:_RELATED_FILES]):
            return None
        body = "\n".join([f"{lead}:\n", *(f"- {_described(file)}" for file in files)])
        citations = [citation for file in files for citation in (await self._cite(file))[:1]]
        return DesignSection(
            name=name, steps=_served(files, steps), body=body, citations=tuple(citations)
        )

    async def _cite(self, file: RankedFile) -> tuple[Citation, ...]:
        length = len((await load(self._workspace, file.path)).lines)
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
    return sorted(symbols, key=lambda symbol: symbol.kind == "variable")[:_SYMBOLS]


def _served(files: Sequence[RankedFile], steps: Sequence[Step]) -> tuple[str, ...]:
    """The steps that touch these files. Where none does, the files bear on them all."""
    paths = {file.path for file in files}
    touching = [step for step in steps if paths.intersection(step.files)]
    return tuple(step.id for step in touching or steps)


def _described(file: RankedFile) -> str:
    names = symbol_names(file.symbols)
    return f"{code_span(file.path)} ({names})" if names else code_span(file.path)


def _signature(symbol: Symbol, lines: Sequence[str]) -> str:
    """From the line that names it to the one where its brackets close."""
    body = [line.strip() for line in lines[symbol.start - 1 : symbol.end]]
    start = next((place for place, line in enumerate(body) if symbol.name in line), 0)
    text = ""
    for line in body[start:]:
        text += line if text.endswith("(") or line.startswith(")") else f" {line}"
        if text.count("(") <= text.count(")") or len(text) > _LONGEST_SIGNATURE:
            break
    text = text.replace(",)", ")").strip(" :{=") or symbol.qualified_name
    return text if len(text) <= _LONGEST_SIGNATURE else f"{text[:_LONGEST_SIGNATURE]}…"

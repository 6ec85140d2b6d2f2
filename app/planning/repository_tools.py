"""Reads the repository for the model: its tool calls, and what its answers say they need."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from app.codesearch.workspace import Workspace
from app.domain.model_calls import Block, ToolCall
from app.investigation.tools.files import MAX_LINES
from app.investigation.tools.toolbox import Toolbox, ToolResult
from app.llm.answers import FileRange, Needs
from app.llm.model import ToolSpec

MAX_CALLS_IN_A_TURN = 12
MAX_LOOKUPS_FETCHED = 24
"""For the `needs` of one answer."""
_READS_OF_ONE_RANGE = 3
_DEFINITIONS_OF_ONE_SYMBOL = 2

_TOO_MANY = ToolResult(f"Not run: a turn takes {MAX_CALLS_IN_A_TURN} calls.", is_error=True)

Lookup = tuple[str, dict[str, Any]]
"""A tool's name and its arguments."""


class RepositoryTools:
    """The `Tools` of the model loop."""

    def __init__(self, toolbox: Toolbox, workspace: Workspace, *, turns: int, room: int) -> None:
        """`room` is the number of characters that all results together may take."""
        self._toolbox = toolbox
        self._workspace = workspace
        self._room = room
        self.turns = turns
        self.used_tools = False
        self.specs = [
            ToolSpec(name=tool.name, description=tool.description, input_schema=tool.input_schema)
            for tool in toolbox.tools
        ]

    @property
    def has_room(self) -> bool:
        return self._room > 0

    async def run(self, calls: Sequence[ToolCall]) -> list[Block]:
        self.used_tools = True
        taken = calls[:MAX_CALLS_IN_A_TURN]
        results = await asyncio.gather(*(self._look_up(c.name, c.arguments) for c in taken))
        results += [_TOO_MANY] * (len(calls) - len(taken))
        return [
            {"type": "tool_result", "tool_use_id": call.id, "content": result.text}
            | ({"is_error": True} if result.is_error else {})
            for call, result in zip(calls, results, strict=True)
        ]

    async def fetch(self, needs: Needs) -> str:
        self.used_tools = True
        lookups = [lookup for file in needs.files for lookup in _read_lookups(file)]
        for name in needs.symbols[:MAX_LOOKUPS_FETCHED]:
            lookups.append(("find_symbol", {"name": name}))
            for found in (await self._workspace.definitions(name))[:_DEFINITIONS_OF_ONE_SYMBOL]:
                lines = {"path": found.path, "start": found.start, "end": found.end}
                lookups.append(("read_file", lines))
        lookups += [("search_code", {"pattern": pattern}) for pattern in needs.searches]
        return await self._results_of(lookups)

    async def read_files(self, paths: Iterable[str]) -> str:
        """The start of each file, which the model did not ask for."""
        return await self._results_of([("read_file", {"path": path}) for path in paths])

    async def _results_of(self, lookups: Sequence[Lookup]) -> str:
        texts = []
        for done, (tool, arguments) in enumerate(lookups):
            if done == MAX_LOOKUPS_FETCHED or not self.has_room:
                texts.append(f"Not fetched, for lack of room: {len(lookups) - done} more.")
                break
            texts.append(f"Fetched with {tool}:\n{(await self._look_up(tool, arguments)).text}")
        return "\n\n".join(texts)

    async def _look_up(self, tool: str, arguments: dict[str, Any]) -> ToolResult:
        result = await self._toolbox.run(tool, arguments)
        self._room -= len(result.text)
        return result


def _read_lookups(file: FileRange) -> Iterator[Lookup]:
    """Split a range into several reads, as `read_file` limits the lines of each."""
    first = max(file.start_line, 1)
    last = file.end_line if file.end_line and file.end_line >= first else first + MAX_LINES - 1
    for start in islice(range(first, last + 1, MAX_LINES), _READS_OF_ONE_RANGE):
        yield "read_file", {"path": file.path, "start": start, "end": last}

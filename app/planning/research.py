"""Runs the model's tool calls, and keeps what they showed for every later conversation."""

import asyncio
from collections.abc import Iterable, Sequence

from app.investigation.tools.toolbox import Toolbox, ToolResult
from app.llm.model import Block, ToolCall, ToolSpec

MOST_CALLS_IN_A_TURN = 12

_TOO_MANY = ToolResult(f"Not run: a turn takes {MOST_CALLS_IN_A_TURN} calls.", is_error=True)
_CLOSED = ToolResult("Not run: no more tools can be used.", is_error=True)


class Research:
    def __init__(self, toolbox: Toolbox, room: int) -> None:
        """`room` is how many characters of results end the reading."""
        self._toolbox = toolbox
        self._room = room
        self._kept: dict[str, None] = {}
        self.used_tools = False
        self.tools = [
            ToolSpec(name=tool.name, description=tool.description, input_schema=tool.input_schema)
            for tool in toolbox.tools
        ]

    @property
    def results(self) -> list[str]:
        return list(self._kept)

    @property
    def has_room(self) -> bool:
        return sum(map(len, self._kept)) < self._room

    async def run(self, calls: Sequence[ToolCall]) -> list[Block]:
        self.used_tools = True
        taken = calls[:MOST_CALLS_IN_A_TURN]
        results = await asyncio.gather(*(self._toolbox.run(c.name, c.arguments) for c in taken))
        for call, result in zip(taken, results, strict=True):
            self._keep(call.name, result)
        return _blocks(calls, [*results, *[_TOO_MANY] * (len(calls) - len(taken))])

    async def read(self, paths: Iterable[str]) -> None:
        """The start of each file, which no model asked for."""
        for path in paths:
            if self.has_room:
                self._keep("read_file", await self._toolbox.run("read_file", {"path": path}))

    def _keep(self, tool: str, result: ToolResult) -> None:
        if not result.is_error:
            self._kept[f"Read earlier in this run, with {tool}:\n{result.text}"] = None


def refusals(calls: Sequence[ToolCall]) -> list[Block]:
    return _blocks(calls, [_CLOSED] * len(calls))


def _blocks(calls: Sequence[ToolCall], results: Sequence[ToolResult]) -> list[Block]:
    return [
        {"type": "tool_result", "tool_use_id": call.id, "content": result.text}
        | ({"is_error": True} if result.is_error else {})
        for call, result in zip(calls, results, strict=True)
    ]

"""What GitHub answered a run, so that the run can be told the same if it has to begin again."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from app.github.facts import NotFound


class ReadLog:
    def __init__(self, earlier: Mapping[str, Any]) -> None:
        self._earlier = earlier
        self.answers = dict(earlier)
        """By what was asked. None stands for something that was not found."""

    async def read(self, what: str, fetch: Callable[[], Awaitable[Any]]) -> Any:
        if what in self._earlier:
            if self._earlier[what] is None:
                raise NotFound(what)
            return self._earlier[what]
        try:
            answer = await fetch()
        except NotFound:
            self.answers.setdefault(what, None)
            raise
        self.answers.setdefault(what, answer)
        return answer

"""A tool as it is offered to an agent."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from app.errors import Failure
from app.investigation.tools.tool import Arguments

Asked = TypeVar("Asked", bound=Arguments)


@dataclass(frozen=True)
class Offer(Generic[Asked]):
    name: str
    description: str
    arguments: type[Asked]
    answer: Callable[[Asked], Awaitable[str]]
    reaches_network: bool = False

    async def call(self, arguments: Mapping[str, Any]) -> str:
        try:
            asked = self.arguments.model_validate(arguments)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
            raise Failure("bad-arguments", f"Bad arguments: {'; '.join(faults)}") from None
        return await self.answer(asked)

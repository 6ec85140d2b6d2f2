"""Records what was derived from a history, so that a resumed run builds the same prompts.

A history can be there in one run and missing in the next. A prompt that differed for that reason
would be paid for again.
"""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

from pydantic_core import to_json, to_jsonable_python

from app.values import Value

Answer = TypeVar("Answer", bound=Value)


class Recorder(Protocol):
    async def read(self, what: str, fetch: Callable[[], Awaitable[Any]]) -> Any:
        """The JSON that was recorded under `what`, or else that of `fetch`."""


async def recorded(
    recorder: Recorder | None,
    kind: type[Answer],
    question: object,
    compute: Callable[[], Awaitable[Answer]],
) -> Answer:
    if recorder is None:
        return await compute()

    async def as_json() -> Any:
        return to_jsonable_python(dict(await compute()))  # With the fields that a dump excludes.

    digest = hashlib.sha256(to_json(question)).hexdigest()
    return kind.model_validate(await recorder.read(f"{kind.__name__} {digest}", as_json))

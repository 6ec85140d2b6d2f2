"""An answer of GitHub's as a value."""

from typing import TypeVar

from pydantic import ValidationError

from app.errors import Failure
from app.values import Value

V = TypeVar("V", bound=Value)


def read_as(kind: type[V], answer: object) -> V:
    try:
        return kind.model_validate(answer)
    except ValidationError as invalid:
        # pydantic's own message would quote the answer, which may hold a key.
        field = ".".join(map(str, invalid.errors()[0]["loc"])) or "body"
        cause = f"GitHub's answer has no valid `{field}`. Check GITHUB_API_URL."
        raise Failure("github-bad-answer", cause) from None

"""Checks the paths, identifiers, options, settings and commands that a plan's prose names."""

from collections.abc import Collection, Sequence
from pathlib import Path

from app.codesearch.workspace import Workspace
from app.domain.names import CheckedName
from app.errors import Failure

MAX_CHARACTERS = 500_000
"""Of all the texts together."""


async def check_names(
    texts: Sequence[str], workspace: Workspace, *, new: Collection[str] = (), issue: str = ""
) -> list[tuple[CheckedName, ...]]:
    """The names in each Markdown text, in order, once for each line that has them.

    The texts are one plan, so a name that one of them introduces is new in all. So are the names
    and paths in `new`, and those that `issue` has, unless they exist.
    """
    if sum(map(len, texts)) > MAX_CHARACTERS:
        message = f"The plan has over {MAX_CHARACTERS:,} characters, the most that is checked."
        raise Failure("plan-too-large", message)
    return await workspace.with_index(_check, tuple(texts), tuple(new), issue[:MAX_CHARACTERS])


def _check(
    index: Path, hidden: tuple[str, ...], texts: Sequence[str], new: Sequence[str], issue: str
) -> list[tuple[CheckedName, ...]]:
    # Imported in the worker, so that the main process never loads the search engine.
    from app.names.checker import check_texts
    from app.names.repository import Repository

    return check_texts(texts, Repository(index, hidden, texts), new, issue)

"""Who owns the files that an issue concerns, and which one of them could be assigned."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from app.investigation.workspace import Workspace
from app.triage.codeowners import LOCATIONS, CodeOwners, login_of, parse
from app.triage.result import Owner

_MOST_LINES_NAMED = 10


@dataclass(frozen=True)
class Ownership:
    file: str | None = None
    owners: tuple[Owner, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def assignee(self) -> str | None:
        return next(filter(None, (login_of(owner.name) for owner in self.owners)), None)


async def ownership_of(files: Sequence[str], workspace: Workspace) -> Ownership:
    """`files` come best first, and so do their owners."""
    path = next(filter(workspace.exists, LOCATIONS), None)
    if path is None:
        return Ownership(notes=("The repository has no CODEOWNERS file, so no owner is named.",))
    if cause := workspace.skip_cause(path):
        # GitHub uses the first file alone, so a later one would name the wrong people.
        note = f"No owner is named: `{path}` is among the files that are not read ({cause})."
        return Ownership(path, notes=(note,))
    rules = await asyncio.to_thread(parse, await workspace.read(path))
    owners = await asyncio.to_thread(_owners, files, rules)
    return Ownership(path, owners, _skipped(path, rules.invalid_lines))


def _owners(files: Sequence[str], rules: CodeOwners) -> tuple[Owner, ...]:
    """By each one's best file, so that a catch-all rule does not outvote the specialist."""
    spellings: dict[str, str] = {}
    owned: dict[str, dict[str, None]] = {}
    for path in files:
        for name in rules.of(path):
            owned.setdefault(spellings.setdefault(name.lower(), name), {})[path] = None
    owners = [Owner(name=name, files=tuple(paths)) for name, paths in owned.items()]
    return tuple(sorted(owners, key=lambda each: (files.index(each.files[0]), -len(each.files))))


def _skipped(path: str, lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    named = ", ".join(map(str, lines[:_MOST_LINES_NAMED]))
    more = f" and {len(lines) - _MOST_LINES_NAMED:,} more" if lines[_MOST_LINES_NAMED:] else ""
    return (
        f"Skipped in `{path}`, as not a pattern followed by valid owners: "
        f"line{'s' if lines[1:] else ''} {named}{more}.",
    )

"""A file to change or delete exists at the commit, and a file to create does not."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from app.investigation.workspace import Workspace
from app.planning.plan import FileChange
from app.planning.revision import Problem
from app.text.defuse import code_span

_PLACEHOLDER = re.compile(
    r"[<>*?…]|(^|/)(\.\.\.|path/to/|your[_-])|(?<!\{)\{[\w,]*\}(?!\})|\.\w+ (\(|or )"
    r"|(?<![A-Za-z])(TBD|XX+|xxx+|NNN+|YYYY[MDHS]*)(?![A-Za-z])"
)
_SUGGESTIONS = 3


def file_problems(changes: Sequence[FileChange], workspace: Workspace) -> Iterator[Problem]:
    listed = Counter(change.path for change in changes)
    for change in {change.path: change for change in changes}.values():
        fault = "is listed more than once" if listed[change.path] > 1 else _fault(change, workspace)
        if fault:
            yield Problem(subject=change.path, message=f"{code_span(change.path)} {fault}.")


def is_folder(path: str, workspace: Workspace) -> bool:
    position = bisect_left(workspace.paths, f"{path}/")
    return any(found.startswith(f"{path}/") for found in workspace.paths[position : position + 1])


def _fault(change: FileChange, workspace: Workspace) -> str | None:
    path = change.path
    if workspace.exists(path):
        return "is to be created, but exists already" if change.action == "create" else None
    if path.endswith("/") or is_folder(path, workspace):
        return "is a folder, not a file"
    if {"", ".", "..", ".git"} & set(path.split("/")) or re.search(r"[\\\0-\x1f]|^~|^\w:", path):
        return "is not a path from the repository's root"
    if _PLACEHOLDER.search(path):
        return "is a placeholder, not a real path"
    if change.action != "create":
        return f"does not exist at this commit{_namesakes(path, workspace)}"
    if any(workspace.exists(str(parent)) for parent in PurePosixPath(path).parents):
        return "cannot be created, because one of its folders is a file"
    return None


def _namesakes(path: str, workspace: Workspace) -> str:
    name = "/" + path.rpartition("/")[2].casefold()
    found = [other for other in workspace.paths if f"/{other}".casefold().endswith(name)]
    if not 0 < len(found) <= _SUGGESTIONS:
        return ""
    return f" (the name is found at {', '.join(map(code_span, found))})"

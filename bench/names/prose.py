"""The names in prose that a repository's own people wrote, which is taken to be true."""

import re
from collections.abc import Sequence
from pathlib import Path

from app.codesearch.snapshots.git import Git
from app.codesearch.workspace import Workspace, Workspaces
from app.domain.names import CheckedName, NameStatus
from app.markdown import read_leaves
from app.names import check_names
from app.names.reading import mentions_in

COMMITS_SEARCHED = 400
MAX_DOCUMENTS = 8
_DOCUMENT = re.compile(
    r"(?i)(^|/)(contribut|develop|hacking|architecture|agents\.|claude\.|testing\.|releasing"
    r"|copilot-instructions|project-layout)[^/]*(/[^/]*)?(?<=\.md)$"
)
_BEST_FIRST = [NameStatus.FOUND, NameStatus.NEW, NameStatus.UNCHECKED, NameStatus.MISSING]


async def contributor_docs(workspace: Workspace) -> dict[str, str]:
    paths = sorted(filter(_DOCUMENT.search, workspace.paths), key=lambda path: path.count("/"))
    return {path: await workspace.read(path) for path in paths[:MAX_DOCUMENTS]}


def commit_messages(clone: Path, head: str, count: int) -> dict[str, str]:
    """The latest that have two names or more. A bot's quote other projects' release notes."""
    log = ("log", "-z", "--no-merges", f"-{COMMITS_SEARCHED}", "--format=%H%n%an%n%B", head)
    messages = {}
    for record in Git(clone, as_user=True).run(*log).decode(errors="replace").split("\0")[:-1]:
        commit, author, message = record.split("\n", 2)
        names = {each.name for block in read_leaves(message) for each in mentions_in(block)}
        if len(names) > 1 and "[bot]" not in author:
            messages[commit] = message
    return dict(list(messages.items())[:count])


async def check_message(
    workspaces: Workspaces, clone: Path, commit: str, message: str
) -> Sequence[CheckedName]:
    """A message speaks of the code both before and after, so each name gets its better status."""
    async with workspaces.local_commit(clone, commit) as workspace:
        [after] = await check_names([message], workspace)
    parent = Git(clone, as_user=True).commit_id(f"{commit}^")
    if not parent or all(name.status is NameStatus.FOUND for name in after):
        return after
    async with workspaces.local_commit(clone, parent) as workspace:
        [before] = await check_names([message], workspace)
    best: dict[tuple[str, int], CheckedName] = {}
    for name in sorted([*after, *before], key=lambda name: _BEST_FIRST.index(name.status)):
        best.setdefault((name.name, name.line), name)
    return list(best.values())

"""Follows a discussion's links to the lines where the code stands in the workspace."""

import asyncio
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from app.codesearch.results import LinkedCode, Passage, SkipReason
from app.codesearch.snapshots.snapshot import file_text
from app.codesearch.versions import Versions, is_same_file, split_lines
from app.codesearch.workspace import Workspace
from app.decoding import decode
from app.investigation.issue_access import GuardedIssues
from app.investigation.linked_code.linked_files import LinkedFile, LinkedFiles
from app.investigation.linked_code.notes import MAX_LINKED_LINES, MAX_LINKS, LinkNotes
from app.investigation.linked_code.parsing import (
    FileLink,
    LineMention,
    Lines,
    find_pointers,
)
from app.investigation.sanitizer import map_in_thread
from app.notebooks import is_notebook, lines_in_cells
from app.redaction import redact

# Issue templates link to these, whatever the issue is about.
_COMMUNITY_FILE = re.compile(
    r"(readme|contributing|code.of.conduct|security|support|changelog|faq|license)"
    r"(\.(md|rst|txt|adoc))?",
    re.IGNORECASE,
)

Gap = Literal["unverified", "changed", "cut", "no_such_lines", "missing", "other_repositories"]
"""The list in `LinkNotes` that names the link."""


class _Followed(NamedTuple):
    target: Passage | str | None = None
    """Some lines, or the path of a whole file."""
    gap: Gap | Literal["skipped"] | None = None
    name: str = ""


async def follow_links(
    texts: Sequence[str], workspace: Workspace, issues: GuardedIssues
) -> tuple[LinkedCode, LinkNotes]:
    """Give the most important texts first. A linked version is only compared, and never shown."""
    pointers = dict.fromkeys(chain(*await map_in_thread(find_pointers, texts)))
    if not pointers:
        return LinkedCode(), LinkNotes()
    prefix = await asyncio.to_thread(workspace.versions.prefix) if workspace.versions else ""
    follower = _Follower(workspace, LinkedFiles(workspace, issues, prefix))
    wanted = await asyncio.to_thread(follower.worth_following, pointers)
    followed = await follower.follow(wanted[:MAX_LINKS])
    targets = dict.fromkeys(each.target for each in followed)
    linked = LinkedCode(
        lines=tuple(each for each in targets if isinstance(each, Passage)),
        files=tuple(each for each in targets if isinstance(each, str)),
    )
    return linked, _notes(followed, past_limit=len(wanted[MAX_LINKS:]))


class _Follower:
    def __init__(self, workspace: Workspace, files: LinkedFiles) -> None:
        self._workspace = workspace
        self._files = files

    def worth_following(
        self, pointers: Iterable[FileLink | LineMention]
    ) -> list[FileLink | LineMention]:
        """Each mention gets its whole path. What leads elsewhere or names no line goes last."""
        kept: list[FileLink | LineMention] = []
        for each in pointers:
            if isinstance(each, LineMention):
                if path := self._only_path_ending_in(each.path):
                    kept.append(LineMention(path, each.lines))
            elif each.lines or not _COMMUNITY_FILE.fullmatch(each.segments[-1]):
                kept.append(each)

        def order(each: FileLink | LineMention) -> tuple[bool, bool]:
            return isinstance(each, FileLink) and not self._files.is_related(each), not each.lines

        return sorted(dict.fromkeys(kept), key=order)

    async def follow(self, pointers: Sequence[FileLink | LineMention]) -> list[_Followed]:
        """Versions are fetched at once. The workspace is read in turn, which needs one worker."""
        links = [each for each in pointers if isinstance(each, FileLink)]
        files = dict(zip(links, await asyncio.gather(*map(self._files.read, links)), strict=True))
        return [
            await self._follow_link(each, files[each])
            if isinstance(each, FileLink)
            else await self._at_same_numbers(each.path, each.lines)
            for each in pointers
        ]

    async def _follow_link(self, link: FileLink, file: LinkedFile | None) -> _Followed:
        is_related = self._files.is_related(link)
        old = await asyncio.to_thread(file_text, file.path, file.content) if file else None
        is_text = not isinstance(old, SkipReason)
        if file and old and is_text and (is_related or await self._has(file.path, old)):
            return await self._from_version(file, old, link.lines)
        if not is_related:
            return _Followed(gap="other_repositories", name=link.repository)
        if not (readings := self._files.readings(link)):
            return _Followed()
        if self._files.is_skipped(path := readings[0].path):
            return _Followed(gap="skipped")
        if self._files.is_at_hand(link, readings[0]):
            return await self._at_same_numbers(path, link.lines)
        return await self._without_version(path, link.lines)

    async def _has(self, path: str, old: str) -> bool:
        """Whether the workspace's file has most of that text, as it has of a fork's file."""
        if not self._workspace.exists(path):
            return False
        return await asyncio.to_thread(is_same_file, old, await self._workspace.read(path))

    async def _from_version(self, file: LinkedFile, old: str, linked: Lines | None) -> _Followed:
        workspace, lines = self._workspace, linked
        if linked and is_notebook(file.path):
            lines = await asyncio.to_thread(lines_in_cells, decode(file.content), *linked)
        old_lines = split_lines(old)
        lines = _within(lines, len(old_lines)) if lines else None
        code = "\n".join(old_lines[lines[0] - 1 : lines[1]]) if lines else ""
        path = await self._path_now(file.path, old, code)
        if path is None:
            return _Followed(gap="missing", name=_plain(file.path))
        if lines is None:
            return _whole_file(path, "no_such_lines" if linked else None, linked)
        new = await workspace.read(path)
        now, is_intact = await asyncio.to_thread(_lines_now, old, new, lines)
        if not is_intact:
            return _at(path, now, "changed")
        # Nothing says where the default branch stood when the link was written.
        is_undated = file.ref in ("HEAD", self._files.default_branch)
        return _at(path, now, "unverified" if is_undated else None)

    async def _path_now(self, path: str, old: str, code: str) -> str | None:
        """The file may have been renamed, or the linked code moved out of it."""
        workspace = self._workspace
        if not workspace.exists(path):
            return await workspace.find_renamed(old) or await workspace.find_moved(code)
        # One line that is gone was more likely edited than moved.
        may_have_moved = "\n" in code and not await self._has(path, code)
        return (may_have_moved and await workspace.find_moved(code)) or path

    async def _without_version(self, linked_path: str, lines: Lines | None) -> _Followed:
        """A file that is gone is taken to have moved if just one other has its name."""
        namesakes = self._paths_by_name.get(posixpath.basename(linked_path), [])
        if linked_path not in namesakes and len(namesakes) != 1:
            return _Followed(gap="missing", name=_plain(linked_path))
        path = linked_path if linked_path in namesakes else namesakes[0]
        if lines and is_notebook(path):  # The link counts lines of the JSON.
            return _whole_file(path, "no_such_lines", lines)
        return await self._at_same_numbers(path, lines, "unverified")

    async def _at_same_numbers(
        self, path: str, lines: Lines | None, gap: Gap | None = None
    ) -> _Followed:
        if lines is None:
            return _whole_file(path)
        found = _within(lines, len(split_lines(await self._workspace.read(path))))
        return _at(path, found, gap) if found else _whole_file(path, "no_such_lines", lines)

    def _only_path_ending_in(self, written: str) -> str | None:
        """A path that is whole, or else the end of just one readable file's."""
        path = written.removeprefix(self._files.prefix)
        if self._files.is_skipped(path):
            return None
        if self._workspace.exists(path):
            return path
        namesakes = self._paths_by_name.get(posixpath.basename(path), ())
        paths = [each for each in namesakes if each.endswith(f"/{path}")]
        return paths[0] if len(paths) == 1 and "." in path else None

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self._workspace.paths:
            paths[posixpath.basename(path)].append(path)
        return paths


def _lines_now(old: str, new: str, lines: Lines) -> tuple[Lines, bool]:
    """Where the lines are in the new version, and whether they are intact."""
    versions, (start, end) = Versions(old, new), lines
    if now_at := versions.now_at(start, end):
        return (now_at, now_at + end - start), True
    first, last = versions.nearest(start, end)
    return (first, last), split_lines(new)[first - 1 : last] == split_lines(old)[start - 1 : end]


def _within(lines: Lines, length: int) -> Lines | None:
    start, end = lines
    return (start, min(end, length)) if start <= length else None


def _at(path: str, lines: Lines, gap: Gap | None) -> _Followed:
    start, end = lines
    last = min(end, start + MAX_LINKED_LINES - 1)
    passage = Passage(path=path, start=start, end=last)
    return _Followed(passage, gap or ("cut" if last < end else None), _label(path, lines))


def _whole_file(path: str, gap: Gap | None = None, linked: Lines | None = None) -> _Followed:
    return _Followed(path, gap, _label(path, linked))


def _label(path: str, lines: Lines | None) -> str:
    return f"{path}:{'-'.join(map(str, dict.fromkeys(lines)))}" if lines else path


def _plain(path: str) -> str:
    """Readers do not see a link's address, so it could hide text. Only a plain path is repeated."""
    return redact(path) if re.fullmatch(r"[\w./-]{1,100}", path) else "a file"


def _notes(followed: Sequence[_Followed], past_limit: int) -> LinkNotes:
    names: dict[str, list[str]] = defaultdict(list)
    for each in followed:
        if each.gap:
            names[each.gap].append(each.name)
    skipped = len(names.pop("skipped", []))
    lists = {gap: tuple(dict.fromkeys(found)) for gap, found in names.items()}
    return LinkNotes(**lists, skipped=skipped, past_limit=past_limit)

"""Reads commits and diffs from a local repository, with commands that write nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import SequenceMatcher
from pathlib import Path

from app.backtest.cases import Gold
from app.codesearch.file_kinds import kind_of
from app.codesearch.results import FileKind, SkipReason
from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.snapshot import file_text, max_bytes, printable_path
from app.codesearch.versions import split_lines
from app.errors import Failure
from app.investigation.shown import Lines
from app.notebooks import is_notebook

MAX_COMMITS = 3000
MAX_MESSAGE_CHARACTERS = 20_000
MAX_CHANGED_FILES = 100

_LOG = ("log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %at %ct %P%n%B")
# Each option overrides a setting that would change the hunks or run a program.
_DIFF = (
    *("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--text", "--unified=3"),
    *("--inter-hunk-context=0", "--diff-algorithm=myers"),
)
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? ", re.MULTILINE)
_CHANGED_FILE = re.compile(
    rb":(?P<mode>\d+) \d+ (?P<old>\w+) (?P<new>\w+) (?:(?P<renamed>R)\d+|\w)\0"
    rb"(?P<path>[^\0]+)\0(?(renamed)[^\0]+\0)"
)
_REGULAR_FILE = b"100"


class Unusable(Exception):
    """A fix cannot be replayed. The text completes the sentence "Fixes passed over because ..."."""


@dataclass(frozen=True)
class LoggedCommit:
    id: str
    parents: tuple[str, ...]
    """Empty for a root commit, and for the oldest commit of a shallow clone."""
    authored_at: datetime
    committed_at: datetime
    message: str

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


class LocalHistory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.git = Git(path, as_user=True)

    def resolve(self, revision: str) -> str:
        commit = None if revision.startswith("-") else self.git.commit_id(revision)
        if commit is None:
            raise Failure("no-such-commit", f"{self.path} has no commit at {revision}.")
        return commit

    def is_shallow(self) -> bool:
        return self.git.run("rev-parse", "--is-shallow-repository").strip() == b"true"

    def first_parents(self, tip: str, without: Sequence[str] = ()) -> list[LoggedCommit]:
        """The commits of a branch, newest first, without those that its merges brought in."""
        return self._log("--first-parent", tip, "--not", *without)

    def ancestors(self, tips: Sequence[str], without: Sequence[str]) -> list[LoggedCommit]:
        return self._log(*tips, "--not", *without)

    def read(self, commit: str, path: str) -> bytes | None:
        try:
            if not self.git.run("--literal-pathspecs", "ls-tree", commit, "--", path):
                return None
            return self.git.run("cat-file", "blob", f"{commit}:{path}")
        except GitError:
            message = f"{self.path} lacks the content of {path} at commit {commit[:12]}."
            raise Failure("missing-objects", message) from None

    def gold(self, base: str, tip: str) -> Gold:
        """Raises `Unusable`. A file that was only moved, or is too large to index, is left out."""
        try:
            listing = self.git.run("diff-tree", "-r", "-z", "--find-renames", base, tip)
            changed = [
                file
                for file in _CHANGED_FILE.finditer(listing)
                if file["mode"].startswith(_REGULAR_FILE) and file["old"] != file["new"]
            ]
            if len(changed) > MAX_CHANGED_FILES:
                raise Unusable(f"over {MAX_CHANGED_FILES} files changed")
            hunks = {
                (path := printable_path(file["path"])): self._source_hunks(
                    path, file["old"].decode(), file["new"].decode()
                )
                for file in changed
            }
        except GitError:
            raise Unusable(
                "the clone lacks their files (a partial clone: clone again without --filter)"
            ) from None
        return {path: found for path, found in hunks.items() if found}

    def _source_hunks(self, path: str, old: str, new: str) -> tuple[Lines, ...]:
        try:
            size = int(self.git.run("cat-file", "-s", old))
        except GitError:
            if kind_of(path, "") is FileKind.SOURCE:
                raise
            return ()  # A partial clone may lack a large fixture, and that does no harm.
        if size > max_bytes(path):
            return ()
        text = file_text(path, self.git.run("cat-file", "blob", old))
        if isinstance(text, SkipReason) or kind_of(path, text) is not FileKind.SOURCE:
            return ()
        if not new.strip("0"):  # It was deleted.
            return ((1, text.count("\n", 0, -1) + 1),)
        if is_notebook(path):
            return _cell_hunks(text, file_text(path, self.git.run("cat-file", "blob", new)))
        headers = _HUNK.findall(self.git.run(*_DIFF, old, new))
        spans = ((max(int(start), 1), max(int(length or 1), 1)) for start, length in headers)
        return tuple((start, start + length - 1) for start, length in spans)

    def _log(self, *revisions: str) -> list[LoggedCommit]:
        try:
            log = self.git.run(*_LOG, f"--max-count={MAX_COMMITS}", *revisions, "--")
        except GitError as error:
            message = f"Git cannot read the history of {self.path}: {error}"
            raise Failure("missing-objects", message) from None
        return [_parse(record) for record in log.decode(errors="replace").split("\0") if record]


def _cell_hunks(old: str, new: str | SkipReason) -> tuple[Lines, ...]:
    """Git would count lines of the JSON, and take a notebook that was run again for a fix."""
    if isinstance(new, SkipReason):
        return ()
    groups = SequenceMatcher(None, split_lines(old), split_lines(new)).get_grouped_opcodes(3)
    return tuple((group[0][1] + 1, group[-1][2]) for group in groups)


def _parse(record: str) -> LoggedCommit:
    header, _, message = record.partition("\n")
    commit, authored, committed, *parents = header.split(" ")
    authored_at, committed_at = (
        datetime.fromtimestamp(int(seconds or 0), UTC) for seconds in (authored, committed)
    )
    text = message[:MAX_MESSAGE_CHARACTERS].strip()
    return LoggedCommit(commit, tuple(filter(None, parents)), authored_at, committed_at, text)

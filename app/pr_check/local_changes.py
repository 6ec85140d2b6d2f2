"""Reads a checkout's changes since a commit, as the files that a pull request would list.

It writes nothing in the checkout, and runs no hook, filter or diff program.
"""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from app.codesearch.snapshots.git import Git, GitError
from app.codesearch.snapshots.snapshot import MAX_FILE_BYTES, printable_path
from app.codesearch.snapshots.work_tree import WorkTree
from app.domain.github import ChangedFile
from app.errors import Failure

MAX_CHANGED_FILES = 10_000
MAX_DIFF_BYTES = 16 * 1024**2

_SETTINGS = {
    "core.splitIndex": "false",  # The shared half of a split index is written in the checkout.
    "core.ignoreStat": "false",
    "core.bigFileThreshold": str(MAX_FILE_BYTES),  # Git takes a larger file as binary.
}
_DIFF = ("diff-index", "-M", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")
_STATUSES = {b"A": "added", b"D": "removed", b"R": "renamed"}


def read_changes(root: Path, base: str) -> list[ChangedFile]:
    """Committed, staged and unstaged changes, and new files that are not ignored."""
    tree = WorkTree(root)
    try:
        with TemporaryDirectory() as scratch:
            index = _copy_index(root, tree.git, Path(scratch))
            git = Git(root, tree.no_filters() | _SETTINGS, as_user=True, index_file=index)
            repositories = _add_new_files(git)
            git.run("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh")
            files = _list_files(git, base)
            return [*_with_patches(files, git, base), *repositories]
    except GitError as error:
        cause = " ".join(str(error).split())
        raise Failure("git-refused", f"Git cannot compare {root} with {base}: {cause}") from None


def _copy_index(root: Path, git: Git, scratch: Path) -> Path:
    original = root / os.fsdecode(git.run("rev-parse", "--git-path", "index")).removesuffix("\n")
    with suppress(FileNotFoundError):  # A clone made with `--no-checkout` has none.
        # Git needs the index's own time, to notice a file that changed just as it was written.
        shutil.copy2(original, scratch / "index")
    return scratch / "index"


def _add_new_files(git: Git) -> list[ChangedFile]:
    """Put new files in the index, so that git sees them, also as the target of a rename.

    Each is entered as empty, which stores no object and makes git read the file itself. Returns
    the nested repositories, which cannot be entered so.
    """
    names = list(git.records("ls-files", "-z", "--others", "--exclude-standard"))
    _require_few(len(names))
    empty = git.run("hash-object", "--stdin").strip()
    entries = (b"100644 %b\t%b\0" % (empty, name) for name in names if not name.endswith(b"/"))
    git.run("update-index", "-z", "--index-info", stdin=b"".join(entries))
    nested = (printable_path(name[:-1]) for name in names if name.endswith(b"/"))
    return [ChangedFile(path=path, status="added") for path in nested]


def _list_files(git: Git, base: str) -> list[ChangedFile]:
    """Git prints every file's status, then the line counts of those whose content differs."""
    records = git.records(*_DIFF, "-z", "--raw", "--numstat", base, "--")
    statuses: dict[bytes, tuple[str, str | None]] = {}
    files = []
    for record in records:
        if record.startswith(b":"):
            status = _STATUSES.get(record.split()[-1][:1], "modified")
            was = printable_path(next(records)) if status == "renamed" else None
            statuses[next(records)] = status, was
            continue
        additions, deletions, name = record.split(b"\t", 2)
        if not name:  # For a rename, the two names follow.
            _, name = next(records), next(records)
        status, was = statuses[name]
        files.append(
            ChangedFile(
                path=printable_path(name),
                status=status,
                previous_path=was,
                additions=int(additions.replace(b"-", b"0")),  # A binary file's counts are `-`.
                deletions=int(deletions.replace(b"-", b"0")),
            )
        )
    _require_few(len(files))
    return files


def _with_patches(files: Sequence[ChangedFile], git: Git, base: str) -> Iterator[ChangedFile]:
    """Git prints the patches in the order of its list."""
    output = git.start_of_output(MAX_DIFF_BYTES, *_DIFF, "-U0", base, "--")
    is_cut = len(output) == MAX_DIFF_BYTES
    sections = re.split(r"(?m)^diff --git ", output.decode(errors="replace"))[1:]
    # A file that became a link has two sections, under the same heading.
    by_file = groupby(sections, key=lambda section: section.partition("\n")[0])
    patches = ["".join(map(_hunks, group)) for _, group in by_file]
    whole = patches[:-1] if is_cut else patches
    for position, file in enumerate(files):
        read = {"patch": whole[position]} if position < len(whole) else {"is_patch_cut": True}
        yield file.model_copy(update=read)


def _hunks(section: str) -> str:
    _, mark, rest = section.partition("\n@@")
    return mark + rest


def _require_few(count: int) -> None:
    if count > MAX_CHANGED_FILES:
        raise Failure(
            "too-many-changes",
            f"Over {MAX_CHANGED_FILES:,} files are new or changed, the most that is compared. "
            "Have git ignore build output, or name a later base.",
        )

"""Looks for the names that a plan introduces, in the lines that the changes add."""

import re
from collections.abc import Collection, Iterable, Sequence

from app.codesearch.file_kinds import kind_of
from app.codesearch.results import FileKind
from app.domain.github import ChangedFile
from app.domain.names import NameStatus
from app.domain.pr_check import PlannedName
from app.domain.revision import Revision
from app.pr_check.diff import changed_lines
from app.pr_check.files import paths_touched
from app.redaction import is_credential_file

# A plan that is saved in the checkout has every new name, and is a file of one of these kinds.
_ONLY_IF_PLANNED = (FileKind.DOCS, FileKind.DATA, FileKind.CONFIGURATION)
_ARGUMENTS_OR_VALUE = re.compile(r"(?<=[\w>\]])\(.*|(?<=\w)[<\[].*|\s*=.*|: .*")
_WORD = re.compile(r"\w+(?:-\w+)*")


def names_to_add(revision: Revision, planned: Collection[str]) -> list[str]:
    """Those that the model listed, and those that the work introduces only in its words.

    A name also counts as new if the issue has it, but there it may be the reporter's own.
    """
    plan, design, issue = revision.plan, revision.design, revision.issue
    work = [plan.objective, design.summary, *(section.body for section in design.sections)]
    work += (text for step in plan.steps for text in (step.title, step.detail, step.validation))
    names, text = [*plan.new_names, *design.new_names], "\n".join(work)
    patterns = set(map(_pattern, names))
    for name in (each.name for each in revision.names if each.status is NameStatus.NEW):
        pattern = _pattern(name)
        is_compared = pattern in patterns or _path_named(name, planned)
        is_in_issue = re.search(pattern, f"{issue.title}\n{issue.body}")
        if not (is_compared or is_in_issue) and re.search(_whole(name), text):
            names.append(name)
            patterns.add(pattern)
    return names


def find_new_names(
    names: Iterable[str],
    changed: Sequence[ChangedFile],
    planned: Collection[str],
    *,
    is_complete: bool,
) -> tuple[PlannedName, ...]:
    """`is_complete` is false if a change that is not in `changed` could have a name."""
    searched = sorted(
        (file for file in changed if _may_introduce_names(file, planned)),
        key=lambda file: kind_of(file.path, "") is not FileKind.SOURCE,
    )
    added = {file.path: _added_text(file) for file in searched}
    created = [file.path for file in changed if file.status in ("added", "renamed", "copied")]
    saw_all = is_complete and not any(map(_is_partly_unread, searched))

    def find(name: str) -> PlannedName:
        if path := _path_named(name, created) or _file_adding(name, added):
            return PlannedName(name=name, status="added", path=path)
        return PlannedName(name=name, status="missing" if saw_all else "not seen")

    return tuple(map(find, dict.fromkeys(names)))


def _may_introduce_names(file: ChangedFile, planned: Collection[str]) -> bool:
    is_planned = not paths_touched(file).isdisjoint(planned)
    return is_planned or kind_of(file.path, "") not in _ONLY_IF_PLANNED


def _added_text(file: ChangedFile) -> str:
    if is_credential_file(file.path):
        return ""
    return "\n".join(line.text for _, line in changed_lines(file) if not line.is_removed)


def _is_partly_unread(file: ChangedFile) -> bool:
    has_no_diff = file.patch is None or is_credential_file(file.path)
    return file.is_patch_cut or (has_no_diff and file.additions > 0)


def _path_named(name: str, paths: Iterable[str]) -> str | None:
    """A path that the name stands for: as a file, a folder or a dotted module."""
    spellings = {f"/{name.strip('/')}/", f"/{name.replace('.', '/')}."}
    return next((path for path in paths if any(each in f"/{path}/" for each in spellings)), None)


def _file_adding(name: str, added: dict[str, str]) -> str | None:
    pattern = re.compile(_pattern(name))
    return next((path for path, text in added.items() if pattern.search(text)), None)


def _pattern(name: str) -> str:
    """Matches the name as its definition spells it: `Basket.total()` as `total`."""
    bare = _ARGUMENTS_OR_VALUE.sub("", name.strip())
    if option := re.search(r"(?<!\S)--(\w[\w-]*)", bare):
        # Many libraries derive `--dry-run` from a field named `dry_run` or `dryRun`.
        return rf"(?i)(?<!\w){'[-_]?'.join(option[1].split('-'))}(?!\w|-\w)"
    words = _WORD.findall(bare)
    if not words or bare.startswith("-") or ("/" in bare and "::" not in bare):
        return _whole(bare)
    return rf"(?<!\w){words[-1]}(?!\w)"


def _whole(name: str) -> str:
    return rf"(?<![\w-]){re.escape(name)}(?!\w)"

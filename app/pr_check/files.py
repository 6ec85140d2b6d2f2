"""The files that a revision names, and what the changes do to each."""

from collections.abc import Sequence

from app.codesearch.file_kinds import kind_of
from app.codesearch.results import FileKind
from app.domain.github import ChangedFile
from app.domain.pr_check import PlannedFile
from app.domain.revision import Revision


def paths_touched(file: ChangedFile) -> set[str]:
    """The file's path, and its old path if it was renamed. Copying does not touch the source."""
    was = file.previous_path if file.status != "copied" else None
    return {file.path, was or file.path}


def planned_actions(revision: Revision) -> dict[str, str]:
    """What the revision means to do to each file that it names."""
    changes = (*revision.plan.files, *revision.design.scope_changes)
    actions: dict[str, str] = {change.path: change.action for change in changes}
    for step in revision.plan.steps:
        actions |= {path: "modify" for path in step.files if path not in actions}
    return actions


def planned_files(revision: Revision, changed: Sequence[ChangedFile]) -> dict[str, PlannedFile]:
    statuses = {name: file.status for file in changed for name in paths_touched(file)}
    return {
        path: PlannedFile(
            path=path,
            action=action,
            status=statuses.get(path),
            is_test=kind_of(path, "") is FileKind.TEST,
        )
        for path, action in planned_actions(revision).items()
    }

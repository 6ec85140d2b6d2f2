"""Checks the files that a pull request changes against those that a revision names."""

from collections.abc import Iterator, Sequence

from app.codesearch.file_kinds import kind_of
from app.codesearch.results import FileKind
from app.domain.github import ChangedFile, PullRequest
from app.domain.pr_check import PlannedFile, PullRequestCheck, StepCheck, UnplannedChange
from app.domain.revision import Revision
from app.markdown import count_of


def paths_touched(file: ChangedFile) -> set[str]:
    """The file's path, and its old path if it was renamed. Copying does not touch the source."""
    was = file.previous_path if file.status != "copied" else None
    return {file.path, was or file.path}


def check_files(
    revision: Revision, pull: PullRequest, visible: Sequence[ChangedFile]
) -> PullRequestCheck:
    planned = _planned_files(revision, pull)
    outside = [file for file in pull.files if paths_touched(file).isdisjoint(planned)]
    shown = {file.path for file in visible}
    unplanned = [UnplannedChange(**dict(file)) for file in outside if file.path in shown]
    return PullRequestCheck(
        revision=revision.number,
        pull_request=pull.number,
        url=pull.url,
        steps=tuple(
            StepCheck(
                id=step.id,
                title=step.title,
                files=tuple(planned[path] for path in dict.fromkeys(step.files)),
            )
            for step in revision.plan.steps
        ),
        files=tuple(planned.values()),
        unplanned=tuple(unplanned),
        unplanned_hidden=len(outside) - len(unplanned),
        is_complete=pull.files_complete,
        notes=tuple(_notes(pull)),
    )


def planned_actions(revision: Revision) -> dict[str, str]:
    """What the revision means to do to each file that it names."""
    changes = (*revision.plan.files, *revision.design.scope_changes)
    actions: dict[str, str] = {change.path: change.action for change in changes}
    for step in revision.plan.steps:
        actions |= {path: "modify" for path in step.files if path not in actions}
    return actions


def _planned_files(revision: Revision, pull: PullRequest) -> dict[str, PlannedFile]:
    statuses = {name: file.status for file in pull.files for name in paths_touched(file)}
    return {
        path: PlannedFile(
            path=path,
            action=action,
            status=statuses.get(path),
            is_test=kind_of(path, "") is FileKind.TEST,
        )
        for path, action in planned_actions(revision).items()
    }


def _notes(pull: PullRequest) -> Iterator[str]:
    if not pull.files_complete:
        yield (
            f"The pull request is past GitHub's limit: it lists only {len(pull.files):,} of the "
            "changed files. A planned file that was not seen may be among the rest."
        )
    if without := sum(file.patch is None and file.status != "renamed" for file in pull.files):
        yield (
            f"GitHub gives no diff for {count_of(without, 'file')}: binary, empty or past its size "
            "limit. Those were compared by name alone."
        )
    if pull.state == "closed" and not pull.merged:
        yield "The pull request was closed without being merged."

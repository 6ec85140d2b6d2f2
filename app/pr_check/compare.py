"""Compares changed files with a revision, for `/plan-check` and `groundplan check` alike."""

from collections.abc import Sequence

from app.domain.github import ChangedFile
from app.domain.pr_check import Comparison, StepCheck, UnplannedChange
from app.domain.revision import Revision
from app.pr_check.files import paths_touched, planned_files
from app.pr_check.new_names import find_new_names, names_to_add


def compare(
    revision: Revision,
    changed: Sequence[ChangedFile],
    visible: Sequence[ChangedFile],
    *,
    is_complete: bool = True,
) -> Comparison:
    """`visible` are the changed files that the policy does not hide. No other diff is read."""
    planned = planned_files(revision, changed)
    outside = [file for file in changed if paths_touched(file).isdisjoint(planned)]
    shown = {file.path for file in visible}
    unplanned = [UnplannedChange(**dict(file)) for file in outside if file.path in shown]
    new_names = names_to_add(revision, planned)
    hides_planned = len(changed) - len(outside) > len(visible) - len(unplanned)
    return Comparison(
        revision=revision.number,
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
        names=find_new_names(
            new_names, visible, planned, is_complete=is_complete and not hides_planned
        ),
        is_complete=is_complete,
    )

"""A sample pull request, so that the demo's user can try `/plan-check`."""

from app.domain.revision import Revision
from app.pr_check.files import planned_actions
from app.sandbox.content import ChangedFile

TITLE = "Start on the plan"
_UNPLANNED_FILE = "demo-notes.txt"
_PATCH = "@@ -0,0 +1 @@\n+A line from the demo's pull request."
_STATUS_BY_ACTION = {"modify": "modified", "create": "added"}


def sample_changes(revision: Revision) -> list[ChangedFile]:
    """Adds a line to one planned file and to one outside the plan, so that the check shows both."""
    planned = [
        ChangedFile(path, _STATUS_BY_ACTION[action], _PATCH)
        for path, action in planned_actions(revision).items()
        if action in _STATUS_BY_ACTION
    ]
    return [*planned[:1], ChangedFile(_UNPLANNED_FILE, "added", _PATCH)]

"""What is said of a step that failed."""

import traceback
from pathlib import Path

from app.cli.doctor.checks import fix_for
from app.cli.doctor.result import DoctorResult, failed
from app.codesearch.disk import UNWRITABLE
from app.codesearch.snapshots.snapshot import TOO_LARGE
from app.config.policy.document import InvalidPolicy
from app.errors import Failure
from app.store.database import Unreachable

FRAMES_SHOWN = 5
_RAISE_THE_LIMIT = "Raise the limit that is named, or choose a smaller issue."
_SMALLER_REPOSITORY = "Choose an issue of a smaller repository."
_SERVICE_IS_DOWN = "If it lasts, see the provider's status page, and try again later."
_FIXES = {
    "other-host": "Name an issue on the App's host, or correct GITHUB_API_URL.",
    "not-installed": "Check the name, and add the repository to the App's installation.",
    "not-served": "Add the owner to GROUNDPLAN_ORGANIZATIONS.",
    "not-found": "Check the issue's number, and that the repository has issues switched on.",
    "pull-request": "Name an issue.",
    "plan-disabled": "Take `plan` out of `commands.disabled`, or choose another repository.",
    "github-rejected": "Run `groundplan doctor`, which checks the permissions and installations.",
    "github-rate-limit": "Wait that long, and try again.",
    "empty-repository": "Push a commit, or choose another repository.",
    "git-missing": "Install git, and put it on the PATH.",
    "fetch-failed": "Check git itself, GITHUB_SERVER_URL, HTTPS_PROXY and GIT_SSL_CAINFO.",
    "too-many-files": _SMALLER_REPOSITORY,
    TOO_LARGE: _SMALLER_REPOSITORY,
    UNWRITABLE: "Make room in GROUNDPLAN_DATA_DIR, and let this user write there.",
    "worker-stopped": "Give the machine or the container more memory.",
    "issue-too-long": "Raise GROUNDPLAN_CONTEXT_TOKENS, or choose a shorter issue.",
    "model-spend-limit": "Add credit, or raise the limit, in the provider's console.",
    "model-rate-limited": "If it keeps happening, ask the provider for a higher rate limit.",
    "model-overloaded": _SERVICE_IS_DOWN,
    "model-unavailable": _SERVICE_IS_DOWN,
    "schema-ignored": "Set GROUNDPLAN_MODEL to a more capable model.",
    "daily-cap": "Wait until midnight UTC, or raise GROUNDPLAN_DAILY_DOLLARS.",
    "rate-limit": "Wait for up to an hour. All trials count as one person's runs.",
    "run-cap": _RAISE_THE_LIMIT,
    "call-limit": _RAISE_THE_LIMIT,
    "deadline": _RAISE_THE_LIMIT,
}


def explain(error: Exception) -> DoctorResult:
    if isinstance(error, InvalidPolicy):  # Its message quotes the file.
        fix = "Run `groundplan policy check` in a checkout, which says what is wrong there."
        return failed(f"The policy is invalid: {error.file}, line {error.line}.", fix)
    if isinstance(error, Failure):
        return failed(error.message, _FIXES.get(error.code) or fix_for(error.code))
    if isinstance(error, Unreachable):
        detail = "The database failed, so the last call's cost may be missing from the ledger."
        return failed(detail, fix_for("database-unavailable"))
    # An unexpected error's message may hold anything, so only its place is given.
    frames = traceback.extract_tb(error.__traceback__)[-FRAMES_SHOWN:]
    places = ", ".join(f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in frames)
    return failed(f"Unexpected {type(error).__name__}, at {places}.", "Report it as a bug.")

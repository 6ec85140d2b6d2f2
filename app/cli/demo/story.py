"""What the demo plays: a repository, an issue, and the maintainer's commands."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.domain.github import Issue
from app.errors import Failure
from app.investigation.issue_file import read_issue_file
from app.sandbox.git import Files

_PACKAGE = Path(__file__).parents[2]
_REQUEST = Path(__file__).with_name("request.txt")
_OWN_FEEDBACK = "Also log the chosen reactions once at start-up, in `app/cli/serve.py`."
_ANY_FEEDBACK = "Add a regression test that fails before the change."


@dataclass(frozen=True)
class Story:
    repository: str
    files: Files | Path
    issue: Issue
    feedback: str

    @property
    def commands(self) -> tuple[str, ...]:
        return ("/plan --comment", f"/revise --comment {self.feedback}", "/approve --label")


def story_for(path: Path | None, issue_file: Path | None) -> Story:
    if path and not issue_file:
        raise Failure(
            "no-issue", "--path needs --issue-file too: the issue to plan in that folder."
        )
    issue = read_issue_file(issue_file or _REQUEST)
    feedback = _ANY_FEEDBACK if issue_file else _OWN_FEEDBACK
    if path is None:
        return Story("demo/groundplan", _own_source(), issue, feedback)
    name = re.sub(r"[^A-Za-z0-9_-]+", "-", path.resolve().name).strip("-") or "project"
    return Story(f"demo/{name}", path.resolve(), issue, feedback)


def _own_source() -> Files:
    """With its tests and docs in a checkout; the package alone where it is installed."""
    root = _PACKAGE.parent
    in_checkout = (root / "app.yml").exists() and (root / "pyproject.toml").exists()
    patterns = ("app/**/*", *(("tests/**/*.py", "docs/*.md", "*.md", "*.toml") * in_checkout))
    paths = (path for pattern in patterns for path in root.glob(pattern))
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in paths
        # The request itself would be the best match for its own words.
        if path.is_file() and path.suffix != ".pyc" and path.parent != _REQUEST.parent
    }

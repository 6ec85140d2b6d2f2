"""Formats commits for the model. Their messages and paths are untrusted text."""

import textwrap
from collections.abc import Iterator

from app.codesearch.results import CommitSummary, RelatedCommits
from app.investigation.shown import Shown
from app.investigation.untrusted import wrap_untrusted
from app.markdown import without_invisible
from app.redaction import redact

ID_LENGTH = 12
# Together these keep the evidence's commits to about 3 KB.
RESEMBLING_CHARACTERS = 350
LATEST_CHARACTERS = 110
PATHS_CHARACTERS = 200


def show_related_commits(commits: RelatedCommits) -> Iterator[tuple[str, Shown]]:
    """Each list that has a commit, with its name."""
    texts = {
        "commits that resemble the issue": [
            describe_commit(commit, RESEMBLING_CHARACTERS) for commit in commits.resembling
        ],
        "last commits on the leading files": [
            "\n".join([redact(path), *(_commit_line(each, LATEST_CHARACTERS) for each in latest)])
            for path, latest in commits.latest.items()
        ],
    }
    for name, parts in texts.items():
        if parts:
            yield name, Shown(wrap_untrusted(name, "\n\n".join(parts)))


def describe_commit(commit: CommitSummary, message_characters: int) -> str:
    paths = _one_line(", ".join(commit.paths), PATHS_CHARACTERS)
    return f"{_commit_line(commit, message_characters)}\nFiles ({commit.path_count:,}): {paths}"


def _commit_line(commit: CommitSummary, characters: int) -> str:
    return f"{commit.id[:ID_LENGTH]} {commit.date} {_one_line(commit.message, characters)}"


def _one_line(text: str, characters: int) -> str:
    """On one line, so that no message can pass for the entry of another commit."""
    lines = textwrap.wrap(" ".join(redact(without_invisible(text)).split()), characters)
    return "".join(lines[:1]) + (" [...]" if lines[1:] else "")

"""An issue from a text file: the first line is its title, and the rest its body."""

import re
from pathlib import Path

from app.codesearch.results import SkipReason
from app.codesearch.snapshots.snapshot import MAX_FILE_BYTES, text_of
from app.domain.github import Issue
from app.errors import Failure

HEADING_MARK = re.compile(r"^#{1,6}\s+")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def read_issue_file(path: Path) -> Issue:
    """The issue's number is 0, since it has none on GitHub."""
    # Text that is pasted from a page has no-break spaces, after which `#` and `-` are no Markdown.
    text = _read_text(path).replace("\xa0", " ")
    title, _, body = _COLOUR_CODE.sub("", text).strip().partition("\n")
    if not title:
        raise _bad_file(path, "is empty: its first line should be the issue's title")
    if title.strip() == "---":
        raise _bad_file(path, "starts with front matter: its first line should be the title")
    return Issue(number=0, title=HEADING_MARK.sub("", title).strip(), body=body.strip("\n"))


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _bad_file(path, f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise _bad_file(path, f"is {SkipReason.TOO_LARGE}")
    if isinstance(text := text_of(content), SkipReason):
        raise _bad_file(path, "is not text: save it as plain text or Markdown")
    return text


def _bad_file(path: Path, problem: str) -> Failure:
    return Failure("bad-issue-file", f"The issue file {path} {problem}.")

"""Tools that read issues and pull requests, through the run's guarded view."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from app.domain.github import ChangedFile
from app.errors import Failure
from app.investigation.discussion import (
    TextSanitizer,
    shown_comment,
    shown_item,
    shown_patch,
    without_hidden_files,
)
from app.investigation.shown import Shown
from app.investigation.tools.tool import (
    RESULT_CHARACTERS,
    Arguments,
    Tool,
    ToolContext,
    how_many_fit,
)
from app.investigation.untrusted import wrap_untrusted
from app.markdown.invisible import without_invisible
from app.redaction import redact

MOST_ISSUES = 15


class ReadItem(Arguments):
    number: int = Field(ge=1, lt=2**31)
    repository: str = Field("", description="`owner/name`. Default: this repository.")
    skip: int = Field(0, ge=0, description="Comments or diffs to pass over, to go on after a cut.")


class SearchIssues(Arguments):
    words: str = Field(min_length=1, max_length=200, description="A few words, with no operators.")


async def _read_issue(scope: ToolContext, asked: ReadItem) -> Shown:
    repository, sanitizer = asked.repository or scope.issues.asking.full_name, TextSanitizer()
    issue = await asyncio.to_thread(
        sanitizer.item, await scope.issues.issue(repository, asked.number)
    )
    comments = await scope.issues.comments(repository, asked.number)
    comments = await asyncio.to_thread(sanitizer.comments, comments)
    (issue,) = await scope.issues.with_roles([issue])
    texts = [shown_comment(each).text for each in await scope.issues.with_roles(comments)]
    kind = "pull request" if issue.is_pull_request else "issue"
    head = shown_item(scope.issues.name(repository, asked.number), issue, kind)
    return _page(head, texts, asked.skip, "comments")


async def _read_pull_request(scope: ToolContext, asked: ReadItem) -> Shown:
    repository = asked.repository or scope.issues.asking.full_name
    name = scope.issues.name(repository, asked.number)
    pull = await scope.issues.pull_request(repository, asked.number)
    (pull,) = await scope.issues.with_roles([without_hidden_files(pull, scope.workspace)])
    head = shown_item(name, await asyncio.to_thread(TextSanitizer().item, pull), "pull request")
    diffs = await asyncio.to_thread(lambda: [_diff(name, file) for file in pull.files])
    return _page(head, diffs, asked.skip, "diffs")


def _diff(name: str, file: ChangedFile) -> str:
    patch = redact(file.patch or "")
    if len(patch) <= RESULT_CHARACTERS:
        return shown_patch(name, file).text
    start = file.model_copy(update={"patch": patch[:RESULT_CHARACTERS]})
    return f"{shown_patch(name, start).text}\nCut: only the start of that diff is shown."


def _page(head: Shown, texts: Sequence[str], skip: int, what: str) -> Shown:
    """The body comes whole, with the first page."""
    if skip and skip >= len(texts):
        raise Failure("no-such-page", f"There are only {len(texts):,} {what}.")
    end = skip + how_many_fit(texts[skip:])
    parts = [*texts[skip:end]] if skip else [head.text, *texts[:end]]
    if end < len(texts):
        parts.append(f"Cut: {len(texts) - end:,} more {what}. Go on with skip={end}.")
    return Shown("\n".join(parts), issues=() if skip else head.issues)


async def _search_issues(scope: ToolContext, asked: SearchIssues) -> Shown:
    found = await scope.issues.search(asked.words)
    lines = [f"#{issue.number} ({issue.state}) {issue.title}" for issue in found[:MOST_ISSUES]]
    listed = wrap_untrusted("issue titles", redact(without_invisible("\n".join(lines))))
    cut = "\nCut: more issues match. Add a word." if found[MOST_ISSUES:] else ""
    return Shown(
        listed + cut if found else "No issue matches.", searches=(f"issues: {asked.words}",)
    )


READ_ISSUE = Tool(
    "read_issue",
    "Read an issue, whole, with people's comments on it. Images are not read.",
    ReadItem,
    _read_issue,
)
READ_PULL_REQUEST = Tool(
    "read_pull_request",
    "Read a pull request's description, its changed files and their diffs. A diff's lines cannot"
    " be cited as this repository's code.",
    ReadItem,
    _read_pull_request,
)
SEARCH_ISSUES = Tool(
    "search_issues",
    "Search this repository's issues, open and closed. It gives numbers and titles only.",
    SearchIssues,
    _search_issues,
)

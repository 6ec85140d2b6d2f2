"""Tools that read issues and pull requests, through `GuardedIssues`."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from app.domain.github import ChangedFile
from app.errors import Failure
from app.investigation.discussion import (
    show_comment,
    show_item,
    show_patch,
    without_hidden_files,
)
from app.investigation.sanitizer import TextSanitizer
from app.investigation.shown import Shown
from app.investigation.tools.tool import (
    RESULT_CHARACTERS,
    Arguments,
    Tool,
    ToolContext,
    how_many_fit,
)
from app.investigation.untrusted import wrap_untrusted
from app.markdown import without_invisible
from app.redaction import redact

MAX_ISSUES = 15


class ReadItem(Arguments):
    number: int = Field(ge=1, lt=2**31)
    repository: str = Field("", description="`owner/name`. Default: this repository.")
    skip: int = Field(0, ge=0, description="Comments or diffs to pass over, to go on after a cut.")


class SearchIssues(Arguments):
    words: str = Field(min_length=1, max_length=200, description="A few words, with no operators.")


async def _read_issue(context: ToolContext, arguments: ReadItem) -> Shown:
    repository, sanitizer = arguments.repository or context.issues.asking.full_name, TextSanitizer()
    issue = await asyncio.to_thread(
        sanitizer.item, await context.issues.issue(repository, arguments.number)
    )
    comments = await context.issues.comments(repository, arguments.number)
    comments = await sanitizer.comments(comments)
    (issue,) = await context.issues.with_roles([issue])
    newest_first = await context.issues.with_roles(comments[::-1])
    texts = await asyncio.to_thread(lambda: [show_comment(c).text for c in reversed(newest_first)])
    if unread := sanitizer.comments_past_limit:
        texts.insert(0, f"Older comments not read, as the thread is too long: {unread:,}.")
    kind = "pull request" if issue.is_pull_request else "issue"
    head = show_item(context.issues.name(repository, arguments.number), issue, kind)
    return _page(head, texts, arguments.skip, "comments")


async def _read_pull_request(context: ToolContext, arguments: ReadItem) -> Shown:
    repository = arguments.repository or context.issues.asking.full_name
    name = context.issues.name(repository, arguments.number)
    pull = await context.issues.pull_request(repository, arguments.number)
    (pull,) = await context.issues.with_roles([without_hidden_files(pull, context.workspace)])
    head = show_item(name, await asyncio.to_thread(TextSanitizer().item, pull), "pull request")
    diffs = await asyncio.to_thread(lambda: [_diff(name, file) for file in pull.files])
    return _page(head, diffs, arguments.skip, "diffs")


def _diff(name: str, file: ChangedFile) -> str:
    patch = redact(file.patch or "")
    if len(patch) <= RESULT_CHARACTERS:
        return show_patch(name, file).text
    start = file.model_copy(update={"patch": patch[:RESULT_CHARACTERS], "is_patch_cut": False})
    return f"{show_patch(name, start).text}\nCut: only the start of that diff is shown."


def _page(head: Shown, texts: Sequence[str], skip: int, what: str) -> Shown:
    """One page of `texts`. The first page also has `head`, which is never cut."""
    if skip and skip >= len(texts):
        raise Failure("no-such-page", f"There are only {len(texts):,} {what}.")
    end = skip + how_many_fit(texts[skip:])
    parts = [*texts[skip:end]] if skip else [head.text, *texts[:end]]
    if end < len(texts):
        parts.append(f"Cut: {len(texts) - end:,} more {what}. Go on with skip={end}.")
    return Shown("\n".join(parts), issues=() if skip else head.issues)


async def _search_issues(context: ToolContext, arguments: SearchIssues) -> Shown:
    found = await context.issues.search(arguments.words)
    lines = [f"#{issue.number} ({issue.state}) {issue.title}" for issue in found[:MAX_ISSUES]]
    listed = wrap_untrusted("issue titles", redact(without_invisible("\n".join(lines))))
    cut = "\nCut: more issues match. Add a word." if found[MAX_ISSUES:] else ""
    return Shown(
        listed + cut if found else "No issue matches.", searches=(f"issues: {arguments.words}",)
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

"""The part of an investigation that needs no model: sanitize, fetch references, rank files."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.codesearch.results import Query, Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, Issue, IssueSource, PullRequest, Repository
from app.investigation.discussion import MAX_CHANGED_FILES, TextSanitizer, without_hidden_files
from app.investigation.issue_access import GuardedIssues
from app.investigation.notes import CoverageNotes
from app.investigation.references import Fetched, References, fetch_references
from app.markdown import NOT_READ
from app.redaction import WITHHELD

_COMMAND = re.compile(r"^/[a-z][a-z-]*+(?: ++--[a-z]++)*+(?!\S)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Survey:
    """Every text here is visible text, with secrets withheld."""

    issue: Issue
    comments: tuple[Comment, ...]
    guidance: tuple[str, ...]
    references: tuple[Fetched, ...]
    ranking: Ranking
    notes: CoverageNotes
    issues: GuardedIssues
    """Holds what was fetched, so that the tools need not fetch it again."""


async def survey_issue(
    workspace: Workspace,
    source: IssueSource | None,
    repository: Repository,
    issue: Issue,
    *,
    comments: Sequence[Comment] = (),
    guidance: Sequence[str] = (),
    readable_repositories: Sequence[str] = (),
) -> Survey:
    """`guidance` holds the text of the command, and of any before it, oldest first."""
    sanitizer, issues = TextSanitizer(), GuardedIssues(source, repository, readable_repositories)
    issues.pin(issue, comments)
    issue = await asyncio.to_thread(sanitizer.item, issue)
    comments = await asyncio.to_thread(sanitizer.comments, comments)
    guidance = await asyncio.to_thread(lambda: tuple(map(sanitizer.text, guidance)))
    texts = [*reversed(guidance), issue.title, issue.body, *(each.body for each in comments)]
    references = await fetch_references(texts, issues, issue.number)
    read = await asyncio.to_thread(_sanitize_references, references.read, sanitizer, workspace)
    ranking = await workspace.investigate(_query(issue, comments, guidance, read))
    notes = _notes(references, issues, sanitizer, texts)
    return Survey(issue, tuple(comments), tuple(guidance), read, ranking, notes, issues)


def _sanitize_references(
    read: Sequence[Fetched], sanitizer: TextSanitizer, workspace: Workspace
) -> tuple[Fetched, ...]:
    return tuple(
        Fetched(each.name, sanitizer.item(without_hidden_files(each.item, workspace)))
        for each in read
    )


def _query(
    issue: Issue, comments: Sequence[Comment], guidance: Sequence[str], read: Sequence[Fetched]
) -> Query:
    """Build the search query, without commands such as `/plan`.

    Referenced issues are added as comments, since "Fix issue #113" alone says nothing about the
    code.
    """
    texts = (_COMMAND.sub("", comment.body).strip() for comment in comments)
    return Query(
        title=issue.title,
        body=issue.body,
        comments=(*filter(None, texts), *(_search_text(each.item) for each in read)),
        guidance="\n\n".join(guidance),
    )


def _search_text(item: Issue | PullRequest) -> str:
    files = item.files[:MAX_CHANGED_FILES] if isinstance(item, PullRequest) else ()
    return "\n\n".join([item.title, item.body, *(file.path for file in files)])


def _notes(
    found: References, issues: GuardedIssues, sanitizer: TextSanitizer, texts: Sequence[str]
) -> CoverageNotes:
    return CoverageNotes(
        references_read=tuple(each.name for each in found.read),
        references_missing=found.missing if issues.is_connected else (),
        references_offline=() if issues.is_connected else found.missing,
        references_skipped=found.skipped,
        references_past_limit=found.past_limit,
        images=tuple(map(_image_name, dict.fromkeys(sanitizer.images))),
        too_complex=("the discussion",) if NOT_READ in texts else (),
        secrets_withheld=("the discussion",) if any(WITHHELD in text for text in texts) else (),
    )


def _image_name(address: str) -> str:
    """Only a short file name is kept: readers do not see an address, so it could hide text."""
    name = address.partition("?")[0].rpartition("/")[2]
    is_plain = re.fullmatch(r"[0-9a-f-]{8,60}(?:\.\w{3,4})?|[\w-]{1,20}\.\w{3,4}", name, re.ASCII)
    return name if is_plain else "an image"

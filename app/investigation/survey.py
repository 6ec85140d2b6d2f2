"""The part of an investigation that needs no model: sanitize, fetch references, rank files."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.codesearch.results import LinkedCode, Query, Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, Issue, IssueSource, PullRequest, Repository
from app.investigation.discussion import comment_name, without_hidden_files
from app.investigation.images.result import NO_IMAGES, IssueImages, image_name
from app.investigation.issue_access import GuardedIssues
from app.investigation.linked_code.follow import follow_links
from app.investigation.links import find_attachments
from app.investigation.notes import CoverageNotes
from app.investigation.references import Fetched, fetch_references
from app.investigation.sanitizer import TextSanitizer, map_in_thread
from app.markdown import NOT_READ
from app.redaction import WITHHELD, redact

RECENT_COMMENTS = 10

_COMMAND = re.compile(r"^/[a-z][a-z-]*+(?: ++--[a-z]++)*+(?!\S)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Survey:
    """Every text here is visible text, with secrets withheld."""

    issue: Issue
    comments: tuple[Comment, ...]
    guidance: tuple[str, ...]
    references: tuple[Fetched, ...]
    linked: LinkedCode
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
    images: IssueImages = NO_IMAGES,
) -> Survey:
    """`guidance` holds the text of the command, and of any before it, oldest first."""
    sanitizer = TextSanitizer(images.placeholders)
    issues = GuardedIssues(source, repository, readable_repositories)
    issues.pin(issue, comments)
    issue = await asyncio.to_thread(sanitizer.item, issue)
    guidance = await map_in_thread(sanitizer.text, guidance)
    comments = await sanitizer.comments(comments)
    texts = [*reversed(guidance), issue.title, issue.body, *(c.body for c in reversed(comments))]
    relatives, are_all = await issues.relatives(issue.number) if issue.has_relatives else ([], True)
    references = await fetch_references(texts, issues, issue.number, relatives)

    def sanitize(each: Fetched) -> Fetched:
        return replace(each, item=sanitizer.item(without_hidden_files(each.item, workspace)))

    read = tuple(await map_in_thread(sanitize, references.read))
    linked, link_notes = await follow_links(texts, workspace, issues)
    query = _query(issue, comments, guidance, read).model_copy(update={"linked": linked})
    ranking = await workspace.investigate(query, for_prompt=True)
    notes = CoverageNotes(
        references_read=tuple(each.name for each in read),
        references_missing=references.missing if issues.is_connected else (),
        references_offline=() if issues.is_connected else references.missing,
        references_skipped=references.skipped,
        references_past_limit=references.past_limit,
        relatives=tuple(each.name for each in read if each.relation != "reference"),
        has_unnamed_relatives=not are_all,
        history=ranking.history_note,
        links=link_notes,
        comments_past_limit=sanitizer.comments_past_limit,
        images=_other_images(sanitizer.images, images),
        image_sentences=images.sentences,
        attachments=await asyncio.to_thread(_attachments, texts, read, sanitizer.images),
        too_complex=tuple(_too_complex(issue, comments, guidance, read)),
        secrets_withheld=("the discussion",) if any(WITHHELD in text for text in texts) else (),
    )
    return Survey(issue, comments, tuple(guidance), read, query.linked, ranking, notes, issues)


def _query(
    issue: Issue, comments: Sequence[Comment], guidance: Sequence[str], read: Sequence[Fetched]
) -> Query:
    """Build the search query, without commands such as `/plan`.

    Referenced issues are added as comments, since "Fix issue #113" alone says nothing about the
    code. The search reads only the start of a long query, so older comments go last.
    """
    bodies = (_COMMAND.sub("", each.body).strip() for each in comments if each.body != NOT_READ)
    texts = list(filter(None, bodies))
    older, recent = texts[:-RECENT_COMMENTS], texts[-RECENT_COMMENTS:]
    return Query(
        title=issue.title,
        body=issue.body,
        comments=(*recent, *(_search_text(each.item) for each in read), *reversed(older)),
        guidance="\n\n".join(guidance),
    )


def _search_text(item: Issue | PullRequest) -> str:
    files = item.files if isinstance(item, PullRequest) else ()
    return "\n\n".join([item.title, item.body, *(file.path for file in files)])


def _too_complex(
    issue: Issue, comments: Sequence[Comment], guidance: Sequence[str], read: Sequence[Fetched]
) -> list[str]:
    named = [
        ("the issue", issue.body),
        *(("the command", text) for text in guidance),
        *((comment_name(number, each), each.body) for number, each in enumerate(comments, 1)),
        *((each.name, each.item.body) for each in read),
    ]
    return [name for name, text in named if text == NOT_READ]


def _other_images(addresses: Sequence[str], images: IssueImages) -> tuple[str, ...]:
    """The names of the images that `images` does not account for, such as a referenced issue's."""
    known = set(map(redact, images.placeholders))
    return tuple(image_name(each) for each in dict.fromkeys(addresses) if each not in known)


def _attachments(
    texts: Sequence[str], read: Sequence[Fetched], images: Sequence[str]
) -> tuple[str, ...]:
    bodies = [*texts, *(each.item.body for each in read)]
    names = dict(found for text in bodies for found in find_attachments(text))
    for address in images:
        names.pop(address, None)
    return tuple(names.values())

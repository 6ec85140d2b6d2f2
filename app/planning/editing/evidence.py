"""The small evidence of the edit task: cited lines, what is new, and code for the feedback."""

from collections.abc import Sequence
from dataclasses import replace

from app.codesearch.results import Passage, Query
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, IssueSource
from app.domain.revision import Revision
from app.domain.trigger import Position
from app.investigation.discussion import comment_name
from app.investigation.evidence import Evidence, fit_evidence, with_roles
from app.investigation.growth import add_passages
from app.investigation.images.result import IssueImages
from app.investigation.linked_code.follow import follow_links
from app.investigation.references import find_references
from app.investigation.selection import EvidenceItem, Priority, discussion_items, is_readable
from app.investigation.shown import SourceFile, load_file
from app.investigation.survey import Survey, survey_issue
from app.llm.limits import Limits
from app.planning.request import PlanRequest

CITED_CHARACTERS = 12_000
NEW_CODE_CHARACTERS = 24_000
"""For the files that have changed, and the lines that the feedback or a new comment links to."""
FEEDBACK_CHARACTERS = 5_000
_LINES_AROUND = 30
_LINES_OF_A_FILE = 150


async def gather_edit_evidence(
    base: Revision,
    request: PlanRequest,
    workspace: Workspace,
    source: IssueSource | None,
    limits: Limits,
    images: IssueImages,
) -> Evidence:
    found = await survey_issue(
        workspace,
        source,
        request.repository,
        request.issue,
        comments=request.comments,
        guidance=[request.earlier_references, request.guidance],
        readable_repositories=limits.readable_repositories,
        images=images,
    )
    found = await with_roles(found)
    comments = [each for each in found.comments if _is_new(each, base)]
    texts = [found.guidance[-1], *(each.body for each in reversed(comments))]
    texts += [found.issue.body] * (request.issue.body != base.issue.body)
    named = {ref.number for text in texts for ref in find_references(text, request.repository)}
    known = base.coverage.references_read
    references = [r for r in found.references if r.name not in known or r.item.number in named]
    old = {comment_name(n, c) for n, c in enumerate(found.comments, 1) if not _is_new(c, base)}
    items = [i for i in await discussion_items(found.comments, references) if i.name not in old]
    code = await _code(found, texts, base, workspace)
    room = limits.context_bytes - images.size - len(request.earlier_answers)
    evidence = await fit_evidence(found, [*code, *items], room)
    # Later revisions fetch the references that this one lists, so it keeps those of its base.
    shown = evidence.notes.references_read
    read = tuple(name for name in found.notes.references_read if name in (*known, *shown))
    return replace(evidence, notes=evidence.notes.model_copy(update={"references_read": read}))


def _is_new(comment: Comment, base: Revision) -> bool:
    read = base.thread_position
    return read is None or Position.of_last_edit(comment) > read


async def _code(
    found: Survey, new_texts: Sequence[str], base: Revision, workspace: Workspace
) -> list[EvidenceItem]:
    cited = [
        Passage(path=each.path, start=each.start_line, end=each.end_line)
        for each in base.citations
        if 1 <= each.start_line <= each.end_line
    ]
    changed = [path for path, blob in base.blobs.items() if workspace.blob_id(path) != blob]
    linked, _ = await follow_links(new_texts, workspace, found.issues)
    new = [_widened(each) for each in (*linked.lines, *(c for c in cited if c.path in changed))]
    new += [Passage(path=path, start=1, end=_LINES_OF_A_FILE) for path in (*linked.files, *changed)]
    query = Query(title="", body=new_texts[0], guidance=new_texts[0], linked=linked)
    matches = (await workspace.investigate(query, for_prompt=True)).passages

    files: dict[str, SourceFile] = {}
    items: list[EvidenceItem] = []
    for passages, room in (
        (cited, CITED_CHARACTERS),
        (new, NEW_CODE_CHARACTERS),
        (matches, FEEDBACK_CHARACTERS),
    ):
        readable = [each for each in passages if is_readable(workspace, each.path)]
        for path in sorted({each.path for each in readable} - files.keys()):
            files[path] = await load_file(workspace, path)
        items = add_passages(items, readable, files, room)
    return [replace(item, priority=Priority.CENTRAL) for item in items]


def _widened(lines: Passage) -> Passage:
    start, end = max(lines.start - _LINES_AROUND, 1), lines.end + _LINES_AROUND
    return Passage(path=lines.path, start=start, end=end)

"""Lists the items that the evidence could include, each with its section and priority."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain

from app.codesearch.results import Passage, RankedFile, Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, PullRequest
from app.investigation.commits import show_related_commits
from app.investigation.discussion import comment_name, show_comment, show_item, show_patch
from app.investigation.references import Fetched
from app.investigation.sanitizer import map_in_thread
from app.investigation.shown import Lines, Shown, SourceFile, load_file
from app.investigation.survey import RECENT_COMMENTS, Survey
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact

MAX_PATCHES = 10
LINES_AROUND_LINK = 20
_OUTSIDERS = (None, "none", "read")


class Section(IntEnum):
    """In the order of the prompt."""

    COMMENTS = 1
    REFERENCES = 2
    CONVENTIONS = 3
    MAP = 4
    FILES = 5
    TESTS = 6
    DOCS = 7
    HISTORY = 8


_KINDS = {Section.CONVENTIONS: "conventions", Section.TESTS: "test"}
_RELATIVES = {"parent": "parent issue", "sub-issue": "sub-issue"}


class Priority(IntEnum):
    """Items with a lower value are the first to get room in the budget."""

    ASKED_FOR = 1
    CENTRAL = 2
    CONTEXT = 3
    LIKELY = 4
    POSSIBLE = 5


@dataclass(frozen=True)
class EvidenceItem:
    name: str
    section: Section
    priority: Priority
    shown: Shown

    @property
    def is_discussion(self) -> bool:
        return self.section in (Section.COMMENTS, Section.REFERENCES)


@dataclass(frozen=True)
class _FileRequest:
    path: str
    section: Section
    priority: Priority
    max_lines: int
    """A file no longer than this is shown whole."""
    ranges: tuple[Lines, ...]


@dataclass(frozen=True)
class Selection:
    items: list[EvidenceItem]
    files: dict[str, SourceFile]
    """Those of the items, and of the ranking's passages."""


async def select_evidence(
    workspace: Workspace,
    found: Survey,
    extra_paths: Sequence[str],
    extra_lines: Sequence[tuple[str, int, int]],
) -> Selection:
    linked = [(each.path, each.start, each.end) for each in found.linked.lines]
    extra = [*found.linked.files, *extra_paths, *(path for path, _, _ in extra_lines)]
    requests = [
        request
        for request in _file_requests(found.ranking, found.linked.lines, extra)
        if is_readable(workspace, request.path)
    ]
    paths = {each.path for each in requests} | {each.path for each in found.ranking.passages}
    # Read one at a time: parallel reads would each start a worker, which is slower overall.
    files = {path: await load_file(workspace, path) for path in sorted(paths)}
    excerpts = [_excerpt(each, files[each.path], [*linked, *extra_lines]) for each in requests]
    discussion = await discussion_items(found.comments, found.references)
    return Selection([*_overview(found.ranking), *excerpts, *discussion], files)


async def discussion_items(
    comments: Sequence[Comment], references: Sequence[Fetched]
) -> list[EvidenceItem]:
    of_comments = await asyncio.to_thread(lambda: [*_comments(comments)])
    of_references = await map_in_thread(lambda each: [*_reference(each)], references)
    return [*of_comments, *chain(*of_references)]


def is_readable(workspace: Workspace, path: str) -> bool:
    return workspace.exists(path) and workspace.skip_reason(path) is None


def _file_requests(
    ranking: Ranking, linked: Iterable[Passage], extra: Iterable[str]
) -> list[_FileRequest]:
    """What is shown first. The rest of the budget then goes to the ranking's passages."""
    groups = (
        (ranking.files[:3], Section.FILES, Priority.CENTRAL, 150),
        (ranking.conventions[:4], Section.CONVENTIONS, Priority.CONTEXT, 120),
        (ranking.tests[:1], Section.TESTS, Priority.CONTEXT, 120),
        (ranking.tests[1:3], Section.TESTS, Priority.LIKELY, 80),
        (ranking.docs[:2], Section.DOCS, Priority.POSSIBLE, 60),
        (ranking.configuration[:2], Section.DOCS, Priority.POSSIBLE, 60),
    )
    requests: dict[str, _FileRequest] = {}
    for lines in linked:
        around = (lines.start - LINES_AROUND_LINK, lines.end + LINES_AROUND_LINK)
        first = _FileRequest(lines.path, Section.FILES, Priority.ASKED_FOR, 150, ())
        known = requests.get(lines.path, first)
        requests[lines.path] = replace(known, ranges=(*known.ranges, around))
    for files, section, priority, max_lines in groups:
        for file in files:
            requests.setdefault(
                file.path, _FileRequest(file.path, section, priority, max_lines, _ranges(file))
            )
    for path in extra:
        known = requests.get(path, _FileRequest(path, Section.FILES, Priority.CENTRAL, 200, ()))
        requests[path] = replace(known, priority=min(known.priority, Priority.CENTRAL))
    return list(requests.values())


def _ranges(file: RankedFile) -> tuple[Lines, ...]:
    return tuple((lines.start, lines.end) for lines in file.ranges)


def _excerpt(
    request: _FileRequest, file: SourceFile, extra_lines: Iterable[tuple[str, int, int]]
) -> EvidenceItem:
    cited = [(start, end) for path, start, end in extra_lines if path == request.path]
    is_short = file.length <= request.max_lines
    chosen = (
        [(1, request.max_lines)] if is_short or not request.ranges else list(_best_lines(request))
    )
    shown = file.excerpt([*cited, *chosen], _KINDS.get(request.section, "file"))
    return EvidenceItem(request.path, request.section, request.priority, shown)


def _best_lines(request: _FileRequest) -> Iterator[Lines]:
    """The ranked ranges and then the top of the file, up to `max_lines` in all."""
    left = request.max_lines
    for start, end in [*request.ranges, (1, 20)]:
        if left > 0:
            yield start, min(end, start + left - 1)
        left -= end - start + 1


def _comments(comments: Sequence[Comment]) -> Iterator[EvidenceItem]:
    """Newest first. Outsiders' comments rank lower, so that they cannot displace maintainers'."""
    for number, comment in reversed(list(enumerate(comments, 1))):
        is_recent = number > len(comments) - RECENT_COMMENTS
        if comment.author_role in _OUTSIDERS:
            priority = Priority.CONTEXT if is_recent else Priority.POSSIBLE
        else:
            priority = Priority.ASKED_FOR if is_recent else Priority.CONTEXT
        name = comment_name(number, comment)
        yield EvidenceItem(name, Section.COMMENTS, priority, show_comment(comment))


def _reference(reference: Fetched) -> Iterator[EvidenceItem]:
    name, item = reference.name, reference.item
    kind = "referenced pull request" if isinstance(item, PullRequest) else "referenced issue"
    shown = show_item(name, item, _RELATIVES.get(reference.relation, kind))
    priority = Priority.CONTEXT if reference.relation == "sub-issue" else Priority.ASKED_FOR
    yield EvidenceItem(name, Section.REFERENCES, priority, shown)
    if isinstance(item, PullRequest):
        yield from _patches(name, item)


def _patches(name: str, pull: PullRequest) -> Iterator[EvidenceItem]:
    for position, file in enumerate(pull.files):
        priority = Priority.LIKELY if position < MAX_PATCHES else Priority.POSSIBLE
        yield EvidenceItem(
            f"{name}: diff of {file.path}", Section.REFERENCES, priority, show_patch(name, file)
        )


def _overview(ranking: Ranking) -> Iterator[EvidenceItem]:
    ranked = (*ranking.files, *ranking.tests, *ranking.docs, *ranking.configuration)
    texts = {
        "repository map": ranking.repository_map,
        "ranking": "\n".join(dict.fromkeys(map(_ranking_line, ranked))),
        "further candidates": "\n".join(map(_candidate_line, ranking.further)),
    }
    for name, text in texts.items():
        priority = Priority.LIKELY if name == "further candidates" else Priority.CONTEXT
        if text:
            yield EvidenceItem(
                name, Section.MAP, priority, Shown(wrap_untrusted(name, redact(text)))
            )
    for name, shown in show_related_commits(ranking.commits):
        yield EvidenceItem(name, Section.HISTORY, Priority.LIKELY, shown)


def _candidate_line(file: RankedFile) -> str:
    return " | ".join(filter(None, [file.path, ", ".join(each.name for each in file.symbols)]))


def _ranking_line(file: RankedFile) -> str:
    symbols = ", ".join(f"{each.qualified_name} (line {each.start})" for each in file.symbols[:5])
    return " | ".join(filter(None, [file.path, file.kind, symbols, "; ".join(file.reasons)]))

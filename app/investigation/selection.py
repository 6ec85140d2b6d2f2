"""Everything that could be shown to the model at first, in the order in which it is wanted."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from app.codesearch.results import RankedFile, Ranking
from app.codesearch.workspace import Workspace
from app.domain.github import Comment, PullRequest
from app.investigation.discussion import shown_comment, shown_item, shown_patch
from app.investigation.excerpts import SourceFile, load
from app.investigation.shown import Lines, Shown
from app.investigation.survey import Survey
from app.investigation.untrusted import wrap_untrusted
from app.redaction import redact

MOST_PATCHES = 10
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


_KINDS = {Section.CONVENTIONS: "conventions", Section.TESTS: "test"}


class Priority(IntEnum):
    """What the budget pays for first."""

    ASKED_FOR = 1
    CENTRAL = 2
    CONTEXT = 3
    LIKELY = 4
    POSSIBLE = 5


@dataclass(frozen=True)
class EvidenceItem:
    name: str
    section: Section
    need: Priority
    shown: Shown


@dataclass(frozen=True)
class _Want:
    path: str
    section: Section
    need: Priority
    allowance: int
    """In lines. A file no longer than this is shown whole."""
    ranked: tuple[Lines, ...]


async def candidates(
    workspace: Workspace,
    found: Survey,
    extra_paths: Sequence[str],
    extra_lines: Sequence[tuple[str, int, int]],
) -> list[EvidenceItem]:
    extra = [*extra_paths, *(path for path, _, _ in extra_lines)]
    wants = [want for want in _wants(found.findings, extra) if _is_readable(workspace, want.path)]
    # One by one: reads side by side would each start a worker, which costs more than it saves.
    files = [await load(workspace, want.path) for want in wants]
    excerpts = [_excerpt(*pair, extra_lines) for pair in zip(wants, files, strict=True)]
    discussion = await asyncio.to_thread(lambda: [*_references(found), *_comments(found.comments)])
    return [*_overview(found.findings), *excerpts, *discussion]


def _is_readable(workspace: Workspace, path: str) -> bool:
    return workspace.exists(path) and workspace.skip_cause(path) is None


def _wants(findings: Ranking, extra: Iterable[str]) -> list[_Want]:
    groups = (
        (findings.files[:3], Section.FILES, Priority.CENTRAL, 300),
        (findings.conventions[:4], Section.CONVENTIONS, Priority.CONTEXT, 120),
        (findings.tests[:1], Section.TESTS, Priority.CONTEXT, 120),
        (findings.files[3:6], Section.FILES, Priority.LIKELY, 150),
        (findings.tests[1:3], Section.TESTS, Priority.LIKELY, 80),
        (findings.files[6:10], Section.FILES, Priority.POSSIBLE, 80),
        (findings.docs[:2], Section.DOCS, Priority.POSSIBLE, 60),
        (findings.configuration[:2], Section.DOCS, Priority.POSSIBLE, 60),
    )
    wants: dict[str, _Want] = {}
    for files, section, need, allowance in groups:
        for file in files:
            wants.setdefault(file.path, _Want(file.path, section, need, allowance, _ranges(file)))
    for path in extra:
        known = wants.get(path, _Want(path, Section.FILES, Priority.CENTRAL, 200, ()))
        wants[path] = _Want(path, known.section, Priority.CENTRAL, known.allowance, known.ranked)
    return list(wants.values())


def _ranges(file: RankedFile) -> tuple[Lines, ...]:
    return tuple((lines.start, lines.end) for lines in file.ranges)


def _excerpt(
    want: _Want, file: SourceFile, extra_lines: Iterable[tuple[str, int, int]]
) -> EvidenceItem:
    cited = [(start, end) for path, start, end in extra_lines if path == want.path]
    is_short = file.length <= want.allowance
    chosen = [(1, want.allowance)] if is_short or not want.ranked else list(_best_lines(want))
    shown = file.excerpt([*cited, *chosen], _KINDS.get(want.section, "file"))
    return EvidenceItem(want.path, want.section, want.need, shown)


def _best_lines(want: _Want) -> Iterator[Lines]:
    """The ranked ranges, and then the top of the file, while the allowance lasts."""
    left = want.allowance
    for start, end in [*want.ranked, (1, 20)]:
        if left > 0:
            yield start, min(end, start + left - 1)
        left -= end - start + 1


def _comments(comments: Sequence[Comment]) -> Iterator[EvidenceItem]:
    """A flood from outsiders can crowd out neither the maintainers nor the code."""
    for number, comment in enumerate(comments, 1):
        is_recent = number > len(comments) - 10
        outsider = Priority.CONTEXT if is_recent else Priority.POSSIBLE
        need = outsider if comment.author_role in _OUTSIDERS else Priority.ASKED_FOR
        name = f"comment {number} by {comment.author or 'a deleted account'}"
        yield EvidenceItem(name, Section.COMMENTS, need, shown_comment(comment))


def _references(found: Survey) -> Iterator[EvidenceItem]:
    for reference in found.references:
        name, item = reference.name, reference.item
        kind = "referenced pull request" if isinstance(item, PullRequest) else "referenced issue"
        yield EvidenceItem(
            name, Section.REFERENCES, Priority.ASKED_FOR, shown_item(name, item, kind)
        )
        if isinstance(item, PullRequest):
            yield from _patches(name, item)


def _patches(name: str, pull: PullRequest) -> Iterator[EvidenceItem]:
    for place, file in enumerate(pull.files):
        need = Priority.LIKELY if place < MOST_PATCHES else Priority.POSSIBLE
        yield EvidenceItem(
            f"{name}: diff of {file.path}", Section.REFERENCES, need, shown_patch(name, file)
        )


def _overview(findings: Ranking) -> Iterator[EvidenceItem]:
    ranked = (*findings.files, *findings.tests, *findings.docs, *findings.configuration)
    texts = {
        "repository map": findings.repository_map,
        "ranking": "\n".join(dict.fromkeys(map(_ranking_line, ranked))),
    }
    for name, text in texts.items():
        if text:
            yield EvidenceItem(
                name, Section.MAP, Priority.CONTEXT, Shown(wrap_untrusted(name, redact(text)))
            )


def _ranking_line(file: RankedFile) -> str:
    symbols = ", ".join(f"{each.qualified_name} (line {each.start})" for each in file.symbols[:5])
    return " | ".join(filter(None, [file.path, file.kind, symbols, "; ".join(file.reasons)]))

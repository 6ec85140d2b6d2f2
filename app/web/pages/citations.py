"""`…/lines`: the real lines behind one citation, read from GitHub when they are asked for."""

import asyncio

from aiohttp import web

from app.codesearch.hidden import HiddenPaths
from app.decoding import decode
from app.domain.answer import Answer
from app.domain.plan import Citation
from app.domain.revision import Revision
from app.errors import Failure
from app.github.policy_source import PolicySource, organization_repository
from app.notebooks import is_notebook, notebook_text
from app.redaction import is_credential_file
from app.web.access_control import github_timeout
from app.web.pages.markdown import plain
from app.web.pages.request import PageNotFound, PageRequest, VisibleIssue

MAX_LINES = 400
MAX_LINE_LENGTH = 1000

HIDDEN = Failure("hidden-path", "This file is now among the paths that Groundplan does not read.")
GONE = Failure("not-found", "GitHub no longer has this file at that commit.")


def verified_citations(revision: Revision | Answer) -> dict[Citation, int]:
    """Numbers the citations. Pages ask by number, so they cannot ask for any other lines."""
    failed = {problem.subject for problem in revision.problems}
    cited = dict.fromkeys(revision.citations)
    passed = (each for each in cited if each.label not in failed and each.path in revision.blobs)
    return {citation: number for number, citation in enumerate(passed, 1)}


async def show(policies: PolicySource, page: PageRequest) -> web.Response:
    subject = await page.subject()
    revision = await _citing(page, subject)
    by_number = {number: each for each, number in verified_citations(revision).items()}
    citation = by_number.get(page.number("citation") or 0)
    if citation is None:
        raise PageNotFound
    async with github_timeout():
        content = await _file(policies, page, subject, revision.commit, citation.path)
    lines = await asyncio.to_thread(_cited_lines, content, citation)
    return await page.respond(
        "lines",
        first=citation.start_line,
        lines=lines[:MAX_LINES],
        left_out=len(lines[MAX_LINES:]),
    )


async def _citing(page: PageRequest, subject: VisibleIssue) -> Revision | Answer:
    if (number := page.number("answer")) is None:
        return await subject.revision(page.number("revision"))
    if number > subject.overview.answer_count:
        raise PageNotFound
    return await subject.history.answer(number)


async def _file(
    policies: PolicySource, page: PageRequest, subject: VisibleIssue, commit: str, path: str
) -> bytes:
    """Applies the current policy, which may have hidden the path since the revision cited it."""
    repository = subject.repository
    shared = [organization_repository(repository)] if repository.private else []
    reader = page.services.github.reader(subject.installation_id, repository.id, also=shared)
    policy = await policies.load(reader, repository, await reader.head(repository))
    if is_credential_file(path) or path in HiddenPaths(policy.hidden_paths):
        raise HIDDEN
    content = await reader.file(repository.full_name, commit, path)
    if content is None:
        raise GONE
    return content


def _cited_lines(content: bytes, citation: Citation) -> list[str]:
    text = notebook_text(decode(content)) if is_notebook(citation.path) else decode(content)
    # The whole file is redacted, since a private key may begin above the range.
    lines = plain(text).split("\n")[citation.start_line - 1 : citation.end_line]
    return [line[:MAX_LINE_LENGTH] + "…" * (len(line) > MAX_LINE_LENGTH) for line in lines]

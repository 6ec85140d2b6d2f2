"""Where a revision stands for this viewer, given what GitHub says now. An open page asks again."""

import asyncio
from collections.abc import MutableMapping
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web

from app.config.policy.review import state_of
from app.domain.revision import Revision
from app.errors import Failure
from app.reports.issue_facts import readiness_labels, wrong_labels
from app.reports.posted_copy import CopyNotice, check_last_copy
from app.reports.staleness import Staleness, StalenessStatus, file_text, summary
from app.reports.staleness_check import TIMEOUT_SECONDS, staleness_of
from app.reports.status import NextStep, Obstacle, StatusReport, relabel_steps
from app.web.pages.request import PageRequest, VisibleIssue

FIRST_CHECK_SECONDS = 1.0
REMEMBERED_CHECKS = 256


@dataclass(frozen=True)
class ReadinessView:
    is_latest: bool
    status: StatusReport
    copy: CopyNotice
    staleness: Staleness | None
    """None until it has been checked."""
    is_labelled: bool
    wrong_labels: list[str]
    relabel: tuple[NextStep, ...]
    """What would correct them."""

    @property
    def is_stale(self) -> bool:
        return bool(self.staleness and self.staleness.status is StalenessStatus.STALE)

    @property
    def summary(self) -> str:
        return summary(self.staleness) if self.staleness else ""

    @property
    def changed_files(self) -> list[str]:
        return [file_text(file) for file in self.staleness.files] if self.staleness else []


async def first_view(page: PageRequest, subject: VisibleIssue, revision: Revision) -> ReadinessView:
    """The page must not hang on GitHub. `show` repeats these checks, and adds staleness."""
    copy, labels = await _copy_and_labels(page, subject, revision, FIRST_CHECK_SECONDS)
    return await _view(page, subject, revision, copy, labels, None)


async def show(earlier: MutableMapping[str, Staleness], page: PageRequest) -> web.Response:
    """`earlier` has recent results by the revision's digest, to spare GitHub's rate limit."""
    subject = await page.subject()
    revision = await subject.revision(page.number("revision"))
    reader, name, digest = page.reader(subject), subject.repository.full_name, revision.digest
    staleness, (copy, labels) = await asyncio.gather(
        staleness_of(revision, reader, name, earlier=earlier.get(digest)),
        _copy_and_labels(page, subject, revision, TIMEOUT_SECONDS),
    )
    earlier[digest] = staleness
    readiness = await _view(page, subject, revision, copy, labels, staleness)
    return await page.respond("staleness", subject=subject, revision=revision, readiness=readiness)


async def _copy_and_labels(
    page: PageRequest, subject: VisibleIssue, revision: Revision, seconds: float
) -> tuple[CopyNotice, tuple[str, ...] | None]:
    """The labels are None if GitHub did not tell."""
    reader, name = page.reader(subject), subject.repository.full_name

    async def copy() -> CopyNotice:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await check_last_copy(subject.history, revision.number, reader, name)
        return CopyNotice("GitHub was too slow to check the posted text.")

    async def labels() -> tuple[str, ...] | None:
        with suppress(TimeoutError, Failure):
            async with asyncio.timeout(seconds):
                return (await reader.issue(name, subject.number)).labels
        return None

    return await asyncio.gather(copy(), labels())


async def _view(
    page: PageRequest,
    subject: VisibleIssue,
    revision: Revision,
    copy: CopyNotice,
    labels: tuple[str, ...] | None,
    staleness: Staleness | None,
) -> ReadinessView:
    policy, review = subject.policy, subject.state.review
    assert review
    # A command that is under way may be about to set the label. If the issue is gone, none can.
    is_settled = not (subject.overview.unfinished or subject.overview.issue_state.is_gone)
    settled = labels if labels and is_settled else ()
    known = await subject.history.known_labels() if labels is None else labels
    return ReadinessView(
        is_latest=revision.number == subject.state.revision,
        status=await page.status(subject, revision, known, Obstacle.of(copy, staleness)),
        copy=copy,
        staleness=staleness,
        is_labelled=bool(readiness_labels(policy, known)),
        wrong_labels=wrong_labels(policy, state_of(policy, review), settled),
        relabel=relabel_steps(policy, page.participant(subject)),
    )

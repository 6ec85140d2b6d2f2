"""Runs the trial to its end, whatever stops it, and says what it cost."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

from app.cli.doctor.live.fixes import explain
from app.cli.doctor.live.privacy import PrivateText
from app.cli.doctor.live.report import Report
from app.cli.doctor.live.trial import Trial
from app.cli.doctor.result import failed
from app.cli.issue_name import IssueName, parse_issue_name
from app.errors import Failure
from app.jobs.services import Settings

INTERRUPTED_EXIT_CODE = 130
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


async def run_live(issue: str, *, as_json: bool) -> int:
    """Returns the exit code."""
    name, private = _parse(issue), PrivateText()
    private.add_environment(os.environ)
    report = Report(private, as_json=as_json)
    # The inner block reports a failure at once, and the outer one a failure to clean up.
    with _without_logs(), _cancelled_by_signals(), _reporting_failure(report):
        async with AsyncExitStack() as stack:
            with _reporting_failure(report):
                settings = Settings.load()
                private.add_secrets(settings.secrets)
                report.announce(f"{name.repository}#{name.number}", _most_dollars(settings))
                await Trial(settings, report, private, stack).run(name)
    report.summarize()
    task = asyncio.current_task()
    return INTERRUPTED_EXIT_CODE if task and task.cancelling() else int(report.has_failed)


@contextmanager
def _reporting_failure(report: Report) -> Iterator[None]:
    try:
        yield
    except asyncio.CancelledError:
        report.end(failed("Interrupted.", "Run it again to try the rest."))
    except Exception as error:
        report.end(explain(error))


def _parse(issue: str) -> IssueName:
    refusal = Failure("no-issue", "--live takes one issue, as owner/repo#N or its URL.")
    try:
        name = parse_issue_name(issue)
    except Failure:
        raise refusal from None
    if name.guidance or not name.repository:
        raise refusal
    return name


def _most_dollars(settings: Settings) -> float:
    if not settings.model.uses_model:
        return 0
    return min(settings.model.run_dollars, settings.server.daily_dollars)


@contextmanager
def _without_logs() -> Iterator[None]:
    """A log line may hold a service's words, with all that they quote."""
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def _cancelled_by_signals() -> Iterator[None]:
    """Only the first signal counts, so that a second cannot keep the cost from being stored."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    numbers = _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    for number in numbers:
        loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    try:
        yield
    finally:
        for number in numbers:
            loop.remove_signal_handler(number)

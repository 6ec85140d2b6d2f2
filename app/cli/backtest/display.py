"""A backtest on the terminal: its progress, its question and its report."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from app.backtest.plan_scores import PlanScore, PlanSummary
from app.backtest.replay import CaseResult
from app.backtest.report import Report
from app.backtest.scores import Summary
from app.cli.terminal import one_line, print_note

TITLE_CHARACTERS = 80
FILES_LISTED = 10
_INDENT = "    "


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with the name of each finished item. A log gets a line for each."""
    if not sys.stderr.isatty():
        done = count(1)
        yield lambda name: print_note(f"{label}: {next(done)}/{total} {name}")
        return
    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=total)
        yield lambda _: progress.advance(task)


def ask(question: str) -> bool:
    """Without a terminal the answer is no."""
    if sys.stdin and sys.stdin.isatty():
        print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
        with suppress(EOFError, UnicodeDecodeError):
            return input().strip().lower() in ("y", "yes")
    return False


def format_report(report: Report) -> Iterator[str]:
    for result in report.results:
        yield from (*_format_case(result), "")
    if report.results:
        yield from _format_summary(report.repository, report.summary)
        if plans := report.plan_summary:
            yield from _format_plans(report, plans)
        yield ""
    yield from format_passed_over(report.passed_over)
    if unknown := sum(result.case.edited_after_fix is None for result in report.results):
        yield f"Issues whose later comments hide whether they were edited after the fix: {unknown}."
    yield from report.notes


def format_passed_over(reasons: Mapping[str, int]) -> list[str]:
    return [f"Fixes passed over because {reason}: {number}." for reason, number in reasons.items()]


def _format_case(result: CaseResult) -> Iterator[str]:
    case, score = result.case, result.score
    yield f"{case.name}  {one_line(case.issue.title)[:TITLE_CHARACTERS]}"
    versions = f"{_INDENT}Fixed in {case.fix[:7]}, replayed at {case.commit[:7]}."
    if result.failure:
        yield f"{versions} Failed: {result.failure}"
    else:
        yield f"{versions} First request: {_kilobytes(score.request_bytes)}."
        for file in score.files[:FILES_LISTED]:
            place = f"rank {file.rank}" if file.rank else "not ranked"
            shown = f"{file.hunks_shown} of {file.hunks} hunks shown" if file.named else "not named"
            yield f"{_INDENT}{file.path}: {place}, {shown}"
        if rest := score.files[FILES_LISTED:]:
            yield f"{_INDENT}And {len(rest)} more, which --json lists."
    if result.plan:
        yield _INDENT + _format_plan(result.plan)
    yield from (_INDENT + note for note in result.notes)


def _format_plan(plan: PlanScore) -> str:
    cost = f"${plan.cost.dollars:.2f}"
    if plan.failure:
        return f"Plan ({cost}) failed: {plan.failure}"
    gold = set(plan.gold)
    return (
        f"Plan ({cost}): {len(gold.intersection(plan.planned))} of the fix's {len(gold)} files, "
        f"and {len(set(plan.comparable) - gold)} other source files."
    )


def _format_summary(repository: str, summary: Summary) -> Iterator[str]:
    failed = f" ({summary.failed} failed, and count as misses)" if summary.failed else ""
    depths = " / ".join(map(str, summary.accuracy))
    yield _row(f"Fixes of {repository}", f"{summary.cases}{failed}")
    yield _row("All of the fix's hunks are in the first request", _percent(summary.all_hunks))
    yield _row("Share of its hunks that are", _percent(summary.hunks))
    yield _row("Every changed file is at least named there", _percent(summary.named))
    yield _row(f"Acc@{depths}", " / ".join(map(_percent, summary.accuracy.values())))
    yield _row("Mean size of that request", _kilobytes(summary.request_bytes))


def _format_plans(report: Report, plans: PlanSummary) -> Iterator[str]:
    failed = f" ({plans.failed} failed, and count as empty)" if plans.failed else ""
    yield _row(f"Plans by {report.model}", f"{plans.plans}{failed}")
    yield _row("Precision of their source files", _percent(plans.precision))
    yield _row("Recall", _percent(plans.recall))
    yield _row("Cost", f"${plans.dollars:.2f} (estimated: ${report.likely_dollars:.2f})")


def _row(name: str, value: str) -> str:
    return f"{name:<48} {value}"


def _percent(percent: float | None) -> str:
    return "n/a" if percent is None else f"{percent:.1f}%"


def _kilobytes(size: float | None) -> str:
    return "n/a" if size is None else f"{size / 1000:.0f} KB"

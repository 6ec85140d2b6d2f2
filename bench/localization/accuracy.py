"""Scores cases as `groundplan backtest` does: on the planner's real first request."""

import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from app.backtest.cases import Case as ReplayedCase
from app.backtest.replay import CaseResult, Replay, offline_repository
from app.backtest.scores import DEPTHS, Score, Summary, summarize
from app.codesearch.ranking.weights import FittedWeights
from app.codesearch.workspace import Workspace, Workspaces
from app.domain.github import Issue
from app.llm.limits import Limits
from bench.localization.cases import Case, HistoryCase, in_replay_order

AnyCase = Case | HistoryCase
Outcome = tuple[AnyCase, Score]

COLUMNS = (*(f"Acc@{depth}" for depth in DEPTHS), "All hunks", "Hunks", "Named")
# The least for each of the columns, in percent.
TARGETS = {Case: (60, 80, 86, 0, 0, 0), HistoryCase: (60, 72, 84, 60, 73, 92)}
MAX_REQUEST_BYTES = 150_000


async def score_cases(
    cases: Sequence[AnyCase], code: Path, cache: Path, weights: Mapping[str, FittedWeights]
) -> list[Outcome]:
    """`code` holds the releases or the bare clones. `weights` are by project."""
    outcomes = []
    async with Workspaces(cache) as workspaces:
        for case in in_replay_order(cases, code):
            result = await _score(case, case.folder(code), workspaces, weights[case.project])
            outcomes.append((case, result.score))
            print(f"{len(outcomes)}/{len(cases)} {case.id} {result.failure or ''}", file=sys.stderr)
    return outcomes


async def _score(
    case: AnyCase, folder: Path, workspaces: Workspaces, weights: FittedWeights
) -> CaseResult:
    """With no access to issues, since a reference could lead to the fix itself."""

    @asynccontextmanager
    async def open_workspace(_: object) -> AsyncIterator[Workspace]:
        async with (
            workspaces.local_commit(folder, case.commit)
            if isinstance(case, HistoryCase)
            else workspaces.local(folder)
        ) as workspace:
            workspace.weights = weights
            yield workspace

    replay = Replay(open_workspace, offline_repository(case.project), Limits())
    issue = Issue(number=0, title=case.title, body=case.body)
    return await replay.score(ReplayedCase(issue=issue, gold=case.gold))


def report(outcomes: Sequence[Outcome]) -> bool:
    """Prints the table, and says whether the targets are met."""
    print(f"| Cases | Number | Failed | {' | '.join(COLUMNS)} | Request |")
    print("|---" * (4 + len(COLUMNS)) + "|")
    groupings: tuple[Callable[[AnyCase], str], ...] = (
        lambda _: "All",
        lambda case: case.language,
        _number_of_files,
        lambda case: case.project,
    )
    for name_of in groupings:
        groups = defaultdict(list)
        for case, score in outcomes:
            groups[name_of(case)].append(score)
        for name in sorted(groups, key=str.lower):
            _print_row(name, summarize(groups[name]))
    return all(
        _meets(summarize(scores), targets)
        for kind, targets in TARGETS.items()
        if (scores := [score for case, score in outcomes if isinstance(case, kind)])
    )


def _number_of_files(case: AnyCase) -> str:
    return {1: "1 file", 2: "2 files"}.get(len(case.gold_files), "3 files or more")


def _percentages(summary: Summary) -> tuple[float | None, ...]:
    return (*summary.accuracy.values(), summary.all_hunks, summary.hunks, summary.named)


def _meets(summary: Summary, targets: Sequence[float]) -> bool:
    pairs = zip(_percentages(summary), targets, strict=True)
    is_small = (summary.request_bytes or 0) <= MAX_REQUEST_BYTES
    return is_small and all((percent or 0) >= target for percent, target in pairs)


def _print_row(name: str, summary: Summary) -> None:
    figures = ("n/a" if each is None else f"{each:.1f}" for each in _percentages(summary))
    size = f"{summary.request_bytes / 1000:.0f} KB" if summary.request_bytes else "n/a"
    print(f"| {name} | {summary.cases} | {summary.failed} | {' | '.join(figures)} | {size} |")

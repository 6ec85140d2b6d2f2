"""One backtest: find the fixes, score each for free, and then, if agreed, pay for plans."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.backtest.cases import Case
from app.backtest.finder import CaseFinder
from app.backtest.plan_scores import PlanScore, likely_dollars
from app.backtest.replay import Replay, failed_plan
from app.backtest.report import Report
from app.cli.backtest.display import ask, format_passed_over, progress_bar
from app.cli.backtest.project import Access, Project, read_access
from app.cli.checkout import make_workspaces
from app.cli.images import image_source
from app.cli.terminal import print_note
from app.codesearch.hidden import HiddenPaths
from app.config.model_settings import ModelSettings
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.dated import DatedReader
from app.handlers.plan import policy_requirements
from app.llm.budget import Budget
from app.llm.connect import open_model, prices_for
from app.llm.limits import Limits
from app.llm.route import route_for

EASIER_TEST = (
    "Commit messages stand in for the issues. This is another, easier test: a message is written "
    "after the fix, and often names the code that it changed."
)
# Plans that fail one after another have a common cause, such as a refused key.
MAX_FAILURES_IN_A_ROW = 3
_INTERRUPTED = Failure("interrupted", "The run was interrupted.")


def run_backtest(project: Project, count: int, *, with_plans: bool, is_agreed: bool) -> Report:
    settings = ModelSettings.load()
    if with_plans:
        _require_a_model(settings)
    backtest = _Backtest(project, settings)
    try:
        # The question is asked between two event loops, because inside one Ctrl-C cannot end it.
        access = asyncio.run(backtest.score(count))
        if with_plans and backtest.agree_on_cost(access, is_agreed=is_agreed):
            asyncio.run(backtest.plan(access))
    except KeyboardInterrupt:
        backtest.report.interrupted = True
        backtest.report.notes.append("Interrupted. The figures are of what was finished.")
    return backtest.report


def _require_a_model(settings: ModelSettings) -> None:
    if not settings.uses_model:
        raise Failure("needs-model", "--plan needs a model, and GROUNDPLAN_MODEL is none.")
    route_for(settings)


class _Backtest:
    def __init__(self, project: Project, settings: ModelSettings) -> None:
        self._project = project
        self._settings = settings
        self.report = Report()

    async def score(self, count: int) -> Access:
        async with self._connect() as api:
            reader = DatedReader(api)
            access = await read_access(self._project, reader)
            self._describe(access)
            cases = await self._find(access, reader, count)
            async with self._replay(access, api) as replay:
                with progress_bar("Replaying", len(cases)) as advance:
                    for case in cases:
                        self.report.results.append(await replay.score(case))
                        advance(case.name)
        return access

    def agree_on_cost(self, access: Access, *, is_agreed: bool) -> bool:
        report, prices = self.report, prices_for(self._settings)
        sizes = [size for result in report.results if (size := result.score.request_bytes)]
        if not sizes:
            return False
        report.model = self._settings.model
        report.likely_dollars = sum(likely_dollars(size, prices) for size in sizes)
        print_note(
            f"Plans: {len(sizes)}, by {report.model}. Likely cost: ${report.likely_dollars:.2f}. "
            f"The cap for each plan allows ${len(sizes) * self._limits(access).dollars:.2f} in all."
        )
        if access.offline_because and access.policy.source.origin != "repository":
            print_note("An organization's policy cannot be read offline, so no path is hidden.")
        if is_agreed or ask("Run the model?"):
            return True
        report.notes.append("The model was not run. Answer yes in a terminal, or add --yes.")
        return False

    async def plan(self, access: Access) -> None:
        results, failures = self.report.results, 0
        wanted = [position for position, result in enumerate(results) if not result.failure]
        async with (
            open_model(self._settings) as model,
            self._connect() as api,
            self._replay(access, api) as replay,
        ):
            assert model
            with progress_bar("Planning", len(wanted)) as advance:
                for position in wanted:
                    if failures == MAX_FAILURES_IN_A_ROW:
                        self.report.notes.append(f"Stopped after {failures} plans in a row failed.")
                        return
                    case = results[position].case
                    budget = Budget(replay.limits, prices_for(self._settings))
                    try:
                        plan = await replay.plan(case, model, budget)
                    except asyncio.CancelledError:  # What was spent on it must still be reported.
                        self._add_plan(position, failed_plan(case, _INTERRUPTED, budget))
                        raise
                    self._add_plan(position, plan)
                    failures = failures + 1 if plan.failure else 0
                    advance(case.name)

    def _add_plan(self, position: int, plan: PlanScore) -> None:
        results = self.report.results
        results[position] = results[position].model_copy(update={"plan": plan})

    def _describe(self, access: Access) -> None:
        self.report.repository = access.repository.full_name
        if access.offline_because:
            self.report.issues_from = "commit-messages"
            self.report.notes += [f"GitHub was not read. {access.offline_because}", EASIER_TEST]

    async def _find(self, access: Access, reader: DatedReader, count: int) -> list[Case]:
        finder = CaseFinder(
            self._project.history,
            None if access.offline_because else reader,
            access.repository.full_name,
            HiddenPaths(access.policy.hidden_paths),
        )
        self.report.passed_over = finder.passed_over
        cases: list[Case] = []
        try:
            with progress_bar("Finding fixes", count) as advance:
                async for case in finder.cases(self._project.tip):
                    cases.append(case)
                    advance(case.name)
                    if len(cases) == count:
                        return cases
        except Failure as failure:
            hint = "" if self._project.github.token else " GITHUB_TOKEN allows more requests."
            cause = failure.message + (hint if failure.code == "github-rate-limit" else "")
            if not cases:
                raise Failure(failure.code, cause) from None
            self.report.notes.append(f"The search for fixes ended early. {cause}")
        else:
            await self._explain_shortage(finder, access, len(cases), count)
        return cases

    async def _explain_shortage(
        self, finder: CaseFinder, access: Access, found: int, count: int
    ) -> None:
        """Raises a `Failure` if no fix was found."""
        sentences = [
            f"Fixes that can be replayed: {found} of the {count} wanted. "
            f"Changes read: {finder.changes_read:,}."
        ]
        if await asyncio.to_thread(self._project.history.is_shallow):
            sentences.append("This is a shallow clone: `git fetch --unshallow` gets the rest.")
        if found:
            self.report.notes.append(" ".join(sentences))
            return
        sentences += format_passed_over(finder.passed_over)
        if access.offline_because:
            sentences.append('A commit is taken for a fix if its subject says "fix" or "bug".')
            sentences.append(f"GitHub was not read. {access.offline_because}")
        else:
            sentences.append(
                f'A fix must close an issue of {access.repository.full_name}, as "Fixes #12" does. '
                "For a fork, give --repo. --offline uses commit messages in place of issues."
            )
        raise Failure("no-fixes", " ".join(sentences))

    def _limits(self, access: Access) -> Limits:
        return access.policy.limits.lower(Limits.of(self._settings))

    @asynccontextmanager
    async def _connect(self) -> AsyncIterator[GitHubAPI]:
        github = self._project.github
        token = FixedToken(github.token.get_secret_value() if github.token else None)
        async with connect(github.api_url) as connection:
            yield GitHubAPI(connection, token)

    @asynccontextmanager
    async def _replay(self, access: Access, api: GitHubAPI) -> AsyncIterator[Replay]:
        path, hidden = self._project.history.path, access.policy.hidden_paths
        server_url = self._project.github.server_url
        async with make_workspaces(show_progress=False) as workspaces:
            yield Replay(
                lambda case: workspaces.local_commit(path, case.commit, hidden=hidden),
                access.repository,
                self._limits(access),
                policy_requirements(access.policy),
                DatedReader(api),
                lambda case: image_source(api, server_url, access.repository, case.issue.number),
            )

"""Prepares a bare `/plan` that nobody wrote, and gives it to the server's own handler."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.cli.doctor.live import results
from app.cli.doctor.live.ledger import CostLedger
from app.cli.doctor.live.model import ReportingModel
from app.cli.doctor.live.privacy import PrivateText
from app.cli.doctor.live.report import Report, Step
from app.cli.doctor.live.request import admit, find_issue
from app.cli.doctor.result import ok, skipped
from app.cli.github_app import connect_app
from app.cli.issue_name import IssueName
from app.codesearch.worker_process import IndexProgress
from app.codesearch.workspace import Workspace, Workspaces
from app.github.threads import ThreadLoader
from app.handler_api.context import CommandContext
from app.handler_api.outcome import Outcome
from app.handlers.plan import plan
from app.jobs.context import build_context, limits_of
from app.jobs.deadline import Deadline
from app.jobs.engine import Engine
from app.jobs.metrics import StageTimer
from app.jobs.services import Services, Settings
from app.llm.budget import Budget
from app.llm.connect import open_model, prices_for
from app.markdown import count_of
from app.store import plans
from app.store.opening import has_store, open_database, require_writable
from app.store.records import Admission, CommandRecord


@dataclass
class Trial:
    settings: Settings
    report: Report
    private: PrivateText
    stack: AsyncExitStack

    async def run(self, name: IssueName) -> None:
        report, services = self.report, await self._open_services()
        report.end(results.of_settings(self.settings), then=Step.INSTALLATION)

        record = await find_issue(services, name, report)
        self.private.add(record.event.issue.title, record.event.issue.body)

        report.begin(Step.POLICY)
        admission = await admit(services.github, record.event)
        self.private.add(admission.policy.instructions.planning)
        limits = limits_of(services, admission)
        report.end(results.of_policy(admission, limits), then=Step.ISSUE)

        deadline = Deadline(limits.deadline_seconds)
        async with deadline.enforced():
            context = await self._context(services, record, admission, deadline)
            thread = await context.services.read_thread()
            self.private.add(*(comment.body for comment in thread.comments))
            report.end(ok(f"Read, with {count_of(len(thread.comments), 'comment')}."))
            report.begin(Step.SNAPSHOT)
            outcome = await plan(context)
        self._finish(context, outcome)

    async def _open_services(self) -> Services:
        settings, enter = self.settings, self.stack.enter_async_context
        model, server = await enter(open_model(settings.model)), settings.server
        if not (model or has_store(server)):  # There is no cost to store.
            server = server.model_copy(update={"data_dir": self._temporary_folder(None)})
        database = await enter(open_database(server))
        await require_writable(database, server)
        github = await enter(connect_app(settings.github, is_read_only=True))
        # An empty cache makes git fetch, and keeps no source afterwards.
        workspaces = Workspaces(
            self._temporary_folder(server.data_dir if server.data_dir.is_dir() else None),
            history_commits=server.history_commits,
            on_progress=self._on_index_progress,
        )
        engine = Engine(database, server, "doctor")  # Never started, so it takes no job.
        return Services(settings, database, engine, github, model, await enter(workspaces))

    def _temporary_folder(self, parent: Path | None) -> Path:
        folder = TemporaryDirectory(prefix="doctor-", dir=parent, ignore_cleanup_errors=True)
        return Path(self.stack.enter_context(folder))

    async def _context(
        self, services: Services, record: CommandRecord, admission: Admission, deadline: Deadline
    ) -> CommandContext:
        """The server's context, with the trial's ledger and reports.

        The command is in no table, so what the context would store in its row goes nowhere.
        """
        state = await services.database.read(plans.state, record.key)
        timer = StageTimer(services.metrics)
        context = build_context(services, ThreadLoader(), record, admission, state, timer, deadline)
        planning, report, prices = context.services, self.report, prices_for(self.settings.model)
        real = services.model
        model = ReportingModel(real, prices, report, self.private) if real else None

        def before_call() -> None:
            assert model
            model.report_survived_failure()
            report.begin(Step.MODEL)
            deadline.allow_wrap_up()

        ledger = CostLedger(record, services, before_call)
        self.stack.push_async_callback(ledger.close)

        @asynccontextmanager
        async def open_workspace(commit: str) -> AsyncIterator[Workspace]:
            async with planning.open_workspace(commit) as workspace:
                report.end(ok(f"{count_of(len(workspace.paths), 'file')}."), then=Step.HISTORY)
                report.end(await results.of_history(workspace), then=Step.IMAGES)
                if not model:
                    report.end(skipped("An outline reads none."), then=Step.EVIDENCE)
                yield workspace

        reporting = replace(
            planning,
            model=model,
            budget=Budget(
                planning.budget.limits, prices, ledger, model.retry_policy if model else None
            ),
            open_workspace=open_workspace,
            report_stage=self._on_stage,
            report_images=lambda images: report.end(results.of_images(images), then=Step.EVIDENCE),
            report_evidence=lambda found: report.end(results.of_evidence(found), then=Step.MODEL),
        )
        return replace(context, services=reporting)

    def _on_index_progress(self, _: IndexProgress) -> None:
        if self.report.step is Step.SNAPSHOT:
            self.report.end(ok("git fetched that commit."), then=Step.INDEX)

    async def _on_stage(self, stage: str) -> None:
        if stage == "plan" and not self.settings.model.uses_model:
            self.report.end(ok("The files were ranked."), then=Step.MODEL)
            self.report.end(skipped("None is used: the plan is an outline."), then=Step.CHECKS)

    def _finish(self, context: CommandContext, outcome: Outcome) -> None:
        assert outcome.revision
        assert outcome.state
        if isinstance(model := context.services.model, ReportingModel):
            model.report_survived_failure()
        self.report.begin(Step.CHECKS)
        self.report.end(results.of_checks(outcome.revision), then=Step.RENDERING)
        page_url = self.settings.page_url(context.event)
        self.report.end(
            results.of_rendering(outcome.revision, outcome.state, context.policy, page_url)
        )

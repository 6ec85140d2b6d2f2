"""The server's settings, and the long-lived services that all jobs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import SecretStr

from app.codesearch.workspace import Workspaces
from app.config.github_settings import AppSettings, LoginSettings
from app.config.model_settings import ModelSettings
from app.config.notify_settings import NotifySettings
from app.config.server_settings import CatchUpSettings, ServerSettings
from app.domain.events import CommandEvent
from app.github.app import GitHubApp
from app.jobs.engine import Engine
from app.jobs.metrics import Metrics
from app.llm.model import Model
from app.reports.plan import PlanReport
from app.reports.staleness_check import staleness_by_app
from app.store.database import Database


@dataclass(frozen=True)
class Settings:
    github: AppSettings
    model: ModelSettings
    server: ServerSettings
    login: LoginSettings = field(default_factory=LoginSettings)
    catch_up: CatchUpSettings = field(default_factory=CatchUpSettings)
    notify: NotifySettings = field(default_factory=NotifySettings)

    @classmethod
    def load(cls, environ: Mapping[str, str] | None = None, folder: Path | None = None) -> Self:
        return cls(
            AppSettings.load(environ, folder),
            ModelSettings.load(environ, folder),
            ServerSettings.load(environ, folder),
            LoginSettings.load(environ, folder),
            CatchUpSettings.load(environ, folder),
            NotifySettings.load(environ, folder),
        )

    @property
    def secrets(self) -> list[str]:
        values = [value for group in vars(self).values() for _, value in group]
        values += [route.address for route in self.notify.routes]
        return [value.get_secret_value() for value in values if isinstance(value, SecretStr)]

    def page_url(self, event: CommandEvent) -> str | None:
        base = self.server.url
        return base and f"{base}/plans/{event.repository.full_name}/{event.issue.number}"


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    engine: Engine
    github: GitHubApp
    model: Model | None
    workspaces: Workspaces
    metrics: Metrics = field(default_factory=Metrics)


async def with_staleness(services: Services, report: PlanReport) -> PlanReport:
    """Never fails. If the check cannot be made, the staleness is `unknown`, with the cause."""
    return report.with_staleness(
        await staleness_by_app(report.content, services.github, report.repository)
    )

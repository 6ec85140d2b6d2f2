"""The long-lived parts that every job shares."""

from dataclasses import dataclass, field

from app.config.github_settings import AppSettings
from app.config.model_settings import ModelSettings
from app.config.server_settings import ServerSettings
from app.github.app import GitHubApp
from app.github.events import CommentEvent
from app.investigation.workspace import Workspaces
from app.jobs.engine import Engine
from app.jobs.metrics import Metrics
from app.llm.model import Model
from app.store.database import Database


@dataclass(frozen=True)
class Settings:
    github: AppSettings
    model: ModelSettings
    server: ServerSettings

    def page_url(self, event: CommentEvent) -> str | None:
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

"""The staleness of a plan from the local store, with whatever credentials are at hand."""

from urllib.parse import urlsplit

from app.config.github_settings import AppSettings, GitHubAddresses, GitHubSettings
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.app import GitHubApp
from app.github.reader import GitHubReader
from app.reports.plan import PlanReport
from app.reports.staleness import Staleness, unknown
from app.reports.staleness_check import staleness_by_app, staleness_of


async def checked_here(report: PlanReport) -> PlanReport:
    """What cannot be found out is `unknown`, with the cause, and never an error."""
    try:
        return report.with_staleness(await _staleness(report))
    except Failure as failure:
        return report.with_staleness(unknown(failure.message))


async def _staleness(report: PlanReport) -> Staleness:
    settings = _app_settings() or GitHubSettings.load()
    _require_the_plans_host(report, settings)
    async with connect(settings.api_url) as connection:
        if isinstance(settings, AppSettings):
            github = GitHubApp(connection, settings.app_id, settings.key)
            return await staleness_by_app(report.content, github, report.repository)
        reader = GitHubReader(GitHubAPI(connection, _own_token(report, settings)))
        return await staleness_of(report.content, reader, report.repository)


def _app_settings() -> AppSettings | None:
    try:
        return AppSettings.load()
    except Failure:
        return None


def _require_the_plans_host(report: PlanReport, settings: GitHubAddresses) -> None:
    """Another GitHub must learn no private name or path, and its answer would mean nothing."""
    repository = report.content.repository
    home = repository.url.removesuffix(f"/{repository.full_name}")
    if home.lower() != settings.server_url.lower():
        cause = f"The repository is on {home}, and GITHUB_SERVER_URL names another GitHub."
        raise Failure("another-github", cause)
    host, api_host = urlsplit(home).hostname, urlsplit(settings.api_url).hostname
    if settings.came_from_file("api_url") and api_host not in (host, f"api.{host}"):
        cause = f"The repository is on {home}, and GITHUB_API_URL in .env names another host."
        raise Failure("another-github", cause)


def _own_token(report: PlanReport, settings: GitHubSettings) -> FixedToken:
    if settings.token is None and report.content.repository.private:
        cause = "The repository is private. Set GITHUB_TOKEN, or the App's settings."
        raise Failure("no-credentials", cause)
    return FixedToken(settings.token.get_secret_value() if settings.token else None)

"""Loading a stored plan for `show`, `export` and `mcp`: from a server, or the local database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import aiohttp
from pydantic import ValidationError

from app.cli.issue_name import parse_issue_name
from app.config.environment import read_env_file
from app.config.github_settings import AppSettings, GitHubAddresses, GitHubSettings
from app.config.server_settings import RemoteSettings, StorageSettings
from app.errors import Failure
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.app import GitHubApp
from app.github.reader import GitHubReader
from app.github.session import open_session, read_body
from app.reports.answers import AnswersReport, answers_report
from app.reports.plan import NoPlan, PlanReport, history_of, plan_report
from app.reports.staleness import Staleness, unknown
from app.reports.staleness_check import staleness_by_app, staleness_of
from app.store.history import History
from app.store.opening import has_store, open_database
from app.values import Value

ReportT = TypeVar("ReportT", PlanReport, AnswersReport)

_GROUNDPLAN_SETTINGS = {"GITHUB_APP_ID", "GROUNDPLAN_DATA_DIR"}


# The server may use a quarter of this time to check staleness.
TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10)


class _ErrorBody(Value):
    code: str
    message: str


async def load_plan(name: str, revision: int | None) -> PlanReport:
    """Load a plan from the server if its URL and a token are set, else from the local database."""
    repository, issue = _parse_issue(name)
    remote = RemoteSettings.load()
    if remote.url and remote.token:
        token = remote.token.get_secret_value()
        return await fetch_plan(remote.url, token, repository, issue, revision)
    async with _local_history(repository, issue) as history:
        report = await plan_report(history, repository, revision)
    return await add_staleness(report)


async def load_answers(name: str) -> AnswersReport:
    """Load an issue's answers, from where `load_plan` would load its plan."""
    repository, issue = _parse_issue(name)
    remote = RemoteSettings.load()
    if remote.url and remote.token:
        token, path = remote.token.get_secret_value(), f"{repository}/{issue}/answers"
        return await _fetch(AnswersReport, remote.url, token, path, {})
    async with _local_history(repository, issue) as history:
        return await answers_report(history, repository)


@asynccontextmanager
async def _local_history(repository: str, issue: int) -> AsyncIterator[History]:
    settings = _storage_settings()
    if not has_store(settings):
        raise NoPlan(
            f"There is no plan for {repository}#{issue}: {settings.data_dir} holds no database. "
            "Set GROUNDPLAN_URL and GITHUB_TOKEN to ask the server, or GROUNDPLAN_DATA_DIR or "
            "DATABASE_URL as the server has them."
        )
    async with open_database(settings) as database:
        yield await history_of(database, repository, issue)


def _storage_settings() -> StorageSettings:
    """Read the storage settings, ignoring a `.env` that belongs to another project.

    Its DATABASE_URL names that project's database, and opening a database migrates it.
    """
    is_ours = _GROUNDPLAN_SETTINGS & read_env_file(Path(".env"), _GROUNDPLAN_SETTINGS).keys()
    return StorageSettings.load() if is_ours else StorageSettings.load_without_file()


def _parse_issue(name: str) -> tuple[str, int]:
    try:
        named = parse_issue_name(name)
    except Failure:
        named = None
    if named is None or named.repository is None:
        raise Failure("no-issue", "Name the issue as owner/repo#12, or by its URL.")
    return named.repository, named.number


async def fetch_plan(
    url: str, token: str, repository: str, issue: int, revision: int | None
) -> PlanReport:
    query = {} if revision is None else {"revision": revision}
    return await _fetch(PlanReport, url, token, f"{repository}/{issue}", query)


async def _fetch(
    kind: type[ReportT], url: str, token: str, path: str, query: dict[str, int]
) -> ReportT:
    status, body = await _get(f"{url}/api/v1/plans/{path}", query, token)
    try:
        if status == 200:
            return kind.model_validate_json(body)
        raise _failure(status, _ErrorBody.model_validate_json(body))
    except ValidationError:
        cause = "a redirect, which is not followed" if 300 <= status < 400 else "no plan"
        message = f"{_host(url)} answered {status} with {cause}. Check GROUNDPLAN_URL."
        raise Failure("bad-answer", message) from None


async def _get(address: str, query: dict[str, int], token: str) -> tuple[int, bytes]:
    headers = {"authorization": f"Bearer {token}"}
    try:
        async with (
            open_session(TIMEOUT) as session,
            session.get(address, params=query, headers=headers, allow_redirects=False) as response,
        ):
            return response.status, await read_body(response)
    except (TimeoutError, aiohttp.ClientError, ValueError) as error:
        cause = f"{_host(address)} could not be reached ({type(error).__name__})"
        raise Failure("server-unavailable", f"{cause}. Check GROUNDPLAN_URL.") from None


def _failure(status: int, error: _ErrorBody) -> Failure:
    if status == 401:
        return Failure(error.code, f"The server refused GITHUB_TOKEN. {error.message}")
    if status == 404:
        return NoPlan(error.message)
    return Failure(error.code, error.message)


def _host(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2]


async def add_staleness(report: PlanReport) -> PlanReport:
    """Add the plan's staleness. If the check fails, the staleness is `unknown`, with the cause."""
    try:
        return report.with_staleness(await _check_staleness(report))
    except Failure as failure:
        return report.with_staleness(unknown(failure.message))


async def _check_staleness(report: PlanReport) -> Staleness:
    settings = _app_settings() or GitHubSettings.load()
    _require_same_host(report, settings)
    async with connect(settings.api_url) as connection:
        if isinstance(settings, AppSettings):
            github = GitHubApp(connection, settings.app_id, settings.key)
            return await staleness_by_app(report.content, github, report.repository)
        reader = GitHubReader(GitHubAPI(connection, _user_token(report, settings)))
        return await staleness_of(report.content, reader, report.repository)


def _app_settings() -> AppSettings | None:
    try:
        return AppSettings.load()
    except Failure:
        return None


def _require_same_host(report: PlanReport, settings: GitHubAddresses) -> None:
    """Refuse to ask a GitHub host other than the plan's own.

    That host would learn private names and paths, and its answer would be meaningless.
    """
    repository = report.content.repository
    server_url = repository.url.removesuffix(f"/{repository.full_name}")
    if server_url.lower() != settings.server_url.lower():
        cause = f"The repository is on {server_url}, and GITHUB_SERVER_URL names another GitHub."
        raise Failure("another-github", cause)
    host, api_host = urlsplit(server_url).hostname, urlsplit(settings.api_url).hostname
    if settings.came_from_file("api_url") and api_host not in (host, f"api.{host}"):
        cause = f"The repository is on {server_url}, and GITHUB_API_URL in .env names another host."
        raise Failure("another-github", cause)


def _user_token(report: PlanReport, settings: GitHubSettings) -> FixedToken:
    if settings.token is None and report.content.repository.private:
        cause = "The repository is private. Set GITHUB_TOKEN, or the App's settings."
        raise Failure("no-credentials", cause)
    return FixedToken(settings.token.get_secret_value() if settings.token else None)

"""Checks that try what the server and its users will do: reach it, log in, and fetch source."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from app.cli.doctor.github_checks import GitHubChecks, account_of
from app.cli.doctor.result import DoctorResult, failed, ok, skipped, warning
from app.codesearch.workspace import Workspaces
from app.config.github_settings import GitHubAddresses, LoginSettings
from app.config.server_settings import ServerSettings
from app.domain.github import Repository
from app.errors import Failure
from app.github import registration
from app.github.login import CALLBACK_PATH, LoginClient
from app.github.session import open_session

SERVER_TIMEOUT = aiohttp.ClientTimeout(total=10)
FETCH_SECONDS = 60


async def server() -> list[DoctorResult]:
    try:
        url = ServerSettings.load().url
    except Failure:
        url = None  # The `settings` check reports this.
    if url is None:
        return [skipped("It needs valid settings, with GROUNDPLAN_URL.")]
    try:
        async with (
            open_session(SERVER_TIMEOUT) as session,
            session.get(f"{url}/readyz", allow_redirects=False) as response,
        ):
            status, text = response.status, await response.content.read(200)
    except (TimeoutError, aiohttp.ClientError) as error:
        fix = "Start `groundplan serve`. If it runs, check GROUNDPLAN_URL, DNS and the proxy."
        return [failed(f"{url} gave this machine no answer ({type(error).__name__}).", fix)]
    if (status, text) == (200, b"ok"):
        return [ok(f"{url} is ready, as seen from this machine. GitHub's way there was not tried.")]
    fix = "See the server's log. If that answer is not Groundplan's, check the proxy before it."
    return [failed(f"{url}/readyz answered {status}: {text.decode(errors='replace')}", fix)]


async def login(on: GitHubChecks) -> list[DoctorResult]:
    settings, url = LoginSettings.load(), on.server.url if on.server else None
    if not (settings.client_id and settings.client_secret and url):
        return [skipped(f"It needs {', '.join(settings.missing(url))}.")]
    if settings.client_id != on.app.get("client_id", settings.client_id):
        fix = f"Set GITHUB_CLIENT_ID to {on.app['client_id']}."
        return [failed("GITHUB_CLIENT_ID is not this App's.", fix)]
    client = LoginClient(
        on.github.as_app.connection,
        settings.server_url,
        settings.client_id,
        settings.client_secret.get_secret_value(),
        url + CALLBACK_PATH,
    )
    if not await client.check_credentials():
        fix = "Generate a client secret on the App's settings page, and set it."
        return [failed("GitHub refuses GITHUB_CLIENT_SECRET, so nobody can log in.", fix)]
    untried = f"Only a real login can try the callback URL, which must be {client.callback_url}."
    return [ok(f"GitHub accepts the client secret. {untried}")]


async def fetch(on: GitHubChecks) -> list[DoctorResult]:
    for installation in await registration.installations(on.github.as_app):
        is_served = on.server is None or on.server.serves(account_of(installation))
        if is_served and not installation.get("suspended_at"):
            key = installation["id"]
            if repository := await registration.smallest_repository(on.github.as_app, key):
                return [await _fetch(repository, await on.github.git_token(key, repository.id))]
    return [skipped("It needs a repository in an active installation that is served.")]


async def _fetch(repository: Repository, token: str) -> DoctorResult:
    name, url = repository.full_name, GitHubAddresses.load().git_url(repository.full_name)
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            async with (
                asyncio.timeout(FETCH_SECONDS),
                Workspaces(Path(folder)) as workspaces,
                workspaces.remote(repository.id, url, token, branch=repository.default_branch),
            ):
                return ok(f"git fetched {name}. No other repository was tried.")
    except TimeoutError:
        fix = "Unless the repository is very large, check git's way to GitHub, and HTTPS_PROXY."
        return warning(f"{name} was not fetched and read within {FETCH_SECONDS} s.", fix)
    except Failure as failure:
        if failure.code == "empty-repository":
            return ok(f"git reached {name}, which is empty. No other repository was tried.")
        fix = "Check git itself, GITHUB_SERVER_URL, HTTPS_PROXY and GIT_SSL_CAINFO."
        return failed(f"{name}: {failure}", fix)

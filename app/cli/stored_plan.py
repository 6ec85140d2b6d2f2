"""Finding the stored plan that a person names on the command line."""

from pathlib import Path

from app.cli.freshness import checked_here
from app.cli.plan.named_issue import issue_named_in
from app.cli.served_plan import served_plan
from app.config.environment import read_env_file
from app.config.remote_settings import RemoteSettings
from app.config.server_settings import StorageSettings
from app.errors import Failure
from app.reports.plan import NoPlan, PlanReport, history_of, plan_report
from app.store.opening import has_store, open_database

_SIGNS_OF_OURS = {"GITHUB_APP_ID", "GROUNDPLAN_DATA_DIR"}


async def stored_plan(name: str, revision: int | None) -> PlanReport:
    """From the server, given its address and a token for it, and otherwise from the local store."""
    repository, issue = _issue_in(name)
    remote = RemoteSettings.load()
    if remote.url and remote.token:
        token = remote.token.get_secret_value()
        return await served_plan(remote.url, token, repository, issue, revision)
    return await checked_here(await _local_plan(repository, issue, revision))


async def _local_plan(repository: str, issue: int, revision: int | None) -> PlanReport:
    settings = _storage()
    if not has_store(settings):
        raise NoPlan(
            f"There is no plan for {repository}#{issue}: {settings.data_dir} holds no database. "
            "Set GROUNDPLAN_URL and GITHUB_TOKEN to ask the server, or GROUNDPLAN_DATA_DIR or "
            "DATABASE_URL as the server has them."
        )
    async with open_database(settings) as database:
        return await plan_report(
            await history_of(database, repository, issue), repository, revision
        )


def _storage() -> StorageSettings:
    """Another project's `.env` names that project's database, which opening would migrate."""
    is_ours = _SIGNS_OF_OURS & read_env_file(Path(".env"), _SIGNS_OF_OURS).keys()
    return StorageSettings.load() if is_ours else StorageSettings.load_without_file()


def _issue_in(name: str) -> tuple[str, int]:
    try:
        named = issue_named_in(name)
    except Failure:
        named = None
    if named is None or named.repository is None:
        raise Failure("no-issue", "Name the issue as owner/repo#12, or by its URL.")
    return named.repository, named.number

"""Finding the stored plan that a person names on the command line."""

from app.cli.local.named_issue import issue_named_in
from app.config.server_settings import StorageSettings
from app.errors import Failure
from app.reports.plan import NoPlan, PlanReport, history_of, plan_report
from app.store.opening import has_store, open_database


async def stored_plan(name: str, revision: int | None) -> PlanReport:
    repository, issue = _issue_in(name)
    settings = StorageSettings.load()
    if not has_store(settings):
        raise NoPlan(
            f"There is no plan for {repository}#{issue}: {settings.data_dir} holds no database. "
            "Set GROUNDPLAN_DATA_DIR or DATABASE_URL as the server has them."
        )
    async with open_database(settings) as database:
        return await plan_report(
            await history_of(database, repository, issue), repository, revision
        )


def _issue_in(name: str) -> tuple[str, int]:
    try:
        named = issue_named_in(name)
    except Failure:
        named = None
    if named is None or named.repository is None:
        raise Failure("no-issue", "Name the issue as owner/repo#12, or by its URL.")
    return named.repository, named.number

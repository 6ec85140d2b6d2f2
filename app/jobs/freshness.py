"""A report with its staleness, for the server's pages and its API."""

from app.jobs.services import Services
from app.reports.plan import PlanReport
from app.reports.staleness.check import staleness_by_app


async def checked(services: Services, report: PlanReport) -> PlanReport:
    """What cannot be found out is `unknown`, with the cause, and never an error."""
    return report.with_staleness(
        await staleness_by_app(report.content, services.github, report.repository)
    )

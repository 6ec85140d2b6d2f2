"""Follows an issue that is renamed, closed, reopened, transferred or deleted."""

import asyncio
import logging

from app.domain.events import IssueChange
from app.domain.issue_state import IssueState
from app.errors import Failure
from app.jobs.services import Services
from app.store import issue_states

logger = logging.getLogger(__name__)

LONGEST_LOOKUP_SECONDS = 3


async def record_change(services: Services, change: IssueChange) -> None:
    """Payloads cannot order two changes of the same second, so GitHub is asked for the result."""
    is_in_doubt = await services.database.write(issue_states.apply_change, change)
    if is_in_doubt and (current := await _as_it_is_now(services, change)):
        await services.database.write(issue_states.apply_change, current)


async def _as_it_is_now(services: Services, change: IssueChange) -> IssueChange | None:
    reader = services.github.reader(change.installation_id, change.repository.id)
    try:
        async with asyncio.timeout(LONGEST_LOOKUP_SECONDS):
            issue = await reader.issue(change.repository.full_name, change.issue.number)
    except (Failure, TimeoutError) as error:
        cause = str(error) or "GitHub did not answer in time."
        logger.warning("Took delivery %s as its issue's latest change. %s", change.delivery, cause)
        return None
    return change.model_copy(update={"issue": issue, "issue_state": IssueState.of(issue)})

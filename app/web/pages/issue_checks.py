"""Asks GitHub about the listed issues whose titles and states no `issues` event keeps current."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from cachetools import TTLCache

from app.domain.github import Repository
from app.errors import Failure
from app.github.people import PersonClient
from app.github.registration import get_app
from app.jobs.services import Services
from app.store import issue_states
from app.store.listing import ListedPlan
from app.store.records import IssueKey
from app.web.access_control import CACHE_SIZE, Viewer

RECHECK_SECONDS = 60
LONGEST_WAIT_SECONDS = 2


class IssueChecks:
    def __init__(self, services: Services) -> None:
        self._services = services
        clock = services.github.clock.seconds
        self._checked: TTLCache[IssueKey, bool] = TTLCache(CACHE_SIZE, RECHECK_SECONDS, clock)
        self._events: TTLCache[str, list[str]] = TTLCache(1, RECHECK_SECONDS, clock)

    async def update(
        self, viewer: Viewer, repositories: Mapping[int, Repository], rows: Sequence[ListedPlan]
    ) -> bool:
        """Returns whether any was checked. If GitHub is slow or fails, what is stored stays."""
        due = [row for row in rows if not (row.issue_state.is_gone or row.key in self._checked)]
        # Marked first, so that an outage delays one page in a minute and not every page.
        self._checked.update({row.key: True for row in due})
        # The viewer's own token spares the installation's rate limit.
        client = PersonClient(self._services.github.as_app.connection, viewer.token)
        with suppress(TimeoutError, Failure):
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                if due and await self._has_event():
                    # No event has told of what happened under an earlier release.
                    due = [row for row in due if row.seen_at is None]
                await asyncio.gather(
                    *(self._check(client, repositories[row.repository_id], row) for row in due)
                )
        return bool(due)

    async def _has_event(self) -> bool:
        if (events := self._events.get("events")) is None:
            app = await get_app(self._services.github.as_app) or {}
            events = self._events["events"] = app.get("events", [])
        return "issues" in events

    async def _check(self, client: PersonClient, repository: Repository, row: ListedPlan) -> None:
        with suppress(Failure):
            facts = await client.issue_facts(repository, row.issue, row.title)
            await self._services.database.write(issue_states.note_look_up, row.key, facts)

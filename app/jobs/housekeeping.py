"""Periodic cleanup."""

from datetime import datetime, timedelta

from app.domain.events import InstallationEvent
from app.jobs.services import Services
from app.store import retention
from app.store.tables import utc_now

FINISHED_JOBS_KEPT = timedelta(hours=1)


class Housekeeping:
    """Deletes the source and plans of removed repositories, and old jobs and history."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._deleted: set[tuple[int, datetime, bool]] = set()

    async def record(self, event: InstallationEvent) -> None:
        await self._services.database.write(retention.apply_access_change, event)

    async def delete_cached_source(self) -> None:
        """Delete removed repositories from this node's cache, and again after their last run."""
        removed = await self._services.database.read(retention.removed_repositories)
        for repository_id, _, _ in removed - self._deleted:
            await self._services.workspaces.forget(repository_id)
        self._deleted = removed

    async def prune(self) -> None:
        database, settings, now = self._services.database, self._services.settings.server, utc_now()
        await self.delete_cached_source()
        await database.write(retention.purge_removed, now - timedelta(settings.removed_days))
        await database.write(retention.prune_history, now - timedelta(settings.history_days))
        await self._services.engine.prune(now - FINISHED_JOBS_KEPT)

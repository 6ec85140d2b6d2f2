"""A real `groundplan serve` process, with the sandbox and a scripted model in this one."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app.sandbox.content import Issue, Repository
from app.sandbox.git import Files
from app.sandbox.github import Sandbox
from app.store.database import SQLITE_FILE
from tests.support import plans
from tests.support.deployment import FILES, ROLES, environment_for
from tests.support.messages_server import MessagesServer, text
from tests.support.processes import Nodes

LONGEST_WAIT_SECONDS = 1200
# Each issue draws other words, so that no plan profits from what the ranker kept of the last.
SUBJECTS = [
    "QuerySet.bulk_create",
    "ModelAdmin.get_form",
    "URLResolver.reverse",
    "FileField.clean",
    "Paginator.page",
    "Template.render",
    "MigrationLoader.load_disk",
    "SessionBase.cycle_key",
    "EmailMessage.attach",
    "HttpResponse.set_cookie",
    "BaseFormSet.is_valid",
    "LocMemCache.incr",
    "Signal.send_robust",
]
FAULTS = ("ignores its arguments", "crashes on SQLite", "loses the time zone", "mangles Unicode")
# With this much text a delivery is about 14 KB, as real ones are.
DETAIL = "It should do what its documentation says, as it did in the release before this. " * 62


@dataclass
class Rig:
    github: Sandbox
    repository: Repository
    folder: Path
    url: str
    pid: int

    def new_issue(self) -> Issue:
        number = len(self.repository.issues)
        subject, fault = SUBJECTS[number % len(SUBJECTS)], FAULTS[number % len(FAULTS)]
        body = f"Calling `{subject}()` {fault}.\n\n{DETAIL}"
        return self.github.add_issue(self.repository, f"{subject}() {fault}", body)

    async def payload(self, issue: Issue, body: str) -> dict[str, Any]:
        comment = await self.github.comment(issue, "maintainer", body, deliver=False)
        assert comment.delivery
        return comment.delivery.payload

    async def plan(self) -> float:
        """Seconds from `/plan --comment` on a new issue to its comment."""
        issue, started = self.new_issue(), time.perf_counter()
        await self.github.comment(issue, "maintainer", "/plan --comment")
        await self.github.until(lambda: issue.bot_comments, LONGEST_WAIT_SECONDS)
        assert "## Action Plan" in issue.bot_comments[0].body, issue.bot_comments[0].body
        return time.perf_counter() - started

    def statuses(self) -> dict[str, int]:
        with closing(sqlite3.connect(self.folder / "data" / SQLITE_FILE)) as database:
            return dict(database.execute("SELECT status, count(*) FROM commands GROUP BY status"))

    async def drained(self) -> None:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            while self.statuses().keys() & {"received", "waiting", "running"}:  # noqa: ASYNC110
                await asyncio.sleep(0.2)

    def megabytes(self) -> float:
        """Resident now, in the server and every process under it."""
        return _resident_kilobytes(self.pid) / 1024


@asynccontextmanager
async def rig(files: Files | Path = FILES, model_seconds: float = 0) -> AsyncIterator[Rig]:
    async def answer(request: Any) -> Any:
        await asyncio.sleep(model_seconds)
        return text(plans.clean_answer(request.body))

    with TemporaryDirectory(prefix="groundplan-load-") as name:
        folder = Path(name)
        async with Sandbox() as github, MessagesServer(script=answer) as model:
            github.rate_limit = 10**9  # It is the server that is measured, not its waiting.
            repository = github.add_repository("acme/demo", files, roles=ROLES)
            async with Nodes(environment_for(github, model, folder / "data"), folder) as nodes:
                node = await nodes.start(runs_per_hour=1000, daily_dollars=1000)
                github.webhook_url = node.webhook_url
                yield Rig(github, repository, folder, node.url, node.process.pid)


def _resident_kilobytes(pid: int) -> int:
    total = 0
    with suppress(FileNotFoundError, ProcessLookupError):
        process = Path(f"/proc/{pid}")
        total = int((process / "statm").read_text().split()[1]) * 4
        for children in process.glob("task/*/children"):
            with suppress(FileNotFoundError, ProcessLookupError):
                total += sum(_resident_kilobytes(int(c)) for c in children.read_text().split())
    return total

"""The real server between the sandbox and a scripted Messages service.

verdict = await bot.say("/plan --comment")   # Returns once the command has ended.
assert bot.github.writes.kinds() == ["comment"]
"""

import asyncio
import os
from contextlib import AsyncExitStack

import sqlalchemy as sa

from app.github.issue_webhooks import label_trigger
from app.jobs.services import Settings
from app.reports.plan import history_of, plan_report
from app.store import commands, tables
from app.web.server import serving
from tests.support import plans
from tests.support.messages_server import held, text
from tests.support.reuse import copy_empty_database

SOURCE = "src/client.py"
FILES = {
    "README.md": "# Demo\n\nA client that retries.\n",
    SOURCE: "def fetch(url):\n    while True:\n        if reply := attempt(url):\n"
    "            return reply  # retries never stop\n",
    "tests/test_client.py": "from src.client import fetch\n\n\ndef test_fetch():\n    fetch('x')\n",
}
ROLES = {"maintainer": "write", "colleague": "write", "owner": "admin", "triager": "triage"}
POLICY = ".github/groundplan.yml"
_VERDICT = sa.select(tables.commands.c.verdict).where(tables.commands.c.id == sa.bindparam("id"))


def clean_reply(request):
    return text(plans.clean_answer(request.body, SOURCE))


def environment_for(github, model, data_dir, database_url=None):
    return {
        "GITHUB_API_URL": github.api_url,
        "GITHUB_SERVER_URL": github.server_url,
        "GITHUB_APP_ID": github.app_id,
        "GITHUB_PRIVATE_KEY": github.private_key,
        "GITHUB_WEBHOOK_SECRET": github.webhook_secret,
        "GROUNDPLAN_DATA_DIR": str(data_dir),
        "GROUNDPLAN_WRITE_INTERVAL": "0",
        "GROUNDPLAN_RETRY_SECONDS": "0.001",
        "GROUNDPLAN_CATCH_UP_SECONDS": "0",
        "GROUNDPLAN_DRAIN_SECONDS": "0.2",
        "DATABASE_URL": database_url or "",
        **model.environment(),
    }


def clean_environment():
    """For a subprocess: none of the developer's own settings."""
    ours = ("GITHUB_", "GROUNDPLAN_", "ANTHROPIC_", "DATABASE_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def _verdict(connection, command_id):
    """Polled often, and a whole record is slow to parse."""
    return connection.execute(_VERDICT, {"id": command_id}).scalar_one()


class Deployment:
    def __init__(self, github, model, folder, database_url=None):
        self.github = github
        self.model = model
        self.folder = folder
        self.environment = environment_for(github, model, folder / "data", database_url)
        self.repository = github.add_repository("acme/demo", FILES, roles=ROLES)
        self.issue = self.new_issue()
        self.server = None
        self._running = AsyncExitStack()
        self._script = []
        model.script = self._next_reply

    def new_issue(self, title="Retries never stop", body="`fetch` retries for ever.", **options):
        repository = options.pop("repository", self.repository)
        return self.github.add_issue(repository, title, body, **options)

    def set_policy(self, policy, **files):
        return self.github.commit(self.repository, {POLICY: policy, **files})

    def model_says(self, *replies):
        """The model's next replies. After them, and for a None, it gives clean answers.

        If a whole plan or design is next when it is asked for edits, it declares a new approach.
        """
        self._script.extend(text(reply) if isinstance(reply, str) else reply for reply in replies)

    def hold_the_model(self):
        """Its next reply, a clean plan, sets `reached` and then waits for `release()`."""
        self.model_says(slow := held(text(plans.plan_answer(SOURCE))))
        return slow

    async def start(self, **settings):
        """`daily_dollars=1` stands for GROUNDPLAN_DAILY_DOLLARS=1."""
        self.environment |= {f"GROUNDPLAN_{k.upper()}": str(v) for k, v in settings.items()}
        loaded = Settings.load(self.environment, self.folder)
        copy_empty_database(loaded.server)
        self.server = await self._running.enter_async_context(serving(loaded, "127.0.0.1", 0))
        self.github.webhook_url = f"{self.server.url}/webhook"
        return self

    async def stop(self):
        await self._running.aclose()
        self.server = None

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    @property
    def database(self):
        return self.server.services.database

    async def send(self, body, by="maintainer", issue=None, **options):
        return await self.github.comment(issue or self.issue, by, body, **options)

    async def say(self, body, by="maintainer", issue=None, **options):
        """Send a command, and return its verdict."""
        return await self.ended(await self.send(body, by, issue, **options))

    async def label(self, name, by="maintainer", issue=None):
        """Add a label, and return the verdict on it."""
        return await self.label_ended(await self.github.label(issue or self.issue, by, name))

    async def label_ended(self, delivery):
        assert delivery.status == 202
        return await self._verdict_on(label_trigger(delivery.payload).id)

    async def redeliver(self, comment):
        await self.github.deliver(comment)
        return await self.ended(comment)

    async def record(self, comment):
        return await self.database.read(commands.get, comment.id)

    async def ended(self, comment):
        assert comment.status == 202
        return await self._verdict_on(comment.id)

    async def _verdict_on(self, command_id):
        async with asyncio.timeout(90):
            while not (verdict := await self.database.read(_verdict, command_id)):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return verdict

    async def reacted(self, comment, *names):
        await self.github.until(lambda: set(comment.reaction_names) == set(names), 20)

    async def report(self, issue=None, revision=None):
        issue = issue or self.issue
        name = issue.repository.full_name
        return await plan_report(
            await history_of(self.database, name, issue.number), name, revision
        )

    @property
    def posts(self):
        return [comment.body for comment in self.issue.bot_comments]

    def _next_reply(self, request):
        upcoming = self._script[0] if self._script else None
        words = getattr(getattr(upcoming, "reply", upcoming), "text", None)
        if plans.is_written_in_full(words) and "# Task: the edits" in request.text:
            return text(plans.NEW_APPROACH)
        reply = self._script.pop(0) if self._script else None
        return (reply(request) if callable(reply) else reply) or clean_reply(request)

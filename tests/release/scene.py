"""The GitHub on which a release's database is recorded, and on which it is restored."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import count

import sqlalchemy as sa

from app.sandbox.github import Sandbox
from tests.release.pinned import read_json
from tests.support.deployment import POLICY, SOURCE, Deployment
from tests.support.messages_server import MessagesServer
from tests.support.operator import Operator
from tests.support.pages import open_site

# Stored ids and commit SHAs follow from these values, so none of them may change.
START = 1_767_225_600.5
FIRST_ID = 4_000_000_001
ROLES = {"maintainer": "write", "colleague": "write"}
FILES = {
    "README.md": "# Client\n\n`fetch` retries.\n",
    SOURCE: "def fetch(url):\n    while True:\n        if reply := attempt(url):\n"
    "            return reply\n",
    "tests/test_client.py": "from src.client import fetch\n\n\ndef test_fetch():\n    fetch('x')\n",
}
OWN_POLICY = "signals: {plan-ask: {}}\napprovals: {count: 2, requires: [plan-ask]}\n"
PATCH = "@@ -2,1 +2,1 @@\n-    while True:\n+    for _ in range(LIMIT):"
PLAIN, STRICT = "example/plain", "example/strict"

APPROVED, PRIVATE, BLOCKED = (PLAIN, 1), (PLAIN, 2), (PLAIN, 3)
# Where each unfinished job was when the server was killed.
BEFORE_DESIGN, BEFORE_POST, AFTER_POST, BEFORE_ADMISSION = ((PLAIN, n) for n in range(4, 8))
PULL_REQUEST = 8
HALF_APPROVED = (STRICT, 1)

METRICS_TOKEN = "for-the-metrics"
LEDGER = "SELECT id, sender, tokens_in, tokens_out, dollars FROM model_calls ORDER BY id"


def name_of(issue):
    return "{}#{}".format(*issue)


def path_of(issue):
    return "/plans/{}/{}".format(*issue)


class Scene:
    def __init__(self, github, model, folder, database_url):
        github.clock.freeze()
        github.clock.advance(START - github.clock())
        self.deployment = Deployment(github, model, folder, database_url)
        self.github, self.folder, self.database_url = github, folder, database_url
        self.environment = self.deployment.environment
        self.operator = Operator(self.environment)
        self.site = None
        for login in (*ROLES, "reporter", "contributor", github.bot.login):
            github.user(login)
        github.next_id = count(FIRST_ID).__next__
        plain = github.add_repository(PLAIN, FILES, roles=ROLES)
        strict = github.add_repository(STRICT, FILES | {POLICY: OWN_POLICY}, roles=ROLES)
        for repository in [plain] * (PULL_REQUEST - 1) + [strict]:
            github.add_issue(repository, "Retries never stop", "`fetch` retries for ever.")
        github.add_pull_request(plain, "Bound the loop", files={SOURCE: PATCH})
        self.remote = {"GITHUB_TOKEN": github.personal_token("maintainer")}

    def issue(self, issue):
        repository, number = issue
        return self.github.names[repository].issues[number]

    async def send(self, issue, body, by="maintainer"):
        self.github.clock.advance(5)
        return await self.github.comment(self.issue(issue), by, body)

    async def say(self, issue, body, by="maintainer"):
        return await self.succeeded(await self.send(issue, body, by))

    async def succeeded(self, comment):
        await self.github.until(lambda: set(comment.reaction_names) - {"eyes"}, 90)
        assert "rocket" in comment.reaction_names, comment.body
        return comment

    async def report(self, issue, query=""):
        page = await self.site.api("maintainer", path_of(issue) + query)
        assert page.status == 200, page.html
        return json.loads(page.html)

    def sqlite(self):
        (self.folder / "data").mkdir(exist_ok=True)
        return closing(sqlite3.connect(self.folder / "data" / "groundplan.sqlite"))

    def query(self, statement):
        if self.database_url:
            with self._postgresql() as connection:
                return [list(row) for row in connection.exec_driver_sql(statement)]
        with self.sqlite() as database:
            return [list(row) for row in database.execute(statement)]

    async def restore(self, recording):
        """The database, and the comments that GitHub had when the server was killed."""
        dump = (recording / "database.sql").read_text(encoding="utf-8")
        if self.database_url:
            with self._postgresql() as connection:
                connection.connection.driver_connection.execute(dump)
                connection.connection.commit()
        else:
            with self.sqlite() as database:
                database.executescript(dump)
        for old in read_json(recording / "comments.json"):
            self.github.clock.advance(old["second"] - self.github.clock.second())
            self.github.next_id = count(old["id"]).__next__
            await self.github.comment(
                self.issue(old["issue"]), old["by"], old["body"], deliver=False
            )
        self.github.clock.advance(60)

    @asynccontextmanager
    async def serving(self):
        own = {"GROUNDPLAN_METRICS_TOKEN": METRICS_TOKEN, "GROUNDPLAN_TAKEOVER_SECONDS": "3"}
        async with open_site(self.deployment, **own) as self.site:
            yield self

    def _postgresql(self):
        url = sa.make_url(self.database_url).set(drivername="postgresql+psycopg")
        return sa.create_engine(url, poolclass=sa.NullPool).connect()


@asynccontextmanager
async def open_scene(folder, database_url=None):
    async with Sandbox() as github, MessagesServer() as model:
        yield Scene(github, model, folder, database_url)
        github.faults.clear()

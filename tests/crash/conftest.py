from contextlib import closing

import pytest

from app.config.server_settings import StorageSettings
from app.sandbox.github import Sandbox
from app.store.database import Database
from app.store.database import database_url as url_of
from tests.support.deployment import SOURCE, Deployment
from tests.support.messages_server import MessagesServer, held, text
from tests.support.plans import design_answer, plan_answer, stage_of
from tests.support.processes import Nodes


class Site(Deployment):
    """A deployment whose servers are processes. Deliveries go to the node last named in `at`."""

    database = None
    nodes = None

    def at(self, node):
        self.github.webhook_url = node.webhook_url
        return self

    async def start_node(self, **settings):
        node = await self.nodes.start(**settings)
        self.at(node)
        return node

    def hold_the_design(self):
        """The next run gets its plan, and then waits for `release()`."""
        self.model_says(plan_answer(SOURCE), slow := held(text(design_answer())))
        return slow

    @property
    def calls(self):
        return [(each.headers["x-node"], stage_of(each.body)) for each in self.model.requests]


@pytest.fixture
async def site(tmp_path, database_url):
    async with Sandbox() as github, MessagesServer() as model:
        site = Site(github, model, tmp_path, database_url)
        url = url_of(StorageSettings.load(site.environment, tmp_path))
        with closing(Database(url)) as site.database:
            async with Nodes(site.environment, tmp_path) as site.nodes:
                yield site

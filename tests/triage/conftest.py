"""A shop on the sandbox, triaged through the real reader, index and SDK."""

from dataclasses import dataclass

import pytest_asyncio

from app.codesearch.workspace import Workspace, Workspaces
from app.github.api import FixedToken, GitHubAPI, connect
from app.github.rate_limits import RateLimiter
from app.github.reader import GitHubReader
from app.llm.budget import Budget
from app.llm.connect import open_model
from app.llm.limits import Limits
from app.llm.prices import Prices
from app.sandbox.content import Repository
from app.sandbox.github import Sandbox
from app.triage.pipeline import TriageRequest, run_triage
from tests.support.messages_server import MessagesServer
from tests.support.triage import BODY, FILES, LABELS, TITLE


@dataclass
class Shop:
    github: Sandbox
    repository: Repository
    reader: GitHubReader
    workspace: Workspace
    server: MessagesServer

    def issue(self, title, body, **options):
        return self.github.add_issue(self.repository, title, body, **options).number

    async def triage(self, *replies, number=None, limits=None, **fields):
        """With no replies, there is no model."""
        self.server.queue(*replies)
        request = TriageRequest(
            repository=await self.reader.repository("acme/shop"),
            issue=await self.reader.issue("acme/shop", number or self.issue(TITLE, BODY)),
            **{"labels": LABELS} | fields,
        )
        async with open_model(self.server.settings()) as model:
            return await run_triage(
                request,
                workspace=self.workspace,
                source=self.reader,
                model=model if replies else None,
                budget=Budget(limits or Limits(), Prices.of(4, 20)),
            )


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def workspaces(tmp_path_factory):
    async with Workspaces(tmp_path_factory.mktemp("cache")) as workspaces:
        yield workspaces


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def premises(workspaces):
    async with Sandbox() as github, connect(github.api_url) as connection:
        repository = github.add_repository("acme/shop", FILES)
        token = FixedToken(github.personal_token("maintainer"))
        rate_limiter = RateLimiter(retry_seconds=0, longest_wait=1)
        reader = GitHubReader(GitHubAPI(connection, token, rate_limiter=rate_limiter))
        address = f"{github.server_url}/acme/shop.git"
        async with workspaces.remote(repository.id, address, None, branch="main") as workspace:
            yield github, repository, reader, workspace


@pytest_asyncio.fixture(loop_scope="module")
async def shop(premises):
    github, repository, _, _ = premises
    repository.issues.clear()
    github.requests.clear()
    github.clock.advance(61)  # A new minute of searches.
    async with MessagesServer() as server:
        yield Shop(*premises, server)
    github.faults.clear()
    assert github.writes.kinds(reactions=True) == []
    assert [asked.rejected for asked in server.requests if asked.rejected] == []

import pytest

from app.github.api import FixedToken, GitHubAPI, connect
from app.github.rate_limits import RateLimiter
from app.github.reader import GitHubReader
from app.reports.staleness_check import staleness_of
from app.sandbox.git import Symlink
from app.sandbox.github import Sandbox
from tests.support import plans

FILES = {
    "src/client.py": "".join(f"line {number}\n" for number in range(1, 11)),
    "src/a b#c?.py": "odd = True\n",
    "poetry.lock": "x" * (1024 * 1024 + 1),
    "link.py": Symlink("src/client.py"),
    "README.md": "# Demo\n",
}
CHANGES = {"src/a b#c?.py": "delete", "poetry.lock": "modify", "link.py": "modify"}


class Planned:
    """A revision of the sandbox's repository, made without the pipeline."""

    def __init__(self, github, reader):
        self.github, self.reader = github, reader
        self.repository = github.add_repository("acme/demo", FILES)
        self.issue = github.add_issue(self.repository, "Retries", "They never stop.\nAt all.")

    async def plan(self):
        repository = await self.reader.repository("acme/demo")
        head = await self.reader.head(repository)
        changes = CHANGES | {plans.NEW_FILE: "create"}
        self.revision = plans.revision(
            repository=repository,
            issue=await self.reader.issue("acme/demo", self.issue.number),
            commit=head,
            plan=plans.action_plan(
                files=[{"path": path, "action": action} for path, action in changes.items()],
                findings=[plans.finding("src/client.py", 2, 3)],
            ),
            design=plans.design(findings=[plans.finding("src/client.py", 8, 8)]),
            blobs={
                path: (await self.reader.blob("acme/demo", head, path)).id
                for path in ("src/client.py", *CHANGES)
            },
        )
        return self

    def commit(self, files, **options):
        return self.github.commit(self.repository, files, **options)

    async def staleness(self, **options):
        return await staleness_of(self.revision, self.reader, "acme/demo", **options)


@pytest.fixture
async def planned():
    async with Sandbox() as github, connect(github.api_url) as connection:
        api = GitHubAPI(connection, FixedToken(None), rate_limiter=RateLimiter(retry_seconds=0))
        yield await Planned(github, GitHubReader(api)).plan()
        github.faults.clear()

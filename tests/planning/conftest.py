"""A small real repository, indexed once, and a way to run the pipeline on it."""

import subprocess

import pytest
import pytest_asyncio

from app.codesearch.workspace import Workspaces
from app.config.policy.load import built_in_policy
from app.domain.github import Issue
from app.llm.budget import Budget
from app.llm.limits import Limits
from app.llm.prices import Prices
from app.planning.pipeline import make_revision
from app.planning.request import Mode, PlanRequest, PolicyRequirements
from tests.support.plans import REPOSITORY

FILES = {
    "src/client.py": '''"""Sends requests."""

from src.backoff import delay


class Client:
    def send(self, request):
        while True:  # retries until the request succeeds
            if response := self.attempt(request):
                return response
            delay()
''',
    "src/backoff.py": "import time\n\n\ndef delay():\n    time.sleep(1)  # between retries\n",
    "src/ledger.py": "".join(f"ENTRY_{number} = {number}\n" for number in range(1, 901)),
    "src/odd name#1.py": "VALUE = 1\n",
    "tests/test_client.py": "from src.client import Client\n\n\ndef test_retries():\n"
    "    assert Client().send\n",
    "docs/client.md": "# The client\n\nThe client retries a request that fails.\n",
    "logo.png": "\0\1\2",
}
ISSUE = Issue(number=12, title="The client retries for ever", body="`Client.send` never gives up.")


def commit_all(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.test"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Work", "--no-gpg-sign"]):
        subprocess.run(["git", *identity, *arguments], cwd=folder, check=True)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def workspaces(tmp_path_factory):
    async with Workspaces(tmp_path_factory.mktemp("cache")) as opened:
        yield opened


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def workspace(workspaces, tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    commit_all(folder, FILES)
    async with workspaces.local(folder) as opened:
        yield opened


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def later_workspace(workspaces, tmp_path_factory):
    """The same repository at another commit, where `src/client.py` has changed."""
    folder = tmp_path_factory.mktemp("later")
    commit_all(folder, FILES | {"src/client.py": "# Moved down.\n" + FILES["src/client.py"]})
    async with workspaces.local(folder) as opened:
        yield opened


@pytest.fixture
def plan(workspace):
    """`revise=` names the revision to start from, and `body=` replaces the issue's."""

    async def run(model, *, revise=None, body=None, limits=None, at=None, source=None, **fields):
        issue = ISSUE if body is None else ISSUE.model_copy(update={"body": body})
        request = {"repository": REPOSITORY, "issue": issue, "requested_by": "maintainer"}
        request["expectations"] = PolicyRequirements(plan_sections=built_in_policy().sections.plan)
        if revise:
            request |= {"previous": revise, "mode": Mode.REVISE, "number": revise.number + 1}
        told = {"on_stage": fields.pop("on_stage")} if "on_stage" in fields else {}
        return await make_revision(
            PlanRequest(**request | fields),
            workspace=at or workspace,
            source=source,
            model=model,
            budget=Budget(limits or Limits(), Prices.of(4, 20)),
            **told,
        )

    return run

import asyncio
import json

import pytest
from typer.testing import CliRunner

from app.cli.main import build
from app.sandbox.github import Sandbox
from tests.support.messages_server import MessagesServer, text
from tests.support.past_fixes import CLIENT, FILES, PastFixes
from tests.support.plans import clean_answer


class Backtests(PastFixes):
    def __init__(self, github, model, folder):
        super().__init__(github, folder / "work")
        self.model = model
        self.environment = model.environment() | {
            "GITHUB_API_URL": github.api_url,
            "GITHUB_SERVER_URL": github.server_url,
            "GITHUB_TOKEN": github.personal_token("maintainer"),
            "GITHUB_REPOSITORY": "",
            "GROUNDPLAN_MODEL": "",
            "GROUNDPLAN_DATA_DIR": str(folder / "data"),
        }

    async def run(self, *arguments, path=None, **environment):
        return await asyncio.to_thread(
            CliRunner().invoke,
            build(["backtest"]),
            ["backtest", "--path", str(path or self.folder), *arguments],
            env=self.environment | environment,
            catch_exceptions=False,
        )

    async def report(self, *arguments, **options):
        result = await self.run("--json", *arguments, **options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)


@pytest.fixture
async def project(tmp_path, monkeypatch, warm_workers):
    monkeypatch.chdir(tmp_path)  # Away from a developer's own `.env`.
    answers = MessagesServer(script=lambda request: text(clean_answer(request.body, CLIENT)))
    async with Sandbox() as github, answers as model:
        project = Backtests(github, model, tmp_path)
        project.commit("Start", FILES)
        yield project
        assert github.writes.kinds(reactions=True) == []

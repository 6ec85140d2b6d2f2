"""The whole loop, with the real server, against a GitHub that we did not write."""

import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import unused_port

from app.config.github_settings import AppSettings
from app.config.model_settings import ModelSettings
from app.config.server_settings import ServerSettings
from app.jobs.services import Settings
from app.reports.plan import history_of, plan_report
from app.sandbox.git import AUTHOR_EMAIL, AUTHOR_NAME, BareRepository
from app.sandbox.state import timestamp
from app.store import commands
from app.store.records import Status
from app.web.server import serving
from tests.conformance.emulator import REPOSITORY, emulating
from tests.support.deployment import FILES, POLICY, SOURCE, clean_reply, environment_for
from tests.support.messages_server import MessagesServer

SOURCES = FILES | {POLICY: "version: 1\nroles:\n  approve: admin\n"}


@pytest.fixture
async def git(tmp_path, aiohttp_server):
    """The emulator has no git transport, so git itself serves the same commit."""
    repository = BareRepository(tmp_path / "demo.git", "main")
    commit = repository.resolve(repository.commit(SOURCES, "Start\n", "main", 1_700_000_000))

    async def upload_pack(request):
        wants = await request.read() or None
        answer = await asyncio.to_thread(repository.upload_pack, "version=2", wants)
        kind = "result" if wants else "advertisement"
        return web.Response(body=answer, content_type=f"application/x-git-upload-pack-{kind}")

    application = web.Application()
    application.router.add_route("*", f"/{REPOSITORY}.git/{{service:.+}}", upload_pack)
    server = await aiohttp_server(application)
    return SimpleNamespace(url=str(server.make_url("")), commit=commit)


@pytest.fixture
async def port():
    return unused_port()


@pytest.fixture
async def github(tmp_path, git, port):
    addresses = {"server_url": git.url, "webhook_url": f"http://127.0.0.1:{port}/webhook"}
    async with emulating(tmp_path, unused_port(), **addresses) as emulator:
        author = {"name": AUTHOR_NAME, "email": AUTHOR_EMAIL, "date": timestamp(git.commit.time)}
        await emulator.copy_commit(SOURCES, git.commit, author)
        await emulator.ask("PUT", "/collaborators/maintainer", permission="push")
        await emulator.ask("PUT", "/collaborators/owner", permission="admin")
        await emulator.ask("POST", "/issues", title="Retries never stop", body="See `fetch`.")
        yield emulator


@pytest.fixture
async def database(tmp_path, github, port):
    """The database of a running server."""
    async with MessagesServer() as model:
        model.script = clean_reply
        environment = environment_for(github, model, tmp_path / "data")
        groups = (AppSettings, ModelSettings, ServerSettings)
        settings = Settings(*(group.load(environment, tmp_path) for group in groups))
        async with serving(settings, "127.0.0.1", port) as server:
            yield server.services.database


async def verdict_of(database, comment_id):
    async with asyncio.timeout(90):
        while True:
            record = await database.read(commands.get, comment_id)
            if record and record.verdict:
                return record.verdict
            await asyncio.sleep(0.05)


async def test_plan_revise_and_approve(github, git, database):
    async def say(body, by):
        comment = await github.ask("POST", "/issues/1/comments", by, body=body)
        return await verdict_of(database, comment["id"])

    async def done(body, by):
        verdict = await say(body, by)
        assert verdict.status is Status.DONE, verdict

    async def posts():
        comments = await github.ask("GET", "/issues/1/comments")
        return [each["body"] for each in comments if not each["body"].startswith("/")]

    async def labels():
        return [label["name"] for label in (await github.ask("GET", "/issues/1"))["labels"]]

    assert (await say("/plan --comment --label", "outsider")).code == "role-too-low"
    assert (await posts(), await labels()) == ([], [])

    await done("/plan --comment --label", "maintainer")
    [plan] = await posts()
    assert "Action Plan" in plan
    assert f"/blob/{git.commit.sha}/{SOURCE}" in plan
    assert await labels() == ["plan: needs-review"]

    await done("/revise --comment Give up after five tries.", "maintainer")
    assert (await say("/approve --label", "maintainer")).status is Status.REFUSED  # By the policy.
    await asyncio.sleep(1)  # An approval must be younger than its revision, in whole seconds.
    await done("/approve --label", "owner")

    assert len(await posts()) == 2
    assert await labels() == ["plan: approved"]
    report = await plan_report(await history_of(database, REPOSITORY, 1), REPOSITORY, None)
    assert (report.revision, report.commit, report.approval.by) == (2, git.commit.sha, "owner")

"""`groundplan show` on a person's own machine."""

import json
import os

import pytest
from aiohttp import web

from app.cli.stored_plan import load_plan
from app.errors import Failure
from app.web.server import free_port
from tests.support.command_line import groundplan
from tests.support.deployment import clean_environment


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    """An empty folder, with none of the developer's settings."""
    for name in os.environ.keys() - clean_environment().keys():
        monkeypatch.delenv(name)
    (folder := tmp_path / "laptop").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


async def test_it_reads_the_server_with_the_persons_token(site, laptop, monkeypatch):
    await site.bot.say("/plan")
    await site.bot.say("/approve 1")
    own = {"GROUNDPLAN_URL": site.url, "GITHUB_TOKEN": site.github.personal_token("triager")}

    result = await groundplan("show", "acme/demo#1", "--json", folder=laptop, environment=own)

    shown = json.loads(result.out)
    assert (shown["readiness"], shown["staleness"]["status"]) == ("approved", "up to date")
    assert shown["approval"]["digest"] == (await site.bot.report()).digest
    monkeypatch.setenv("GROUNDPLAN_URL", site.url)
    for token, revision, cause in (
        (own["GITHUB_TOKEN"], 2, "has no revision 2"),
        (site.github.personal_token("stranger"), None, "There is no plan for acme/demo#1"),
        ("wrong", None, "refused GITHUB_TOKEN"),
    ):
        monkeypatch.setenv("GITHUB_TOKEN", token)
        with pytest.raises(Failure, match=cause):
            await load_plan("acme/demo#1", revision)


async def test_the_token_goes_only_where_the_person_sent_it(aiohttp_server, laptop, monkeypatch):
    received = []

    async def redirect(request):
        received.append(request.headers.get("authorization"))
        raise web.HTTPFound("/elsewhere")

    app = web.Application()
    app.router.add_get("/{path:.*}", redirect)
    url = str((await aiohttp_server(app)).make_url(""))
    monkeypatch.setenv("GITHUB_TOKEN", "from-the-environment")

    (laptop / ".env").write_text(f"GROUNDPLAN_URL={url}\n")
    with pytest.raises(Failure, match="holds no database"):
        await load_plan("acme/demo#1", None)
    (laptop / ".env").write_text(f"GROUNDPLAN_URL={url}\r\nGITHUB_TOKEN=its-own\r\n", "utf-16")
    with pytest.raises(Failure, match="302 with a redirect, which is not followed"):
        await load_plan("acme/demo#1", None)
    assert received == ["Bearer its-own"]

    monkeypatch.setenv("GROUNDPLAN_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(Failure, match="could not be reached"):
        await load_plan("acme/demo#1", None)


async def test_another_projects_database_is_never_opened(laptop):
    theirs = f"DATABASE_URL=postgresql://shop@127.0.0.1:{free_port()}/shop\n"

    (laptop / ".env").write_text(theirs)
    with pytest.raises(Failure, match="holds no database"):
        await load_plan("acme/demo#1", None)
    (laptop / ".env").write_text(f"GITHUB_APP_ID=1\n{theirs.replace('postgresql', 'mysql')}")
    with pytest.raises(Failure, match="DATABASE_URL"):
        await load_plan("acme/demo#1", None)

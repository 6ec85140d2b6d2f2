"""`groundplan setup`, with an HTTP client in the browser's place."""

import asyncio
import html
import re
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from app.cli.setup.env_file import add_settings
from app.cli.setup.options import resolve_app_options
from app.cli.setup.register import register
from app.config.environment import read_env_file
from app.config.github_settings import GitHubAddresses
from app.errors import Failure
from app.github.registration import registration_page, shipped_manifest
from app.jobs.services import Settings
from app.sandbox.github import Sandbox
from tests.support.operator import Operator

PUBLIC = "https://groundplan.example"


@pytest.fixture
async def github():
    async with Sandbox(api_prefix="/api/v3") as github:
        yield github


@pytest.fixture
def setting_up(github, tmp_path, capsys):
    """Gives the browser, the running setup, and the address that GitHub sends the browser to."""

    @asynccontextmanager
    async def setting_up(organization="acme", name=None):
        options = resolve_app_options(
            f"{PUBLIC}/", organization, name, False, github.server_url, None
        )
        setup = asyncio.create_task(register(options, tmp_path / ".env", 0, open_browser=False))
        address = (await github.until(lambda: capsys.readouterr().out)).split()[-1]
        async with aiohttp.ClientSession() as browser:
            page = await (await browser.get(address)).text()
            action, manifest = map(html.unescape, re.findall(r'(?:action|value)="(.*?)"', page))
            assert (await browser.post(action, data={"manifest": manifest})).status == 200
            yield browser, setup, URL(github.registrations.confirm())
        setup.cancel()

    return setting_up


async def test_from_nothing_to_settings_that_the_server_loads(github, setting_up, tmp_path, capsys):
    file = tmp_path / ".env"
    file.write_text("# Café\r\nGROUNDPLAN_MODEL=none\r\nGITHUB_APP_ID=", "utf-16")

    async with setting_up() as (browser, setup, back):
        landed = await browser.get(back)
        await setup

    assert landed.url.path == "/github-apps/groundplan-acme/installations/new"
    app, loaded = github.app, Settings.load({}, tmp_path)
    assert (app.owner.login, app.public) == ("acme", False)
    assert (app.permissions, app.events) == (
        shipped_manifest().default_permissions,
        ["issue_comment", "issues"],
    )
    assert github.webhook_url == f"{PUBLIC}/webhook"
    assert app.callback_urls == [f"{PUBLIC}/login/callback"]
    assert (loaded.github.app_id, loaded.github.api_url) == (github.app_id, github.api_url)
    assert loaded.github.webhook_secret.get_secret_value() == github.webhook_secret
    assert loaded.login.client_secret.get_secret_value() == app.client_secret
    assert (loaded.login.client_id, loaded.server.url) == (app.client_id, PUBLIC)
    assert file.read_text().startswith("# Café\nGROUNDPLAN_MODEL=none\n")
    assert (file.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o600, [file])
    said = capsys.readouterr().out
    assert str(landed.url) in said
    assert not any(secret in said for secret in (github.webhook_secret, app.client_secret))


async def test_a_wrong_state_saves_nothing_and_a_temporary_failure_can_be_retried(
    github, setting_up, tmp_path
):
    name = "\"><b>R&D's"
    async with setting_up(organization=None, name=name) as (browser, setup, back):
        for wrong in (
            back % {"state": "é"},
            back % {"state": "x"},
            back.without_query_params("state"),
        ):
            assert (await browser.get(wrong)).status == 400
        rebound = await browser.get(back.origin(), headers={"Host": "elsewhere.example"})
        assert rebound.status == 403
        assert not any("conversions" in request.path for request in github.requests)

        github.faults.fail("POST", "*/conversions", 502)
        assert (await browser.get(back)).status == 502
        assert not (tmp_path / ".env").exists()
        await browser.get(back)
        await setup

    assert (github.app.owner.type, github.app.name) == ("User", name)
    assert (tmp_path / ".env").exists()


async def test_an_expired_code_ends_it_with_the_cause(github, setting_up):
    async with setting_up() as (browser, setup, back):
        github.clock.advance(3601)
        await browser.get(back)

        with pytest.raises(Failure, match="over an hour old"):
            await setup


async def test_where_github_makes_no_webhook_secret_setup_does(github, setting_up, tmp_path):
    github.webhook_secret = ""

    async with setting_up() as (browser, setup, back):
        await browser.get(back)
        await setup

    assert len(github.webhook_secret) == 64
    assert read_env_file(tmp_path / ".env", ())["GITHUB_WEBHOOK_SECRET"] == github.webhook_secret


async def test_credentials_that_appear_meanwhile_stay_and_so_do_the_new(setting_up, tmp_path):
    async with setting_up() as (browser, setup, back):
        (tmp_path / ".env").write_text("GITHUB_APP_ID=7\n")
        await browser.get(back)
        with pytest.raises(Failure) as failure:
            await setup

    (spare,) = tmp_path.glob(".env.*")
    assert str(spare) in failure.value.message
    assert "GITHUB_PRIVATE_KEY" in read_env_file(spare, ())
    assert (tmp_path / ".env").read_text() == "GITHUB_APP_ID=7\n"


async def test_what_could_not_work_is_refused_before_anything_is_registered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    operator = Operator({})

    for in_file, options, expected in (
        ("export github_private_key_path=a.pem", (), "never overwrites"),
        ("GROUNDPLAN_URL=https://old.example", (), "another address"),
        (
            "GITHUB_SERVER_URL=https://git.example",
            ("--github-url", "github.com"),
            "another address",
        ),
        ("GITHUB_API_URL=https://api.a.ghe.com", ("--github-url", "github.com"), "another address"),
        ("", ("--url", "groundplan.example"), "--url takes"),
        ("", ("--url", "http://localhost:3000"), "tunnel"),
        ("", ("--org", "acme/demo"), "--org takes"),
        ("", ("--name", "x" * 35), "--name takes"),
        ("", ("--github-url", "https://github.example/acme"), "no path"),
    ):
        (tmp_path / ".env").write_text(in_file)
        assert expected in await operator.refusal(
            "setup", "--no-browser", "--url", PUBLIC, *options
        )
        assert (tmp_path / ".env").read_text() == in_file


@pytest.mark.parametrize(
    ("given", "web", "api"),
    [
        ("https://github.com/", "https://github.com", None),
        ("acme.ghe.com", "https://acme.ghe.com", "https://api.acme.ghe.com"),
        ("https://git.example/api/v3", "https://git.example", "https://git.example/api/v3"),
    ],
)
def test_each_kind_of_host_has_its_addresses(given, web, api, tmp_path):
    options = resolve_app_options(PUBLIC, "acme", None, False, given, None)

    page = registration_page(options.github.server_url, "acme")
    assert page == f"{web}/organizations/acme/settings/apps/new"
    add_settings(tmp_path / ".env", options.settings, {})
    assert read_env_file(tmp_path / ".env", ()).get("GITHUB_API_URL") == api


def test_any_secret_reads_back_as_it_was_written_through_a_link(tmp_path):
    (tmp_path / ".env").symlink_to(tmp_path / "real")
    secrets = {"GITHUB_CLIENT_SECRET": "a #b ${HOME} 'c' \\n \"d\""}

    add_settings(tmp_path / ".env", {}, secrets)

    assert read_env_file(tmp_path / "real", secrets) == secrets


def test_a_default_address_is_saved_where_the_other_would_imply_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_API_URL", "https://proxy.example/github")
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    options = resolve_app_options(PUBLIC, None, None, False, None, None)

    add_settings(tmp_path / ".env", options.settings, {})

    assert GitHubAddresses.load({}, tmp_path).model_dump() == options.github.model_dump()

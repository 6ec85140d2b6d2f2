"""`groundplan doctor` finds each fault, and only that one."""

import re

import pytest
from aiohttp import web

from tests.support.chat_server import TOKEN
from tests.support.messages_server import http_error, text

NO_REPOSITORY = {"total_count": 0, "repositories": []}


@pytest.fixture
async def public(aiohttp_raw_server):
    """Stands at the public address. It is ready, and takes no delivery."""

    async def answer(request):
        return web.Response(status=200 if request.path == "/readyz" else 503, text="ok")

    return await aiohttp_raw_server(answer)


@pytest.fixture
def examine(deployment, operator, public):
    """Returns the failures and warnings, as {check: "level: detail fix"}."""
    deployment.github.webhook_url = str(public.make_url("/webhook"))
    operator.environment |= {
        "GROUNDPLAN_URL": str(public.make_url("")),
        "GROUNDPLAN_MODEL": "none",
        "GITHUB_CLIENT_ID": deployment.github.app.client_id,
        "GITHUB_CLIENT_SECRET": deployment.github.app.client_secret,
    }

    async def examine(*arguments, **settings):
        report = await operator.json("doctor", *arguments, **settings)
        faults = [each for each in report["checks"] if each["level"] in ("failed", "warning")]
        assert all(each["mend"] for each in faults)
        assert report["ok"] == all(each["level"] != "failed" for each in faults)
        return {each["check"]: "{level}: {detail} {mend}".format(**each) for each in faults}

    return examine


def levels(result):
    return re.findall(r"^(\w+)  ", result.out, re.MULTILINE)


def only(faults, check, level="failed"):
    assert list(faults) == [check]
    assert faults[check].startswith(level)
    return faults[check]


async def test_a_sound_installation_passes_and_is_left_as_it_was(deployment, operator, examine):

    assert await examine(GROUNDPLAN_MODEL="claude-opus-5-5") == {}
    result = await operator.run("doctor")

    assert (result.code, levels(result)) == (0, ["ok"] * 15)
    assert len(deployment.model.requests) == 1
    sent = {each.path.split("/")[-1] for each in deployment.github.requests if each.method != "GET"}
    assert sent == {"access_token", "access_tokens", "git-upload-pack"}
    assert all(set(token.permissions.values()) == {"read"} for token in deployment.github.minted)
    assert not (deployment.folder / "data").exists()


async def test_chat_addresses_are_checked_but_neither_used_nor_shown(operator, examine, chat):
    assert await examine(GROUNDPLAN_NOTIFY=f"acme/*={chat.address}") == {}

    routes = f"acme/*={chat.address} other/*=slack://{TOKEN}"
    assert "Entry 2, for other/*" in only(await examine(GROUNDPLAN_NOTIFY=routes), "notify")
    assert "entry 1 must be" in only(await examine(GROUNDPLAN_NOTIFY=chat.address), "notify")
    assert TOKEN not in (await operator.run("doctor", GROUNDPLAN_NOTIFY=routes)).out
    assert chat.received == []


async def test_without_a_good_key_the_machine_is_still_checked(operator, examine):
    assert "rejected the App's key" in only(await examine(GITHUB_APP_ID="1"), "key")
    assert "GITHUB_PRIVATE_KEY" in only(await examine(GITHUB_PRIVATE_KEY="garbage"), "key")

    result = await operator.run("doctor", GITHUB_APP_ID="")

    assert (result.code, levels(result)) == (1, ["FAILED", *["skipped"] * 8, *["ok"] * 6])
    assert "Not tried: clock, " in result.out.splitlines()[-1]
    assert "groundplan setup" in result.out


async def test_the_app_is_compared_with_its_manifest(deployment, examine):
    app = deployment.github.app
    sound = dict(app.permissions)

    for change, level, expected in (
        ({"issues": "read"}, "failed", "lacks issues: write"),
        ({"contents": "write"}, "failed", "contents: write, which is more"),
        ({"checks": "read"}, "warning", "checks: read, which is more"),
    ):
        app.permissions = sound | change
        assert expected in only(await examine(), "permissions", level)
    app.permissions, app.events = sound, ["issues"]
    assert "issue_comment" in only(await examine(), "events")
    app.events = ["issue_comment"]
    warned = only(await examine(), "events", "warning")
    assert "`issues`" in warned
    assert f"{deployment.github.server_url}/settings/apps/groundplan/permissions" in warned


async def test_the_clock_and_the_webhook(deployment, examine, public):
    github, relay = deployment.github, "https://relay.example/channel"

    github.clock.advance(900)
    assert "behind GitHub" in only(await examine(), "clock")
    github.clock.advance(-900)
    github.webhook_url = relay
    assert f"not to {public.make_url('/webhook')}" in only(await examine(), "webhook")
    assert await examine("--webhook-url", relay) == {}
    github.webhook_secret = ""
    assert "no secret" in only(await examine("--webhook-url", relay), "webhook")
    github.webhook_url = None
    assert "no webhook" in only(await examine(), "webhook")


async def test_installations(deployment, examine):
    github = deployment.github
    (installation,) = github.installations.values()

    faults = await examine(GROUNDPLAN_ORGANIZATIONS="another")
    assert "GROUNDPLAN_ORGANIZATIONS" in only(faults, "installations")
    installation.permissions = installation.permissions | {"issues": "read"}
    assert "has not accepted issues: write" in only(await examine(), "installations")
    installation.suspended_at = github.clock.second()
    assert "suspended" in only(await examine(), "installations")
    github.installations.clear()
    assert "/apps/groundplan/installations/new" in only(await examine(), "installations")


async def test_a_missed_comment_fails_and_a_missed_ping_does_not(deployment, examine):
    github = deployment.github

    await github.deliver(github.webhooks.prepare("ping", {}))
    only(await examine(), "deliveries", "warning")
    await deployment.send("/plan")
    assert "deliveries redeliver --missed" in only(await examine(), "deliveries")


async def test_git_the_database_the_settings_and_the_model(deployment, examine, tmp_path):
    deployment.github.faults.fail(
        "GET", "/installation/repositories", 200, body=NO_REPOSITORY, times=None
    )
    assert "cannot be run" in only(await examine(PATH=str(tmp_path)), "git")
    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.25.1\n")
    (tmp_path / "git").chmod(0o700)
    assert "too old" in only(await examine(PATH=str(tmp_path)), "git")

    (tmp_path / "groundplan.sqlite").write_text("Not a database. " * 100)
    for folder, expected in ((tmp_path, "cannot be opened"), (tmp_path / "git/x", "be written")):
        faults = await examine(GROUNDPLAN_DATA_DIR=str(folder), DATABASE_URL="")
        assert expected in only(faults, "database")

    assert "CATCH_UP_TRIES" in only(await examine(GROUNDPLAN_CATCH_UP_TRIES="0"), "settings")
    assert "CLIENT_ID" in only(await examine(GITHUB_CLIENT_ID=""), "settings", "warning")

    deployment.model_says(http_error(401), text("Ready!"))
    for expected in ("ANTHROPIC_API_KEY", "not in the JSON that was asked for"):
        assert expected in only(await examine(GROUNDPLAN_MODEL="claude-opus-5-5"), "model")


async def test_it_tries_the_login_a_fetch_and_the_server(deployment, examine, public):
    faults = deployment.github.faults
    assert "refuses" in only(await examine(GITHUB_CLIENT_SECRET="wrong"), "login")
    assert "not this App's" in only(await examine(GITHUB_CLIENT_ID="wrong"), "login")
    faults.fail("POST", "*/access_token", 200, body={"error": "unheard_of"})
    faults.fail("POST", "*/git-upload-pack", 403, times=None)
    await public.close()

    found = await examine(GROUNDPLAN_ORGANISATIONS="acme")

    assert list(found) == ["login", "fetch", "settings", "server"]
    assert "did not say" in found["login"]
    assert "access was refused" in found["fetch"]
    assert "Did you mean GROUNDPLAN_ORGANIZATIONS?" in found["settings"]
    assert "no answer" in found["server"]


async def test_the_model_is_sent_a_request_shaped_like_a_plans_first_call(deployment, examine):
    def shape(body):
        ((evidence, task),) = (message["content"] for message in body["messages"])
        ending = task["text"].split("\n\n")[-2:]
        return body | {"messages": [evidence | {"text": ""}, task | {"text": ending}]}

    await examine(GROUNDPLAN_MODEL="claude-opus-5-5")
    await (await deployment.start(model="claude-opus-5-5")).say("/plan")

    probe, first_call, _ = (request.body for request in deployment.model.requests)
    assert shape(probe) == shape(first_call)

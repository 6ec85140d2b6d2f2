"""Which credentials the command line checks staleness with, and where it may send them."""

import os

import pytest

from app.cli.stored_plan import add_staleness
from app.sandbox.github import Sandbox
from tests.support.deployment import FILES, ROLES, SOURCE, clean_environment


@pytest.fixture
def staleness_with(monkeypatch, tmp_path):
    async def staleness(report, environment):
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            for name in os.environ.keys() - clean_environment().keys():
                patch.delenv(name)
            for name, value in environment.items():
                patch.setenv(name, value)
            return (await add_staleness(report)).staleness

    return staleness


def addresses(github):
    return {"GITHUB_API_URL": github.api_url, "GITHUB_SERVER_URL": github.server_url}


async def test_it_uses_the_available_credentials_and_otherwise_says_what_is_missing(
    bot, staleness_with
):
    github, anonymous = bot.github, addresses(bot.github)
    secret = github.add_repository("acme/secret", FILES, roles=ROLES, private=True)
    issue = bot.new_issue(repository=secret)
    await bot.say("/plan")
    await bot.say("/plan", issue=issue)
    public, private = await bot.report(), await bot.report(issue)
    github.commit(secret, {SOURCE: "changed"})
    own_token = anonymous | {"GITHUB_TOKEN": github.personal_token("maintainer")}

    assert (await staleness_with(public, anonymous)).status == "up to date"
    assert (await staleness_with(private, own_token)).status == "stale"
    assert (await staleness_with(private, bot.environment)).status == "stale"

    for environment, cause in [
        (anonymous, "Set GITHUB_TOKEN"),
        (anonymous | {"GITHUB_TOKEN": github.personal_token("stranger")}, "cannot be read"),
        (anonymous | {"GITHUB_TOKEN": "expired"}, "401"),
        (anonymous | {"GITHUB_API_URL": "no address"}, "GITHUB_API_URL is not valid"),
    ]:
        staleness = await staleness_with(private, environment)
        assert (staleness.status, cause in staleness.cause) == ("unknown", True)


async def test_another_github_is_asked_nothing(bot, staleness_with, tmp_path):
    await bot.say("/plan")
    report = await bot.report()

    async with Sandbox() as other:
        configured = await staleness_with(report, addresses(other))
        by_another_name = other.api_url.replace("127.0.0.1", "localhost")
        (tmp_path / ".env").write_text(f"GITHUB_API_URL={by_another_name}\n")
        planted = await staleness_with(report, {"GITHUB_SERVER_URL": bot.github.server_url})

        assert other.requests == []
    assert (configured.status, planted.status) == ("unknown", "unknown")
    assert "GITHUB_SERVER_URL names another GitHub" in configured.cause
    assert "GITHUB_API_URL in .env names another host" in planted.cause

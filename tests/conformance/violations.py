"""Tests that pass by themselves and break the description. test_the_check.py runs them."""

import pytest

from app.github.api import FixedToken, GitHubAPI, connect
from app.sandbox.github import Sandbox
from app.sandbox.rest import repositories


@pytest.fixture
async def api():
    async with Sandbox() as github, connect(github.api_url) as connection:
        github.add_repository("acme/demo", {"README.md": "# Demo\n"})
        yield GitHubAPI(connection, FixedToken(None))


async def test_a_parameter_that_github_lacks(api):
    assert await api.getitem("/repos/acme/demo?verbose=1")


async def test_a_reply_of_the_wrong_type(api, monkeypatch):
    shape = repositories.repository_for_caller
    monkeypatch.setattr(repositories, "repository_for_caller", lambda *of: shape(*of) | {"id": "1"})
    assert await api.getitem("/repos/acme/demo")


async def test_nothing_wrong_but_only_one_route(api):
    assert await api.getitem("/repos/acme/demo")

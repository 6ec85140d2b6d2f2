"""One installation's trouble with GitHub stays its own."""

import asyncio

import pytest

from app.errors import Failure
from app.github import session
from app.github.api import connect
from app.github.app import CONNECTIONS_PER_INSTALLATION, GitHubApp
from app.jobs.runtime import run_in_background
from app.sandbox.accounts import signing_key
from tests.support.deployment import FILES


@pytest.fixture
async def reader_of(deployment):
    github = deployment.github
    async with connect(github.api_url) as connection:
        app = GitHubApp(connection, github.app_id, signing_key())
        yield lambda each: app.reader(github.installation_on(each.owner).id, each.id)


async def test_hanging_requests_take_only_their_installations_share(deployment, reader_of):
    github = deployment.github
    *stuck, quiet = (github.add_repository(f"{owner}/x", FILES) for owner in "abcde")
    held = github.faults.hold("GET", "*/permission", times=None)
    asked = (reader_of(each).permission(each.full_name, "me") for each in stuck for _ in range(40))

    async with run_in_background(*asked):
        await github.until(lambda: held.hits >= len(stuck) * CONNECTIONS_PER_INSTALLATION)

        assert (await reader_of(quiet).repository("e/x")).id == quiet.id
        assert held.hits == len(stuck) * CONNECTIONS_PER_INSTALLATION


@pytest.mark.parametrize("limited", ["/search/issues", "/repos/acme/demo"])
async def test_a_searchs_limit_pauses_only_searches_and_no_limit_a_neighbour(
    deployment, reader_of, limited
):
    github, reader = deployment.github, reader_of(deployment.repository)
    neighbour = github.add_repository("other/x", FILES)
    limit = github.faults.fail("GET", limited, 403, headers={"retry-after": "600"})
    is_search = limited == "/search/issues"
    first = reader.search_issues("acme/demo", "a") if is_search else reader.repository("acme/demo")

    async with run_in_background(first):
        await limit.reached()
        await reader_of(neighbour).repository("other/x")
        async with run_in_background(reader.search_issues("acme/demo", "paused")):
            await reader_of(neighbour).search_issues("other/x", "free")
            if is_search:
                await asyncio.wait_for(reader.issue("acme/demo", 1), 30)

    assert not any("paused" in each.query.get("q", "") for each in github.requests)


async def test_an_answer_past_the_limit_is_refused_and_not_asked_for_again(deployment, reader_of):
    body = " " * (session.LARGEST_RESPONSE_MEGABYTES * 1024**2 + 1)
    fault = deployment.github.faults.fail("GET", "/repos/acme/demo", 200, body=body, times=None)

    with pytest.raises(Failure, match="over 32 MB"):
        await reader_of(deployment.repository).repository("acme/demo")
    assert fault.hits == 1

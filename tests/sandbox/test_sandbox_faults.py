import asyncio

import aiohttp
import pytest


@pytest.fixture
def post(issue, api):
    return lambda: api.post("/repos/acme/shop/issues/1/comments", body="A plan")


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_a_fault_applies_as_often_as_asked(github, issue, post):
    fault = github.faults.fail("POST", "/repos/*/comments", 503, skip=1, times=2)
    assert [(await post()).status for _ in range(4)] == [201, 503, 503, 201]
    assert [request.status for request in github.requests[-4:]] == [201, 503, 503, 201]
    assert (fault.hits, len(issue.comments)) == (2, 2)


async def test_a_lasting_fault_has_its_own_answer_and_spares_other_requests(github, api, post):
    answer = {"headers": {"Retry-After": "7"}, "body": {"message": "Slow down"}}
    fault = github.faults.fail("POST", "*/comments", 429, times=None, **answer)
    for _ in range(3):
        limited = await post()
        assert (limited.headers["Retry-After"], limited.json) == ("7", answer["body"])
    assert (await api.get("/repos/acme/shop/issues/1/comments")).json == []
    fault.clear()
    assert (await post()).status == 201


@pytest.mark.parametrize("after", [False, True])
async def test_a_failure_comes_before_or_after_the_write(github, post, after):
    github.faults.fail("POST", "*/comments", 502, after=after)
    assert (await post()).status == 502
    assert len(github.writes) == after


@pytest.mark.parametrize("after", [False, True])
async def test_a_dropped_connection(github, post, after):
    github.faults.drop("POST", "*/comments", after=after)
    with pytest.raises(aiohttp.ClientConnectionError):
        await post()
    assert (len(github.writes), github.requests[-1].status) == (after, None)


@pytest.mark.parametrize("after", [False, True])
async def test_a_held_request_waits_for_release(github, post, after):
    held = github.faults.hold("POST", "*/comments", after=after)
    posting = asyncio.create_task(post())
    await held.reached()
    assert (posting.done(), len(github.writes)) == (False, after)
    held.release()
    assert ((await posting).status, len(github.writes)) == (201, 1)


async def test_a_held_write_outlives_its_caller(github, post):
    held = github.faults.hold("POST", "*/comments")
    posting = asyncio.create_task(post())
    await held.reached()
    posting.cancel()
    await asyncio.wait([posting])
    held.release()
    assert await github.until(github.writes.kinds) == ["comment"]


async def test_a_wait_that_times_out_says_what_was_written(github, post):
    await post()
    with pytest.raises(TimeoutError, match="comment"):
        await github.until(lambda: False, seconds=0.02)

"""A real server on SQLite, killed or stopped at the worst moments."""

import signal

import pytest


@pytest.fixture
def database_url():
    return None


async def test_after_kill_9_no_reply_is_paid_for_again_and_no_comment_posted_again(site):
    first = await site.start_node()
    posted = site.github.faults.hold("POST", "*/comments", after=True)
    posting = await site.send("/plan --comment", issue=(other := site.new_issue()))
    await posted.reached(90)
    design = site.hold_the_design()
    planning = await site.send("/plan --comment")
    await design.reached.wait()
    queued = await site.send("/publish")

    await first.kill()
    await site.start_node()

    for comment in (posting, planning, queued):
        assert (await site.ended(comment)).status == "done"
        assert (await site.redeliver(comment)).status == "done"
    assert site.calls == [("node-1", "plan"), ("node-1", "design")] * 2 + [("node-2", "design")]
    assert len(other.bot_comments) == 1
    assert [post.split(".")[0] for post in site.posts] == [
        f"<!-- groundplan {comment.id}" for comment in (planning, queued)
    ]


async def test_after_kill_9_a_message_in_flight_is_unconfirmed_and_not_sent_again(site, chat):
    first = await site.start_node(notify=f"*={chat.address}?rto=60")
    chat.status = None
    comment = await site.send("/plan --comment --notify")
    await chat.arrived.wait()

    await first.kill()
    chat.status = 200
    await site.start_node(notify=f"*={chat.address}")

    assert (await site.ended(comment)).status == "done"
    assert "unconfirmed" in (await site.redeliver(comment)).reason
    (post,) = site.posts
    assert "unconfirmed" in post.partition("## Confirmed Actions")[2]
    assert len(chat.received) == 1


async def test_a_server_keeps_its_file_to_itself_drains_on_sigterm_and_logs_no_secret(site):
    server = await site.start_node(drain_seconds=90)
    second = await site.nodes.spawn()
    assert await second.process.wait() == 1
    assert "Another server is using" in second.output

    slow = site.hold_the_model()
    comment = await site.send("/plan --comment --label")
    await slow.reached.wait()
    site.github.faults.fail("POST", "*/reactions", 403, body=_echo_of_secrets(site), times=None)
    server.send(signal.SIGTERM)
    await server.logged("Stopping")
    slow.release()

    assert await server.process.wait() == 0
    assert (await site.record(comment)).status == "done"
    assert len(site.posts) == 1

    (ending,) = (line for line in server.log if line["message"].startswith("Command done"))
    assert ending["delivery"] == comment.delivery.guid
    assert (ending["repository"], ending["issue"]) == ("acme/demo", site.issue.number)
    assert "[redacted]" in server.output
    tokens = [token.value for token in site.github.minted]
    for secret in (*_secrets(site), *tokens, site.github.private_key.splitlines()[1]):
        assert secret not in server.output


def _secrets(site):
    return site.github.webhook_secret, site.environment["ANTHROPIC_API_KEY"]


def _echo_of_secrets(site):
    """Error messages are logged, so this one tests that secrets are masked."""
    return {"message": " ".join([*_secrets(site), site.github.minted[0].value])}

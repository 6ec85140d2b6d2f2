"""`--notify`, through the server and Apprise, to a chat on loopback."""

import logging
import socket
import sys

import pytest
import sqlalchemy as sa

from app.publishing.chat import client
from app.store import tables
from tests.server.test_check import ANSWER, pull_request
from tests.support.chat_server import TOKEN
from tests.support.deployment import SOURCE


@pytest.fixture
async def bot(deployment, chat):
    routes = f"other/*={chat.address}/other\nACME/d*={chat.address} *={chat.address}/rest"
    return await deployment.start(notify=routes, url="https://plans.example")


def confirmed_actions(post):
    return post.partition("Confirmed Actions")[2]


def all_rows(connection):
    return str([connection.execute(sa.select(t)).all() for t in tables.metadata.sorted_tables])


async def test_one_message_tells_of_a_private_draft_and_quotes_none_of_it(bot, chat):
    comment = await bot.send("/plan --notify Keep it small.")
    assert (await bot.ended(comment)).status == "done"
    await bot.redeliver(comment)

    (message,) = chat.received
    assert (message.path, message.payload["title"]) == (f"/{TOKEN}", "Groundplan: acme/demo#1")
    assert message.text.splitlines() == [
        "Issue: Retries never stop",
        "maintainer gave `/plan`. Stored revision 1, `needs-review`.",
        "Next: Reply `/approve 1` to accept this revision, or `/revise` and what to change to get "
        "a new revision, or `/publish 1` to post this revision on the issue.",
        f"On GitHub: {bot.github.server_url}/acme/demo/issues/1#issuecomment-{comment.id}",
        "In Groundplan: https://plans.example/plans/acme/demo/1",
    ]
    assert bot.github.writes.kinds() == []


async def test_each_command_that_takes_it_says_what_happened(bot, chat):
    bot.set_policy("signals:\n  looks-good: {from: [needs-review]}\n")
    pull_request(bot)
    said = {
        "/plan-status": "The issue has no plan yet.",
        "/plan --comment --label": "Stored revision 1",
        "/revise": "Stored revision 2",
        "/publish": "Revision 2 is being posted",
        "/block": "revision 2 is `blocked`",
        "/reopen-plan": "revision 2 is `needs-review`",
        "/looks-good": "Recorded `/looks-good`",
        "/approve 2": "Approved revision 2.",
        "/plan-check #2": "1 of 1 planned file touched",
    }
    for command, expected in said.items():
        bot.model_says(*[ANSWER] * command.startswith("/plan-check"))
        verdict = await bot.say(f"{command} --notify\nBecause.")
        assert verdict.status == "done", verdict
        assert expected in chat.received[-1].text
        assert SOURCE not in chat.received[-1].text

    assert len(chat.received) == len(said)
    assert "/publish" not in chat.received[1].text
    assert len(bot.posts) == 3
    assert all("Notified the team's chat." in confirmed_actions(post) for post in bot.posts)


async def test_nothing_else_notifies(bot, chat):
    bot.issue = bot.new_issue("/plan --notify", "/plan --notify")
    assert (await bot.say("/approve --notify")).code == "no-plan"
    assert (await bot.say("/plan --notify", by="stranger")).status == "ignored"
    assert (await bot.say("/plan --notify --misspelt")).code == "malformed-command"
    assert (await bot.say("/plan-ask --notify Why?")).code == "malformed-command"
    for guidance in ("Add a --notify flag.", "-notify is the flag."):
        assert (await bot.say(f"/plan --comment --label {guidance}")).status == "done"
        assert guidance in bot.model.requests[-1].text

    slow = bot.hold_the_model()
    cancelled = await bot.send("/plan --notify")
    await slow.reached.wait()
    await bot.say("/plan-cancel")
    assert (await bot.ended(cancelled)).status == "cancelled"

    assert chat.received == []


@pytest.mark.parametrize(
    ("routes", "code", "fix"),
    [
        ("", "no-chat-address", "`acme/demo=URL` to `GROUNDPLAN_NOTIFY`"),
        ("acme/demo2={}", "no-chat-address", "`acme/demo=URL` to `GROUNDPLAN_NOTIFY`"),
        (f"*=nosuchchat://{TOKEN}", "bad-chat-address", "`groundplan doctor`"),
        ("*={}", "notify-not-installed", "`.[notify]`"),
    ],
)
async def test_it_is_refused_before_any_model_call_if_it_cannot_work(
    deployment, chat, monkeypatch, caplog, routes, code, fix
):
    if code == "notify-not-installed":
        monkeypatch.setitem(sys.modules, "apprise", None)
    bot = await deployment.start(notify=routes.format(chat.address))

    verdict = await bot.say("/plan --comment --label --notify")

    assert (verdict.status, verdict.code) == ("refused", code)
    assert (bot.model.requests, bot.github.writes.kinds()) == ([], ["comment"])
    assert fix in bot.posts[0]
    assert TOKEN not in bot.posts[0] + caplog.text


@pytest.mark.parametrize(
    ("status", "cause"), [(502, "HTTP 502"), (301, "HTTP 301"), (None, "did not answer")]
)
async def test_after_an_unclear_failure_the_plan_is_posted_and_the_message_not_repeated(
    deployment, chat, monkeypatch, caplog, status, cause
):
    caplog.set_level(logging.DEBUG)
    if status is None:
        monkeypatch.setattr(client, "LONGEST_WAIT_SECONDS", 1)
    chat.status = status
    bot = await deployment.start(notify=f"*={chat.address}?retry=3&wait=0&optional=yes&rto=60")
    bot.github.faults.fail("POST", "*/comments", 403)

    comment = await bot.send("/plan --comment --notify")
    verdict = await bot.ended(comment)
    assert (verdict.code, "unconfirmed" in verdict.reason) == ("write-failed", True)
    verdict = await bot.redeliver(comment)

    assert (verdict.status, len(chat.received)) == ("done", 1)
    for receipt in (verdict.reason, confirmed_actions(bot.posts[0])):
        assert "unconfirmed" in receipt
        assert cause in receipt
    seen = caplog.text + bot.posts[0] + await bot.database.read(all_rows)
    assert TOKEN not in seen
    assert chat.host not in seen


async def test_a_message_that_was_refused_is_sent_by_a_redelivery_at_no_cost(bot, chat):
    chat.status = 429
    comment = await bot.send("/plan --comment --notify")
    assert (await bot.ended(comment)).code == "write-failed"
    assert "Could not notify the team's chat" in confirmed_actions(bot.posts[0])

    chat.status, paid = 200, len(bot.model.requests)
    assert (await bot.redeliver(comment)).status == "done"

    assert (len(chat.received), len(bot.posts), len(bot.model.requests)) == (2, 1, paid)


async def test_a_chat_that_is_down_is_a_clear_failure(deployment):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bot = await deployment.start(notify=f"*=json://127.0.0.1:{deaf.getsockname()[1]}/hook")
        verdict = await bot.say("/plan --notify")

    assert verdict.code == "write-failed"
    assert "Stored revision 1" in verdict.reason
    assert "could not be reached" in verdict.reason


async def test_other_issues_go_on_while_the_chat_hangs(deployment, chat):
    chat.status = None
    bot = await deployment.start(notify=f"*={chat.address}?rto=60")
    hanging = await bot.send("/plan-status --notify")
    await chat.arrived.wait()

    chat.status = 200
    assert (await bot.say("/plan-status --notify", issue=bot.new_issue())).status == "done"

    assert (await bot.record(hanging)).verdict is None
    assert "acme/demo#2" in chat.received[1].payload["title"]


async def test_the_next_commands_keep_the_label_true_and_follow_a_split(bot, chat):
    await bot.say("/plan --notify")
    assert "--label" not in chat.received[-1].text

    for command, offered in (
        ("/plan --comment --label --notify", "`/approve 2 --label`"),
        ("/block --notify Not yet.", "`/reopen-plan --label`"),
        ("/reopen-plan --notify", "`/revise --comment --label`"),
        ("/approve --notify", "`/plan-split`"),
    ):
        await bot.say(command)
        assert offered in chat.received[-1].text

    await bot.say("/plan-split")
    bot.model_says(ANSWER)
    await bot.say(f"/plan-check #{pull_request(bot).number} --notify")
    assert "Reply `/plan-check --comment`" in chat.received[-1].text

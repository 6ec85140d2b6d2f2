"""`groundplan deliveries` and catching up, for labels and changes to an issue."""

import json

from tests.support.messages_server import http_error
from tests.support.operator import redelivered

TRIGGERS = "triggers: {labels: ready}"


async def test_each_is_explained_and_replayed(bot, operator, tmp_path):
    github = bot.github
    bot.set_policy(TRIGGERS)
    ready = await github.label(bot.issue, "maintainer", "ready", deliver=False)
    (file := tmp_path / "payload.json").write_text(json.dumps(ready.payload))
    expected = await operator.json("deliveries", "replay", file)
    assert (expected["outcome"], expected["command"], expected["writes"]) == ("run", "/plan", [])

    await github.deliver(ready)
    await bot.label_ended(ready)
    await bot.label("bug")
    closed = await github.close(bot.issue, "owner")

    listed = (await operator.run("deliveries", "list", "--issue", "acme/demo#1")).out
    for words in (
        "issues.labeled `ready`",
        "done (/plan): Stored revision 1",
        "ignored: The policy has no `bug` in `triggers.labels`.",
        "acknowledged: The issue's title and state were recorded",
    ):
        assert words in listed
    assert "a duplicate" in (await operator.run("deliveries", "replay", ready.guid)).out
    assert "marked as closed" in (await operator.run("deliveries", "replay", closed.guid)).out


async def test_failed_labels_run_again_unless_they_have_been_removed(bot, operator):
    bot.set_policy(TRIGGERS)
    bot.model_says(http_error(400), http_error(400))
    removed = bot.new_issue()
    for issue in (bot.issue, removed):
        assert (await bot.label("ready", issue=issue)).status == "failed"
    await bot.github.unlabel(removed, "maintainer", "ready")

    report = await operator.json(
        "deliveries", "redeliver", "--failed", "--event", "issues.labeled", "--yes", "--wait"
    )

    results = {e["issue"]: (e["result"], e["decision"]["outcome"]) for e in report["deliveries"]}
    assert results == {1: ("redelivered", "done"), 2: ("skipped", "failed")}


async def test_the_server_catches_up_in_the_order_of_the_issue(bot):
    github = bot.github
    bot.set_policy(TRIGGERS)
    await bot.stop()
    ready = await github.label(bot.issue, "maintainer", "ready", deliver=False)
    github.clock.advance(5)
    publish = await bot.send("/publish")
    await github.deliver(ready)
    await github.unlabel(other := bot.new_issue(labels=["bug"]), "owner", "bug")
    closed = await github.close(other, "owner")

    await bot.start(catch_up_seconds=3600)
    await github.until(lambda: closed.status == publish.status == 202)

    assert redelivered(github) == [ready.guid, publish.delivery.guid, closed.guid]
    assert (await bot.ended(publish)).code == "done"

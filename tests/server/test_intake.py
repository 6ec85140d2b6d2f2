"""POST /webhook: what is refused, what is dropped, and what is stored."""

import copy
import hmac
import io
import json
from urllib.parse import urlencode

import aiohttp
import pytest
import sqlalchemy as sa

from app.commands.parser import LONGEST_COMMENT
from app.store.tables import commands
from tests.support.deployment import FILES, ROLES


async def post(bot, body, **changes):
    signature = hmac.new(bot.github.webhook_secret.encode(), body, "sha256").hexdigest()
    headers = {
        "content-type": "application/json",
        "x-github-event": "issue_comment",
        "x-github-delivery": "guid",
        "x-hub-signature-256": f"sha256={signature}",
    } | {name.replace("_", "-"): value for name, value in changes.items()}
    sent = {name: value for name, value in headers.items() if value is not None}
    url = f"{bot.server.url}/webhook"
    async with aiohttp.request("POST", url, data=io.BytesIO(body), headers=sent) as response:
        return response.status


async def payload(bot):
    return (await bot.send("/plan --comment", deliver=False)).delivery.payload


async def stored(bot):
    count = sa.select(sa.func.count()).select_from(commands)
    return await bot.database.read(lambda connection: connection.scalar(count))


async def test_a_missing_or_wrong_signature_is_401(bot):
    body = json.dumps(await payload(bot)).encode()
    sha1 = "sha1=" + hmac.new(bot.github.webhook_secret.encode(), body, "sha1").hexdigest()

    for signature in (None, "", "sha256=", "sha256=" + "0" * 64, "sha256=é", sha1):
        assert await post(bot, body, x_hub_signature_256=signature, x_hub_signature=sha1) == 401
    assert await stored(bot) == 0


async def test_a_malformed_body_is_400(bot):
    good = await payload(bot)
    bodies = [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 100_000, b'{"action": "created"}']
    for path, value in [
        (("repository",), None),
        (("issue", "number"), "twelve"),
        (("issue", "title"), "\ud800"),
        (("comment", "id"), 2**70),
        (("comment", "body"), 7),
        (("comment", "created_at"), "2026-01-01T00:00:00"),
        (("comment",), []),
    ]:
        broken = parent = copy.deepcopy(good)
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = value
        bodies.append(json.dumps(broken).encode())

    assert [await post(bot, body) for body in bodies] == [400] * len(bodies)
    whole = json.dumps(good).encode()
    assert await post(bot, whole, x_github_event=None) == 400
    assert await post(bot, whole, content_type="application/json; charset=nonsense") == 400
    assert await stored(bot) == 0


async def test_the_limit_is_25_megabytes(bot):
    padded = await payload(bot) | {"padding": "x" * 20_000_000}

    assert await post(bot, json.dumps(padded).encode()) == 202
    assert await post(bot, b" " * (25 * 2**20 + 1)) == 413


async def test_a_comment_longer_than_github_allows_is_not_stored(bot):
    delivery = await payload(bot)
    delivery["comment"]["body"] = "/plan\n" + "a" * LONGEST_COMMENT

    assert await post(bot, json.dumps(delivery).encode()) == 200
    assert await stored(bot) == 0


async def test_a_form_encoded_delivery_is_read(bot):
    body = urlencode({"payload": json.dumps(await payload(bot))}).encode()

    assert await post(bot, body, content_type="application/x-www-form-urlencoded") == 202


async def test_what_is_no_command_never_reaches_the_database_or_github(bot):
    pull_request = bot.github.add_pull_request(bot.repository, "A fix")
    old = bot.github.add_comment(bot.issue, "maintainer", "Hello")
    statuses = [
        (await bot.send("Thanks! I will /approve this tomorrow")).status,
        (await bot.send("```\n/plan --comment\n```")).status,
        (await bot.send("/plan --comment", by="other", bot=True)).status,
        (await bot.send("/plan --comment", by=bot.github.app_slug, bot=True)).status,
        (await bot.send("/plan --comment", issue=pull_request)).status,
        (await bot.github.edit_comment(old, "/plan --comment")).status,
        await post(bot, b'{"zen": "Keep it simple."}', x_github_event="ping"),
    ]

    assert statuses == [200] * 7
    assert await stored(bot) == 0
    assert (bot.github.requests, bot.model.requests) == ([], [])


async def test_a_full_queue_answers_503_and_takes_the_redelivery_later(deployment):
    bot = await deployment.start(queue_limit=2)
    slow = bot.hold_the_model()
    first = await bot.send("/plan")
    await slow.reached.wait()

    second = await bot.send("/plan-help")
    assert second.status == 503
    others = [bot.github.add_repository(f"{name}/x", FILES, roles=ROLES) for name in ("b", "c")]
    also_slow = bot.hold_the_model()
    theirs = [await bot.send("/plan", issue=bot.new_issue(repository=each)) for each in others]
    assert [comment.status for comment in theirs] == [202, 503]
    async with aiohttp.request("GET", f"{bot.server.url}/readyz") as response:
        assert response.status == 503

    slow.release()
    also_slow.release()
    await bot.ended(first)
    assert (await bot.redeliver(second)).status == "done"


async def test_a_stranger_cannot_fill_the_queue(deployment):
    bot = await deployment.start(sender_queue_limit=2)
    await bot.say("/plan-help")
    checking_roles = bot.github.faults.hold("GET", "*/permission", times=None)

    flood = [await bot.send("/plan", by="stranger") for _ in range(4)]
    regular = [await bot.send("/plan-help") for _ in range(4)]

    assert [comment.status for comment in flood] == [202, 202, 503, 503]
    checking_roles.release()
    assert [(await bot.ended(comment)).status for comment in regular] == ["done"] * 4


async def test_a_database_that_cannot_take_the_job_answers_503(bot):
    def rename(connection, old, new):
        connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    await bot.database.write(rename, "commands", "away")
    comment = await bot.send("/plan-help")
    assert comment.status == 503

    await bot.database.write(rename, "away", "commands")
    assert (await bot.redeliver(comment)).status == "done"


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
async def test_a_running_server_is_healthy(bot, path):
    async with aiohttp.request("GET", bot.server.url + path) as response:
        assert response.status == 200


async def test_a_large_delivery_is_read_like_a_small_one(bot):
    command = await bot.send("/plan-help", deliver=False)
    body = json.dumps(command.delivery.payload | {"more": [{"id": 1}] * 40_000}).encode()

    assert await post(bot, body[:-1]) == 400
    assert await post(bot, body) == 202
    assert (await bot.record(command)).event.comment.body == "/plan-help"

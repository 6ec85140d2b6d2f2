"""Every payload of `@octokit/webhooks-examples`, signed, through the intake of the real server."""

import copy
import hmac
import json
import uuid

import aiohttp

from tests.conformance.packages import installed

EXAMPLES_IN_THE_PINNED_VERSION = 726


def examples():
    """For github.com, and for each Enterprise Server that the package covers."""
    for index in sorted(installed("@octokit/webhooks-examples").glob("*/index.json")):
        for event in json.loads(index.read_bytes()):
            yield from ((event["name"], payload) for payload in event["examples"])


def with_a_command(payload, number):
    payload = copy.deepcopy(payload)
    payload["installation"] = payload.get("installation") or {"id": 1}
    # The examples share their ids, and a repeated one would only be dropped as a duplicate.
    payload["comment"] = payload.get("comment", {}) | {"id": number, "body": "/plan --comment"}
    return payload


def is_a_new_comment_on_an_issue(event, payload):
    return (event, payload.get("action")) == ("issue_comment", "created") and (
        "pull_request" not in payload["issue"]
    )


async def answers_to(bot, deliveries):
    async with aiohttp.ClientSession() as session:
        return [await _answer(session, bot, *delivery) for delivery in deliveries]


async def _answer(session, bot, event, payload):
    body = json.dumps(payload).encode()
    signature = hmac.new(bot.github.webhook_secret.encode(), body, "sha256").hexdigest()
    headers = {
        "Content-Type": "application/json",
        "X-GitHub-Event": event,
        "X-GitHub-Delivery": str(uuid.uuid4()),
        "X-Hub-Signature-256": f"sha256={signature}",
    }
    async with session.post(bot.github.webhook_url, data=body, headers=headers) as response:
        return event, response.status, await response.text()


async def test_each_example_is_accepted_as_it_is(bot):
    answers = await answers_to(bot, examples())

    assert len(answers) == EXAMPLES_IN_THE_PINNED_VERSION
    assert [answer for answer in answers if answer[1] not in (200, 202)] == []


async def test_with_a_command_only_new_comments_on_issues_are_stored(bot):
    deliveries = [
        (event, with_a_command(payload, number))
        for number, (event, payload) in enumerate(examples(), start=1)
    ]
    answers = await answers_to(bot, deliveries)

    assert [answer for answer in answers if answer[1] not in (200, 202)] == []
    stored = [
        delivery
        for delivery, (event, status, _) in zip(deliveries, answers, strict=True)
        if status == 202 and not event.startswith(("installation", "issues"))
    ]
    assert stored == [each for each in deliveries if is_a_new_comment_on_an_issue(*each)] != []
    assert bot.github.writes == []


async def test_of_the_issues_events_labels_and_changes_are_stored(bot):
    installed_on = {"installation": {"id": 1}}
    deliveries = [(e, payload | installed_on) for e, payload in examples() if e == "issues"]
    answers = await answers_to(bot, deliveries)

    assert [answer for answer in answers if answer[1] not in (200, 202)] == []
    pairs = zip(deliveries, answers, strict=True)
    stored = {payload["action"] for (_, payload), (_, status, _) in pairs if status == 202}
    assert stored >= {"labeled", "reopened", "transferred", "deleted"}
    assert not stored & {"opened", "unlabeled", "assigned"}

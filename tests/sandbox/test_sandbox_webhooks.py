import hashlib
import hmac
import socket

import pytest

from app.sandbox.webhooks import is_loopback

DELIVERIES = "/app/hook/deliveries"


async def test_a_comment_is_delivered_signed(github, shop, issue, inbox):
    comment = await github.comment(issue, "maintainer", "/plan 🚀", association="MEMBER")
    [got] = inbox.received
    digest = hmac.new(github.webhook_secret.encode(), got.body, hashlib.sha256).hexdigest()
    assert got.headers["X-Hub-Signature-256"] == f"sha256={digest}"
    assert got.headers["X-GitHub-Event"] == "issue_comment"
    assert (got.comment["body"], got.comment["author_association"]) == ("/plan 🚀", "MEMBER")
    assert got.installation["id"] == github.installation_of(shop).id
    assert comment.status == 202


async def test_a_held_delivery_keeps_its_text_and_its_guid(github, issue, inbox):
    comment = await github.comment(issue, "maintainer", "/plan", deliver=False)
    github.edit_issue(issue, body="Changed")
    assert (comment.status, inbox.received) == (None, [])
    assert [await github.deliver(comment) for _ in range(2)] == [202, 202]
    assert {got.headers["X-GitHub-Delivery"] for got in inbox.received} == {comment.delivery.guid}
    assert inbox.received[0].issue["body"] == "Shoppers want coupons."


async def test_edits_and_deletions_are_delivered(github, issue, inbox):
    comment = await github.comment(issue, "tidier", "Before", bot=True)
    await github.edit_comment(comment, "After", by="maintainer")
    await github.delete_comment(comment)
    created, edited, deleted = inbox.received
    assert (created.sender["login"], created.sender["type"]) == ("tidier[bot]", "Bot")
    assert (edited.sender["login"], edited.changes) == ("maintainer", {"body": {"from": "Before"}})
    assert (deleted.action, issue.comments) == ("deleted", [])


async def test_the_apps_own_comment_is_delivered(github, issue, inbox, api):
    await api.post("/repos/acme/shop/issues/1/comments", body="/plan")
    await github.settle()
    assert [got.sender["login"] for got in inbox.received] == ["groundplan[bot]"]


async def test_nothing_is_sent_where_the_app_is_not_installed(github, inbox, as_app):
    issue = github.add_issue(github.add_repository("other/site", installed=False), "Title")
    assert (await github.comment(issue, "maintainer", "/plan")).delivery is None
    assert (await as_app().get("/repos/other/site/installation")).status == 404
    assert inbox.received == []


def test_only_loopback_counts_as_this_machine():
    assert is_loopback("http://127.0.0.1:8080/webhook") and is_loopback("http://[::1]/")
    assert not is_loopback("https://localhost.example/webhook")


@pytest.mark.parametrize(
    ("listening", "status"), [(False, "failed to connect to host"), (True, "timed out")]
)
async def test_an_unanswered_delivery_is_recorded(github, issue, as_app, listening, status):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
            github.webhook_timeout = 0.05
        github.webhook_url = f"http://127.0.0.1:{silent.getsockname()[1]}/webhook"
        await github.comment(issue, "maintainer", "/plan")
    [row] = (await as_app().get(DELIVERIES)).json
    assert (row["status_code"], row["status"]) == (0, status)


async def test_deliveries_page_by_cursor_and_can_be_sent_again(github, issue, inbox, as_app):
    inbox.status = 503
    guids = [(await github.comment(issue, "maintainer", "/plan")).delivery.guid for _ in range(5)]
    rows = await as_app().everything(DELIVERIES, per_page=2, status="failure")
    assert [row["guid"] for row in rows] == guids[::-1]
    assert rows[0]["id"] > 2**53
    inbox.status = 202
    assert (await as_app().post(f"{DELIVERIES}/{rows[-1]['id']}/attempts")).status == 202
    await github.settle()
    [again] = (await as_app().get(DELIVERIES, status="success")).json
    assert (again["guid"], again["redelivery"]) == (guids[0], True)
    whole = (await as_app().get(f"{DELIVERIES}/{again['id']}")).json
    assert whole["request"]["payload"]["comment"]["body"] == "/plan"
    assert whole["response"]["payload"] == "noted"
    assert (await as_app().get(DELIVERIES, cursor="nonsense")).status == 400


async def test_deliveries_are_kept_for_three_days(github, issue, inbox, as_app):
    [attempt] = (await github.comment(issue, "maintainer", "/plan")).delivery.attempts
    github.clock.advance(3 * 24 * 3600 + 1)
    assert (await as_app().get(DELIVERIES)).json == []
    assert (await as_app().get(f"{DELIVERIES}/{attempt.id}")).status == 404


async def test_the_hook_config_hides_the_secret(github, inbox, as_app):
    config = (await as_app().get("/app/hook/config")).json
    assert (config["url"], config["secret"]) == (github.webhook_url, "********")


async def test_each_change_to_an_installation_is_delivered(github, shop, issue, inbox, api, mint):
    async def statuses():
        return (await api.get("/repos/acme/shop")).status, (await mint()).status

    await github.suspend("acme")
    await github.comment(issue, "maintainer", "Unheard")
    assert await statuses() == (403, 403)
    await github.unsuspend("acme")
    assert await statuses() == (200, 201)
    await github.remove_from_installation(shop)
    assert await statuses() == (404, 201)
    await github.install("acme")
    await github.uninstall("acme")
    assert await statuses() == (401, 404)
    actions = [got.action for got in inbox.received]
    assert actions == ["suspend", "unsuspend", "removed", "added", "deleted"]
    assert inbox.received[2].repositories_removed == inbox.received[4].repositories != []

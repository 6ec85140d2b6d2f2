"""`groundplan deliveries`, beside the real server and without it."""

import asyncio
import json
from itertools import count

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from app.github.api import connect
from app.github.app import GitHubApp
from app.github.deliveries import DeliveryLog
from app.sandbox.accounts import signing_key
from tests.support.command_line import groundplan
from tests.support.messages_server import http_error
from tests.support.operator import redelivered

DAY = 24 * 3600


def url_of(comment):
    return comment.delivery.payload["comment"]["html_url"]


def guids(listing):
    return [each["guid"] for each in listing["deliveries"]]


async def decision(operator, name):
    return (await operator.json("deliveries", "show", name))["decision"]


@pytest.fixture
async def receiver(deployment):
    """Stands at the webhook's address, and answers with the status that the path names."""

    async def answer(request):
        if request.match_info["status"] == "slow":
            await asyncio.sleep(1)
        return web.Response(status=int(request.match_info["status"].replace("slow", "200")))

    app = web.Application()
    app.router.add_post("/{status}", answer)
    async with TestServer(app) as server:
        yield lambda status: setattr(deployment.github, "webhook_url", str(server.make_url(status)))


async def test_show_says_what_became_of_each_kind_of_comment(bot, operator):
    chat = await bot.send("Thanks! \x1b[2J")
    await bot.ended(stranger := await bot.send("/plan", by="stranger"))
    slow = bot.hold_the_model()
    planned = await bot.send("/plan --comment --label")
    await slow.reached.wait()
    running = await decision(operator, url_of(planned))
    slow.release()
    await bot.ended(planned)
    await bot.redeliver(planned)
    bot.set_policy("version: 1\nrolez: {}\n")
    await bot.ended(blocked := await bot.send("/plan"))

    assert (running["outcome"], running["step"]) == ("running", "plan")
    assert (await decision(operator, stranger.delivery.guid))["code"] == "role-too-low"
    assert "rolez" in (await decision(operator, url_of(blocked)))["reason"]
    shown = (await operator.run("deliveries", "show", url_of(chat))).out
    assert "ignored: The comment holds no command." in shown
    assert r"| Thanks! \x1b[2J" in shown
    assert "X-GitHub-Event: issue_comment" in shown

    first, second = planned.delivery.attempts
    whole = await operator.json("deliveries", "show", first.id)
    assert [each["id"] for each in whole["attempts"]] == [str(first.id), str(second.id)]
    assert whole["request"]["payload"] == planned.delivery.payload
    assert (whole["response"]["payload"], whole["decision"]["duplicate"]) == ("Stored.", False)
    shown = (await operator.run("deliveries", "show", planned.delivery.guid.upper())).out
    assert "was a duplicate" in shown
    assert "confirmed: Set the label `plan: needs-review`" in shown
    assert f"#issuecomment-{bot.issue.bot_comments[0].id}" in shown

    bot.github.clock.advance(4 * DAY)
    gone = await operator.refusal("deliveries", "show", url_of(planned))
    assert "3 days" in gone
    assert "On record: done (/plan --comment --label)" in gone


@pytest.mark.parametrize("deployment", [{"api_prefix": "/api/v3"}], indirect=True)
async def test_a_failed_command_runs_again_and_a_finished_one_does_not(bot, operator):
    bot.model_says(http_error(400), http_error(400))
    await bot.ended(comment := await bot.send("/plan --comment"))
    failed = await decision(operator, comment.delivery.guid)
    assert (failed["outcome"], failed["step"]) == ("failed", "plan")
    again = ("deliveries", "redeliver", "--failed", "--since", "1d")

    assert guids(await operator.json(*again, "--dry-run")) == [comment.delivery.guid]
    assert (await operator.run(*again, typed="n\n")).code == 1
    assert "--yes" in (await operator.run(*again)).err
    assert redelivered(bot.github) == []

    assert (await operator.run(*again, "--wait", typed="y\n")).code == 1
    fixed = await operator.run(*again, "--yes", "--wait")
    assert (fixed.code, "done (/plan --comment)" in fixed.out) == (0, True)
    assert guids(await operator.json(*again, "--yes")) == []
    asked, posts = len(bot.model.requests), len(bot.posts)

    names = (comment.delivery.guid, comment.delivery.attempts[0].id, url_of(comment))
    repeat = await operator.run("deliveries", "redeliver", *names, "--wait")
    assert "duplicate" in repeat.out
    assert redelivered(bot.github) == [comment.delivery.guid] * 3
    assert (len(bot.model.requests), len(bot.posts)) == (asked, posts)
    assert (await bot.report()).revision == 1

    calls = [each.path for each in bot.github.requests if ".git/" not in each.path]
    assert all(path.startswith("/api/v3/") for path in calls)
    assert {"access_tokens", "deliveries", "attempts"} <= {path.split("/")[-1] for path in calls}


async def test_a_failed_write_is_distinguished_from_a_failed_admission(bot, operator):
    bot.github.faults.fail("GET", "*/permission", 403)
    await bot.ended(unchecked := await bot.send("/plan-help"))
    bot.github.faults.fail("POST", "*/issues/*/comments", 403)
    await bot.ended(unposted := await bot.send("/plan-help"))
    bot.github.commit(bot.repository, {"README.md": "# Moved on\n"})
    bot.github.faults.fail("GET", "*/contents/.github/groundplan.yml", 403)
    await bot.ended(no_policy := await bot.send("/plan"))

    for comment in (unchecked, no_policy):
        decided = await decision(operator, url_of(comment))
        assert (decided["outcome"], decided["step"]) == ("failed", "admit")
    decided = await decision(operator, url_of(unposted))
    assert (decided["step"], decided["writes"][0]["status"]) == ("publish", "failed")
    assert "only the writes" in (await operator.run("deliveries", "replay", url_of(unposted))).out


async def test_missed_leaves_failed_commands_alone_and_a_closed_issue_needs_naming(bot, operator):
    github, closed = bot.github, bot.new_issue()
    bot.model_says(http_error(400))
    await bot.ended(failed := await bot.send("/plan --comment", issue=closed))
    closed.state = "closed"
    github.webhook_url, url = None, github.webhook_url
    missed = await bot.send("/plan-help")
    github.webhook_url = url

    sent = await operator.json("deliveries", "redeliver", "--missed", "--yes")
    assert guids(sent) == [missed.delivery.guid]
    (left,) = (await operator.json("deliveries", "redeliver", "--failed", "--yes"))["deliveries"]
    assert (left["result"], "closed" in left["cause"]) == ("skipped", True)
    assert redelivered(github) == [missed.delivery.guid]

    await operator.run(*left["cause"].partition("anyway: groundplan ")[2].split(), "--wait")
    assert (await bot.ended(failed)).status == "done"


async def test_a_retyped_command_is_skipped_and_so_is_one_that_cannot_be_checked(
    deployment, operator
):
    expected = {}
    for first, later, by, is_retyped in (
        ("/plan-ask Why?", "/plan-ask Where?", "maintainer", False),
        ("/plan --comment", "Again:\n\n/plan  briefly", "maintainer", True),
        ("/approve", "/approve 2", "maintainer", True),
        ("/revise Be brief.", "/revise --comment Be  brief.", "maintainer", True),
        ("/lgtm", "/lgtm", "maintainer", True),
        ("/revise Be brief.", "/revise Add a test.", "maintainer", False),
        ("/plan-check #7", "/plan-check #8", "maintainer", False),
        ("/publish 1", "/publish 2", "maintainer", False),
        ("/plan", "/plan", "colleague", False),
        ("/plan", "> /plan\n\nNo answer?", "maintainer", False),
        ("/plan", "/plan --lable", "maintainer", False),
    ):
        issue = deployment.new_issue()
        expected[(await deployment.send(first, issue=issue)).delivery.guid] = is_retyped
        await deployment.send(later, by, issue, deliver=False)
    expected[(await deployment.send("/plan")).delivery.guid] = True
    deployment.github.faults.fail("GET", "*/issues/1", 403)

    listed = await operator.json("deliveries", "redeliver", "--missed", "--dry-run")

    assert {each["guid"]: each["result"] == "skipped" for each in listed["deliveries"]} == expected


async def test_a_comment_is_not_sent_past_one_that_did_not_arrive(deployment, operator):
    plan, publish = await deployment.send("/plan"), await deployment.send("/publish")
    elsewhere = await deployment.send("/plan", issue=deployment.new_issue())

    result = await operator.run("deliveries", "redeliver", "--missed", "--yes")

    assert redelivered(deployment.github) == [plan.delivery.guid, elsewhere.delivery.guid]
    assert f"Skipped: {publish.delivery.guid}" in result.out


async def test_order_and_retyping_go_by_time_where_ids_fall(deployment, operator):
    deployment.github.next_id = count(2_000_000_000, -1).__next__
    sent = []
    for body in ("/plan", "/plan", "/publish"):
        deployment.github.clock.advance(2)
        sent.append((await deployment.send(body)).delivery.guid)

    listed = await operator.json("deliveries", "redeliver", "--missed", "--dry-run")

    assert [each["guid"] for each in listed["deliveries"]] == sent
    assert [each["result"] == "skipped" for each in listed["deliveries"]] == [True, False, False]


async def test_wait_gives_up_and_says_so(bot, operator):
    bot.github.webhook_url, url = None, bot.github.webhook_url
    comment = await bot.send("/plan")
    bot.github.webhook_url, slow = url, bot.hold_the_model()

    result = await operator.run(
        "deliveries", "redeliver", comment.delivery.guid, "--wait", "--timeout", "0.3"
    )
    slow.release()

    assert (result.code, "--timeout" in result.out) == (1, True)


async def test_a_later_success_counts_across_pages_and_a_short_scan_says_so(
    deployment, operator, receiver
):
    github = deployment.github
    unread = await deployment.send("/plan", issue=deployment.new_issue())
    recovered = await deployment.send("/plan")
    receiver("/200")
    for _ in range(110):
        await github.deliver(github.webhooks.prepare("ping", {}))
    await github.deliver(recovered)
    github.webhook_timeout = 0.05
    receiver("/slow")
    timed_out = await deployment.send("/plan")
    await github.deliver(timed_out)
    github.webhook_timeout = 10
    receiver("/302")
    redirected = await deployment.send("/publish")
    receiver("/200")

    github.faults.fail("GET", "/app/hook/deliveries", 403, skip=1)
    short = await operator.run("deliveries", "redeliver", "--failed", "--yes")
    assert "cut short" in short.err
    assert redelivered(github) == [timed_out.delivery.guid, redirected.delivery.guid]

    whole = await operator.json("deliveries", "redeliver", "--failed", "--yes")
    assert (guids(whole), whole["cut_short"]) == ([unread.delivery.guid], None)
    named = ("deliveries", "redeliver", recovered.delivery.attempts[0].id)
    assert "A later attempt succeeded" in (await operator.run(*named)).out
    assert recovered.delivery.guid not in redelivered(github)
    await operator.run(*named, "--force")
    assert redelivered(github)[-1] == recovered.delivery.guid

    async with connect(github.api_url) as connection:
        log = DeliveryLog(GitHubApp(connection, github.app_id, signing_key()).as_app, most=5)
        await log.refresh()
    assert "5 attempts at most" in log.cut_short


async def test_a_removal_is_not_sent_again_after_the_repository_was_added_back(
    deployment, operator
):
    removal = await deployment.github.remove_from_installation(deployment.repository)
    await deployment.github.install("acme")

    result = await operator.run("deliveries", "redeliver", "--failed", "--yes")

    assert f"Skipped: {removal.guid}" in result.out
    assert redelivered(deployment.github) == [deployment.github.webhooks.deliveries[-1].guid]
    assert (result.code, "not received" in result.out) == (1, True)


async def test_list_groups_attempts_and_filters(deployment, operator, receiver):
    github = deployment.github
    old = await deployment.send("/plan")
    github.clock.advance(3 * 3600)
    other = deployment.new_issue(repository=github.add_repository("acme/other", {"a": "b"}))
    receiver("/401")
    elsewhere = await deployment.send("/plan", issue=other)
    second = await deployment.send("/plan", issue=deployment.new_issue())
    receiver("/200")
    await github.deliver(second)
    edit = await github.edit_comment(second, "/plan now")
    old, elsewhere, second = (each.delivery.guid for each in (old, elsewhere, second))

    for options, expected in {
        "": [edit.guid, second, elsewhere, old],
        "--failed": [elsewhere, old],
        "--missed": [elsewhere, old],
        "--failed --since 2h": [elsewhere],
        "--repo ACME/demo": [edit.guid, second, old],
        "--issue 1": [elsewhere, old],
        "--issue acme/demo#1": [old],
        "--event issue_comment.edited": [edit.guid],
        "--event ping": [],
        "--limit 1": [edit.guid],
    }.items():
        assert guids(await operator.json("deliveries", "list", *options.split())) == expected

    listed = await operator.run("deliveries", "list", "--limit", "3")
    assert "acme/demo#2  [401, then 200]" in listed.out
    assert "acme/other#1  [401]  by maintainer\n    missed (/plan): " in listed.out
    assert "GITHUB_WEBHOOK_SECRET must be the same" in listed.out
    assert "--limit" in listed.err
    assert "holds no database" in listed.err
    assert not (deployment.folder / "data").exists()


async def test_replay_changes_nothing_until_it_is_sent_to_a_server(bot, operator, tmp_path):
    bot.github.webhook_url = None
    early = await bot.send("/plan")
    wanted = await bot.send("/plan --label")
    stranger = await bot.send("/plan --comment", by="stranger")
    misspelt = await bot.send("/plan --comment --label --lable")
    chat = await bot.send("> /plan")
    saved = tmp_path / "saved.json"
    shown = await operator.run("deliveries", "show", wanted.delivery.guid, "--json")
    saved.write_text(shown.out, "utf-16")
    (tmp_path / "bare.json").write_text(json.dumps(wanted.delivery.payload))

    for source, expected in {
        wanted.delivery.guid: ("run", None, ["label"]),
        saved: ("run", None, ["label"]),
        "bare.json": ("run", None, ["label"]),
        url_of(stranger): ("ignored", "role-too-low", []),
        misspelt.delivery.guid: ("refused", "malformed-command", ["comment"]),
        chat.delivery.guid: ("ignored", None, []),
    }.items():
        told = await operator.json("deliveries", "replay", source)
        assert (told["outcome"], told["code"], told["writes"]) == expected
    assert (bot.github.writes, bot.model.requests, await bot.record(wanted)) == ([], [], None)
    assert all(token.permissions.get("issues") != "write" for token in bot.github.minted)

    send = ("deliveries", "replay", saved, "--to", bot.server.url)
    unsigned = await operator.run(*send, GITHUB_WEBHOOK_SECRET="another")
    assert (unsigned.code, "401" in unsigned.out) == (1, True)
    assert (await operator.json(*send))["answer"] == "Stored."
    await bot.reacted(wanted, "eyes", "rocket")

    assert "duplicate" in (await operator.run("deliveries", "replay", saved)).out
    assert (await operator.json("deliveries", "replay", url_of(early)))["code"] == "overtaken"


async def test_replay_predicts_what_the_server_then_does(bot, operator):
    bot.set_policy("version: 1\nsignals:\n  lgtm:\n    to: approved\n")
    await bot.say("/plan-help")
    bot.github.webhook_url, url = None, bot.github.webhook_url
    stopped = await bot.send("/plan")
    signal = await bot.send("/lgtm --comment", issue=bot.new_issue())
    bot.github.webhook_url = url
    await bot.say("/plan-cancel")

    async def foretold_and_done(comment):
        told = await operator.json("deliveries", "replay", comment.delivery.guid)
        verdict = await bot.redeliver(comment)
        return {(told["outcome"], told["reason"]), (verdict.status, verdict.reason)}

    assert await foretold_and_done(stopped) == {("cancelled", "Cancelled by `maintainer`.")}
    bot.set_policy("version: 1\nrolez: {}\n")
    [(outcome, reason)] = await foretold_and_done(signal)
    assert (outcome, "rolez" in reason) == ("refused", True)
    assert (await operator.json("deliveries", "replay", url_of(signal)))["writes"] == ["comment"]


async def test_each_mistake_gets_one_clear_line(deployment, operator, tmp_path):
    expired = await deployment.send("/plan")
    deployment.github.clock.advance(4 * DAY)
    for name, content in {"broken": "{", "list": "[]", "other": "{}"}.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "half").write_text('{"action": "created", "issue": {}, "comment": 1}')

    for arguments, expected in {
        "show 12": "no attempt 12",
        f"show {expired.delivery.attempts[0].id}": "3 days",
        f"redeliver {expired.delivery.guid}": "3 days",
        f"replay {url_of(expired)}": "3 days",
        "show acme/demo#1": "not an attempt id",
        "list --since yesterday": "--since takes",
        "list --repo demo": "--repo takes",
        "list --issue first": "--issue takes",
        "list --repo a/b --issue c/d#1": "different repositories",
        "redeliver": "--failed",
        "redeliver --missed --failed": "not both",
        "redeliver 12 --since 1d": "go with --failed",
        "redeliver --failed --wait": "database",
        "replay absent": "cannot be read",
        "replay broken": "not valid JSON",
        "replay list": "one JSON object",
        "replay other": "--event",
        "replay half": "Malformed delivery",
        "replay half --to nowhere": "--to takes",
    }.items():
        assert expected in await operator.refusal("deliveries", *arguments.split())
    wrong = f"{deployment.github.api_url}/api/v3"
    assert "GITHUB_API_URL" in await operator.refusal("deliveries", "list", GITHUB_API_URL=wrong)
    deployment.github.faults.fail("GET", "/app/hook/deliveries", 200, body=[{"id": "x"}])
    assert "no valid `id`" in await operator.refusal("deliveries", "list")


async def test_a_rejected_key_gets_one_line_and_no_traceback(deployment, tmp_path):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    environment = deployment.environment | {"GITHUB_PRIVATE_KEY": key.decode()}

    result = await groundplan("deliveries", "list", folder=tmp_path, environment=environment)

    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith("groundplan: GitHub rejected the App's key.")

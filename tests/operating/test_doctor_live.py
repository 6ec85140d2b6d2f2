"""`groundplan doctor --live` takes an issue through a `/plan`, and leaves only its cost."""

import asyncio
import json
import signal
import sys

import pytest
import sqlalchemy as sa

from app.cli.doctor.live.privacy import PrivateText
from app.cli.github_app import connect_app
from app.config.github_settings import AppSettings
from app.errors import Failure
from app.github.auth import TokenAccess, TokenScope
from app.store import tables
from tests.support import plans
from tests.support.deployment import FILES, SOURCE, clean_environment
from tests.support.messages_server import broken_stream, http_error, text, trickling
from tests.support.pictures import screenshot, widths
from tests.support.processes import GROUNDPLAN, ROOT

LIVE = ("doctor", "--live", "acme/demo#1")
STEPS = [
    "settings",
    "installation",
    "policy",
    "issue",
    "snapshot",
    "index",
    "history",
    "images",
    "evidence",
]


def levels(report):
    return [(each["check"], each["level"]) for each in report["checks"]]


def failure(report):
    *_, last = report["checks"]
    assert (report["ok"], last["level"]) == (False, "failed"), report
    return "{check}: {detail} Fix: {mend}".format(**last)


async def stored(bot):
    """The rows of each table that has any."""

    def read(connection):
        rows = {
            n: connection.execute(sa.select(t)).all() for n, t in tables.metadata.tables.items()
        }
        return {name: found for name, found in rows.items() if found and name != "nodes"}

    return await bot.database.read(read)


async def test_it_asks_what_the_server_asks_and_leaves_only_its_cost(bot, operator):
    upload = bot.github.attach(bot.repository, screenshot(100, 60))
    bot.github.add_comment(bot.issue, "reporter", f"It hangs in Zanzibar. {upload.markdown}")

    report = await operator.json(*LIVE, GROUNDPLAN_RUN_DOLLARS="3")

    assert levels(report) == [(s, "ok") for s in (*STEPS, "model", "model", "checks", "rendering")]
    assert (report["ok"], report["most_dollars"], report["not_tried"]) == (True, 3, [])
    assert not any(word in json.dumps(report) for word in ("Zanzibar", "etries", SOURCE, "loop"))
    sent = {each.path.split("/")[-1] for each in bot.github.requests if each.method != "GET"}
    assert sent == {"access_tokens", "git-upload-pack"}
    assert all(set(token.permissions.values()) == {"read"} for token in bot.github.minted)
    rows = await stored(bot)
    assert list(rows) == ["model_calls"]
    assert [(row.reply, row.reserved) for row in rows["model_calls"]] == [(None, None)] * 2
    costs = [each["dollars"] for each in report["checks"] if each["dollars"]]
    assert costs == pytest.approx([row.dollars for row in rows["model_calls"]], abs=1e-6)
    assert report["dollars"] == pytest.approx(sum(costs), abs=1e-5)
    assert not list((bot.folder / "data").glob("doctor-*"))

    assert (await bot.say("/plan")).status == "done"
    tried, _, real, _ = bot.model.requests
    assert widths(tried) == [100]
    assert tried.text == real.text


async def test_with_no_model_it_spends_and_creates_nothing(deployment, operator):
    deployment.github.commit(deployment.repository, {"NEWS.md": "A change.\n"})

    result = await operator.run(*LIVE, GROUNDPLAN_MODEL="none")

    first, _, *steps, _, last = result.out.splitlines()
    assert (result.code, result.err) == (0, "")
    assert "spends nothing" in first
    assert [line.split()[1] for line in steps] == [*STEPS, "model", "checks", "rendering"]
    assert all(" s  $0.0000  " in line for line in steps)
    assert steps[STEPS.index("history")].endswith("1 commit read.")
    assert last.startswith("No step failed.")
    assert not deployment.model.requests
    assert not (deployment.folder / "data").exists()


async def test_its_connection_sends_no_write_and_gets_no_token_that_could(deployment):
    settings = AppSettings.load(deployment.environment, deployment.folder)
    async with connect_app(settings, is_read_only=True) as github:
        installation = await github.installation_of("acme/demo")
        reading = github.api(TokenScope(installation, "demo", TokenAccess.READ))
        publishing = github.api(TokenScope(installation, "demo", TokenAccess.PUBLISH))
        for request in (
            reading.post("/repos/acme/demo/issues/1/comments", data={"body": "Hello"}),
            publishing.getitem("/repos/acme/demo"),
            github.as_app.post(f"/app/installations/{installation}/access_tokens", data=b""),
            github.as_app.patch("/app/hook/config", data={"secret": "other"}),
        ):
            with pytest.raises(Failure, match="may only read"):
                await request
    assert [each.method for each in deployment.github.requests] == ["GET", "POST"]


async def test_each_fault_is_named_at_its_step_with_a_fix(deployment, operator):
    async def fault(issue="acme/demo#1", **settings):
        return failure(await operator.json("doctor", "--live", issue, **settings))

    for name in ("", "#1", "acme/demo", "fix acme/demo#1 quickly"):
        assert "owner/repo#N" in await operator.refusal("doctor", "--live", name)
    assert (await fault(ANTHROPIC_API_KEY="")).startswith("settings: ANTHROPIC_API_KEY")
    operator.environment["GROUNDPLAN_MODEL"] = "none"
    assert (await fault(GITHUB_APP_ID="1")).startswith("installation: GitHub rejected the App's")
    assert "/installations/new" in await fault("acme/other#1")
    assert "GROUNDPLAN_ORGANIZATIONS" in await fault(GROUNDPLAN_ORGANIZATIONS="partner")
    assert "is on elsewhere.invalid" in await fault("https://elsewhere.invalid/acme/demo/issues/1")
    assert (await fault("acme/demo#9")).startswith("issue: acme/demo#9 does not exist")

    words = {"message": "Resource not accessible by integration: Zanzibar"}
    deployment.github.faults.fail("GET", "*/issues/1/comments", 403, body=words)
    assert "403: Resource not accessible by integration: [withheld] Fix" in await fault()
    deployment.github.faults.fail("GET", "*/info/refs", 403, times=9)
    assert (await fault()).startswith("snapshot: Commit")
    deployment.set_policy("zanzibar: 1\n")
    said = await fault()
    assert said.startswith("policy: The policy is invalid: .github/groundplan.yml, line 1")
    assert "zanzibar" not in said


async def test_a_service_that_quotes_the_request_gives_nothing_away(bot, operator):
    quoted = [FILES[SOURCE], bot.issue.title, "Add the retry limit", bot.github.webhook_secret]
    words = f"Flux budget overdrawn near {json.dumps(quoted)[2:]}"
    busy = http_error(529, words, retry_after=0)
    bot.model_says(None, busy, http_error(400, words))

    result = await operator.run(*LIVE)

    assert (result.code, result.err) == (1, "")
    assert "spends at most $" in result.out.splitlines()[0]
    assert result.out.count("overdrawn near [withheld]") == 2
    assert "warning  model" in result.out
    assert "Failed: model. Not tried: checks, rendering." in result.out
    for private in ("fetch(", "attempt", "etries", "retry limit", bot.github.webhook_secret):
        assert private not in result.out
    paid, refused = (await stored(bot))["model_calls"]
    assert (paid.dollars > 0, refused.dollars) == (True, 0)
    assert (paid.reply, paid.reserved, refused.reserved) == (None, None, None)


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("prompt is too long: 250000 tokens > 200000 maximum", None),
        ("Zorp quota hit, req_011CSHoEeqs5C35K2UUqR7Fy", None),
        ("bad input: Zanzi...", "bad input: [withheld]..."),
        (r"near:\nlaunch_date = caf\u00e9", "near: [withheld]"),
        ("near launch%5Fdate&#32;caf&eacute;", "near [withheld]"),
        ("got it is not in use", "got [withheld]"),
        ("invalid: 秘密の", "invalid: [withheld]"),
        ('Zorp {"error": "half a sentence"}', 'Zorp {"error": "[withheld] a [withheld]"}'),
        ("key gateway-hunter2 expired", "key gateway-[withheld] expired"),
        ("body bGF1bmNoX2RhdGUgPSBjYWbDqQ", "body [withheld]"),
    ],
)
def test_only_what_may_be_quoted_is_withheld(said, shown):
    private = PrivateText()
    private.add("Zanzibar\nlaunch_date = café  # It is not in use. 秘密の計画. The prompt, tokens")
    private.add_environment({"ANTHROPIC_CUSTOM_HEADERS": "x-key: gateway-hunter2"})

    for message in ("The service said: `{}` Zanzibar is our word.", "GitHub answered 400: {}"):
        assert private.withhold(message.format(said)) == message.format(shown or said)


async def test_half_a_reply_is_paid_for_and_may_be_quoted(deployment, operator):
    deployment.model_says(broken_stream(), http_error(400, "invalid output: Zanzibar"))

    report = await operator.json(*LIVE)

    broken = report["checks"][-2]
    assert (broken["level"], broken["dollars"]) == ("warning", report["dollars"])
    assert broken["dollars"] > 0
    assert "`invalid output: [withheld]`" in failure(report)


async def test_it_shares_the_servers_caps(bot, operator):
    first = await operator.json(*LIVE)
    asked = len(bot.model.requests)

    capped = await operator.json(*LIVE, GROUNDPLAN_DAILY_DOLLARS=str(first["dollars"] + 0.01))
    assert failure(capped).startswith("model: ")
    assert f"(${first['dollars']:.2f} is spent)" in failure(capped)
    assert "1 runs in an hour" in failure(await operator.json(*LIVE, GROUNDPLAN_RUNS_PER_HOUR="1"))
    bot.set_policy("limits: {dollars: 0.01}\n")
    assert "past its cap of $0.01" in failure(await operator.json(*LIVE))
    assert len(bot.model.requests) == asked


async def test_a_plan_that_was_cut_short_or_fails_its_checks_is_a_warning(deployment, operator):
    deployment.model_says(text(plans.plan_answer("src/zanzibar.py")), http_error(400))

    report = await operator.json(*LIVE)

    assert report["ok"]
    assert levels(report)[len(STEPS) :][:2] == [("model", "ok"), ("model", "warning")]
    checks = report["checks"][-2]
    assert checks["level"] == "warning"
    assert "found a problem" in checks["detail"]
    assert checks["detail"].endswith("`Scripted error.` This is its best answer until then.")
    assert "zanzibar" not in json.dumps(report)


async def test_ctrl_c_stores_what_was_spent_and_releases_the_rest(bot, tmp_path):
    bot.model_says(slow := trickling(500))
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, *GROUNDPLAN, *LIVE),
        cwd=tmp_path,
        env=clean_environment() | bot.environment | {"PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    await asyncio.wait_for(slow.reached.wait(), 120)
    assert (await bot.say("/plan")).status == "done"

    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGTERM)
    out, err = await process.communicate()

    assert (process.returncode, err) == (130, b"")
    [row] = [row for row in (await stored(bot))["model_calls"] if row.command_id < 0]
    assert (row.tokens_out >= 500, row.reserved) == (True, None)
    assert f"cost ${row.dollars:.4f}" in out.decode()
    assert not list((bot.folder / "data").glob("doctor-*"))

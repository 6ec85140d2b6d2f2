"""Logging in and out, and the cookies that hold it."""

import time
from http.cookies import SimpleCookie

import sqlalchemy as sa
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from cryptography.fernet import Fernet
from yarl import URL

from app.web.login import SESSION_SECONDS, SealedCookie
from tests.support.pages import PLAN, open_site

SESSION = "groundplan-session"


def cookies_set_by(page):
    jar = SimpleCookie()
    for header in page.headers.getall("set-cookie", ()):
        jar.load(header)
    return jar


async def test_a_login_leads_back_to_the_page_and_holds_until_it_expires(site):
    browser = await site.client()
    assert "Log in with GitHub" in (await browser.get("/")).text
    asked = await browser.get(f"{PLAN}/history?page=2")
    started = await browser.get(asked.headers["location"])
    authorize = started.headers["location"]
    assert {"state", "code_challenge"} <= URL(authorize).query.keys()
    other_tab = await site.consent(browser, "maintainer", "?next=/usage")

    finished = await browser.get(site.github.logins.authorize(authorize, "maintainer"))

    assert finished.headers["location"] == f"{site.url}{PLAN}/history?page=2"
    assert (await browser.get(other_tab)).headers["location"] == f"{site.url}/usage"
    cookie = cookies_set_by(finished)[SESSION]
    assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "Lax", "28800")
    assert not any(token in cookie.value for token in site.github.tokens)
    assert "No plans yet" in (await browser.get("/")).text
    for token in site.github.tokens.values():
        token.expires_at = None  # As in an App that has opted out of expiry.
    await site.pass_time(SESSION_SECONDS + 10)
    assert (await browser.get("/usage")).status == 303


async def test_only_a_login_that_began_in_this_browser_is_finished(site):
    browser, other = await site.client(), await site.client()
    callback = await site.consent(browser, "maintainer")
    await site.consent(other, "maintainer")
    swapped = URL(await site.consent(other, "owner")).query["code"]
    refusals = {
        "not started in this browser": await other.get(callback),
        "did not accept this login": await browser.get(
            str(URL(callback).update_query(code=swapped))
        ),
        "did not authorize": await browser.get(await site.consent(browser, None)),
    }
    site.github.app.client_secret = "rotated"
    refusals["GITHUB_CLIENT_SECRET"] = await browser.get(await site.consent(browser, "owner"))

    for cause, page in refusals.items():
        assert (page.status, cause in page.text, SESSION in cookies_set_by(page)) == (400, 1, 0)
    site.github.faults.fail("POST", "*/access_token", 502)
    outage = await browser.get(await site.consent(browser, "owner"))
    assert (outage.status, "could not be reached" in outage.text) == (503, True)


async def test_it_redirects_only_within_the_site_and_trusts_only_its_own_cookies(site):
    browser = await site.client()
    elsewhere = ("//a.invalid", "https://a.invalid", "/\\a.invalid", "@a.invalid", ".a.invalid")
    upwards = ("/plans/../logout", "/plans/%2e%2E/%2e%2E/neighbour", "/plans/..", "/plans/..?a")
    for target in (*elsewhere, *upwards, "/usage\r\nSet-Cookie: a=b", "/login"):
        query = f"?{URL.build(query={'next': target}).raw_query_string}"
        finished = await browser.get(await site.consent(browser, "maintainer", query))
        assert finished.headers["location"] == f"{site.url}/"

    cookies = {name: cookie.value for name, cookie in cookies_set_by(finished).items()}
    good, stranger = cookies[SESSION], await site.client()
    altered = good[:40] + ("A" if good[40] != "A" else "B") + good[41:]
    statuses = [
        (await stranger.get("/usage", headers={"Cookie": f"{SESSION}={value}"})).status
        for value in (good, altered, good[:-9], cookies["groundplan-login"], "é", "a", "")
    ]
    assert statuses == [200, *[303] * 6]


async def test_a_session_holds_on_another_node_and_logging_out_ends_every_copy(deployment):
    async with open_site(deployment) as first:
        browser = await first.client()
        finished = await browser.get(await first.consent(browser, "maintainer"))
    copied = {"Cookie": f"{SESSION}={cookies_set_by(finished)[SESSION].value}"}

    async with open_site(deployment) as second:
        browser = await second.client()
        assert (await browser.get("/usage", headers=copied)).status == 200
        assert not cookies_set_by(await browser.get("/logout", "POST"))
        assert (await browser.get("/logout", headers=copied)).status == 405

        left = await browser.get("/logout", "POST", headers=copied)

        assert cookies_set_by(left)[SESSION]["max-age"] == "0"
        assert (await browser.get("/usage", headers=copied)).status == 303
        assert (await browser.get(f"{PLAN}/progress", headers=copied)).status == 401


async def test_a_logout_that_github_fails_still_ends_every_copy_on_every_node(deployment):
    async with open_site(deployment) as first:
        browser = await first.client()
        finished = await browser.get(await first.consent(browser, "maintainer"))
        sealed = cookies_set_by(finished)[SESSION].value
        first.github.faults.fail("DELETE", "/applications/*", 502, times=None)
        assert (await browser.get("/logout", "POST")).status == 303
        await (await first.log_in("owner")).get("/logout", "POST")

    async with open_site(deployment) as second:
        thief = await second.client()
        for copy in (sealed, sealed + "===="):
            page = await thief.get("/usage", headers={"Cookie": f"{SESSION}={copy}"})
            assert page.status == 303
        assert (await (await second.log_in("maintainer")).get("/usage")).status == 200


async def test_a_logout_that_nobody_could_record_says_so_and_can_be_repeated(site):
    def refuse(_connection, _cursor, statement, *_):
        if statement.startswith("INSERT INTO ended_sessions"):
            raise sa.exc.OperationalError(statement, None, Exception("The disk is full"))

    browser = await site.log_in("maintainer")
    sa.event.listen(site.bot.database.engine, "before_cursor_execute", refuse)
    site.github.faults.fail("DELETE", "/applications/*", 502)

    failed = await browser.get("/logout", "POST")

    assert (failed.status, "still logged in" in failed.text) == (503, True)
    assert cookies_set_by(await browser.get("/logout", "POST"))[SESSION]["max-age"] == "0"
    assert [token.revoked for token in site.github.tokens.values() if token.via_app] == [True]


async def test_behind_https_and_a_path_the_cookies_are_secure_and_the_links_keep_the_path(
    deployment,
):
    public = "https://plans.invalid/groundplan"
    async with open_site(deployment, GROUNDPLAN_URL=public) as site:
        browser = await site.client()
        welcome, started = await browser.get("/"), await browser.get("/login")

    assert cookies_set_by(started)["__Host-groundplan-login"]["secure"]
    assert URL(started.headers["location"]).query["redirect_uri"] == f"{public}/login/callback"
    links = set(welcome.values("href") + welcome.values("src")) - {"#main"}
    assert all(link.startswith(("/groundplan/", f"{public}/")) for link in links)


async def test_without_the_login_settings_the_pages_are_closed_and_say_how_to_open_them(deployment):
    async with open_site(deployment, GITHUB_CLIENT_SECRET="") as site:
        await site.bot.say("/plan")
        browser = await site.client()

        for path in ("/", PLAN, f"{PLAN}/lines?citation=1", "/usage", "/login"):
            page = await browser.get(path)
            assert (page.status, "Set GITHUB_CLIENT_SECRET." in page.text) == (503, True)
            assert "Retries" not in page.text
        assert (await site.api("triager")).status == 200


def test_a_sealed_value_of_any_length_is_read_back():
    cookie = SealedCookie("session", 60, Fernet(Fernet.generate_key()), False, time.time)
    for value in ("x" * length for length in range(0, 64, 16)):
        cookie.write(response := web.Response(), value)
        header = response.cookies[SESSION].OutputString([])

        assert cookie.read(make_mocked_request("GET", "/", {"Cookie": header})) == value

"""GitHub's own address for an issue, and a way on from every address that leads nowhere."""

from yarl import URL

from tests.support.deployment import FILES, ROLES
from tests.support.pages import PLAN, open_site


async def test_an_issues_path_leads_to_its_plan_without_a_look_up(site):
    site.bot.repository.private = True
    await site.bot.say("/plan")
    await site.github.settle()
    for browser in (await site.client(), await site.log_in("stranger")):
        for path, plan in (
            ("/acme/demo/issues/1", PLAN),
            ("/acme/demo/issues/1/?notification_referrer_id=7", PLAN),
            ("/acme/no.ne/issues/9", "/plans/acme/no.ne/9"),
            ("/static/demo/issues/1", "/plans/static/demo/1"),
        ):
            page = await browser.get(path)
            assert (page.status, page.headers["location"]) == (303, site.url + plan)


async def test_the_released_routes_keep_their_paths(site):
    repository = site.github.add_repository("acme/issues", FILES, roles=ROLES)
    await site.bot.say("/plan", issue=site.bot.new_issue("Own page", repository=repository))
    browser = await site.log_in("triager")

    assert "Own page" in (await browser.get("/plans/acme/issues/1")).text
    assert (await browser.get("/acme/issues/issues/1")).headers["location"].endswith("/issues/1")
    api = await browser.get("/api/v1/issues/1")
    assert (api.status, api.headers["content-type"].split(";")[0]) == (404, "application/json")


async def test_an_issue_with_no_command_leads_back_to_github(site):
    await site.bot.say("/plan")

    page = await (await site.log_in("triager")).get("/plans/acme/demo/2")

    assert (page.status, "no command on acme/demo#2" in page.text) == (404, True)
    assert f"{site.github.server_url}/acme/demo/issues/2" in page.values("href")


async def test_no_address_gets_bare_text_even_where_the_pages_are_closed(deployment):
    async with open_site(deployment, GITHUB_CLIENT_SECRET="") as site:
        browser = await site.client()
        for path, status in (
            ("/acme/demo", 404),
            ("/acme/demo/issues/0", 404),
            ("/%2e%2e/demo/issues/1", 404),
            ("/static/none.css", 404),
            ("/webhook", 405),
            ("/acme/demo/issues/1", 503),
        ):
            page = await browser.get(path)
            assert (page.status, "/" in page.values("href")) == (status, True), path
        assert (await browser.get("/hook", "POST")).status == 404


async def test_a_cancelled_or_expired_login_can_be_tried_again_for_the_same_page(site):
    browser, wanted = await site.client(), f"{PLAN}?revision=2"
    query = "?" + URL.build(query={"next": wanted}).raw_query_string
    cancelled = await browser.get(await site.consent(browser, None, query))
    callback = await site.consent(browser, "maintainer", query)
    await site.pass_time(700)
    expired = await browser.get(callback)
    foreign = await browser.get("/login/callback?state=x//a.invalid")

    for page, target in ((cancelled, wanted), (expired, wanted), (foreign, "/")):
        assert (page.status, URL(page.values("href")[-1]).query["next"]) == (400, target)

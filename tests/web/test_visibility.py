"""Who sees what: one rule for every page and for the API."""

import json

from tests.support.deployment import FILES, ROLES
from tests.support.pages import PLAN
from tests.support.sample_plan import ISSUE, ordinary_design, ordinary_plan

VIEWS = ("", "/history", "/compare", "/progress", "/staleness", "/overlaps", "/lines?citation=1")


async def statuses(site, browser, login, path=PLAN):
    return (await browser.get(path)).status, (await site.api(login, path)).status


async def test_what_may_not_be_seen_is_the_same_as_what_does_not_exist(site):
    site.github.edit_issue(site.bot.issue, body=ISSUE)
    site.bot.model_says(ordinary_plan(), ordinary_design())
    await site.bot.say("/plan")
    site.github.set_role(site.bot.repository, "reader", "read")
    triager = await site.log_in("triager")
    assert [(await triager.get(PLAN + view)).status for view in VIEWS] == [200] * len(VIEWS)

    for is_private, login in ((False, "stranger"), (True, "reader"), (True, "outsider")):
        site.bot.repository.private = is_private
        browser = await site.log_in(login)
        for view in VIEWS:
            hidden, absent = [await browser.get(p + view) for p in (PLAN, "/plans/acme/none/1")]
            assert (hidden.status, hidden.html) == (404, absent.html)
        hidden, absent = await site.api(login), await site.api(login, "/plans/acme/none/1")
        assert (hidden.status, hidden.html) == (404, absent.html.replace("none", "demo"))
        for listing in ("/", "/?repository=acme/demo", "/usage"):
            shown = (await browser.get(listing)).text
            assert "Retries" not in shown and "acme" not in shown
    assert site.github.writes.kinds() == []


async def test_a_role_and_an_authorization_are_checked_again_within_ten_seconds(site):
    await site.bot.say("/plan")
    demoted, revoked = await site.log_in("triager"), await site.log_in("colleague")
    assert await statuses(site, demoted, "triager") == (200, 200)
    assert "Retries" in (await demoted.get("/")).text

    site.github.set_role(site.bot.repository, "triager", "read")
    await site.github.revoke_login("colleague")
    await site.pass_time(10)

    assert await statuses(site, demoted, "triager") == (404, 404)
    assert "Retries" not in (await demoted.get("/")).text
    assert (await revoked.get(PLAN)).status == 303


async def test_access_follows_the_repository_and_not_its_name(site):
    await site.bot.say("/plan")
    site.github.rename(site.bot.repository, "client")
    triager = await site.log_in("triager")
    assert await statuses(site, triager, "triager") == (200, 200)
    assert "/plans/acme/client/1" in (await triager.get("/")).values("href")

    heir = site.github.add_repository("acme/demo", FILES, roles=ROLES | {"heir": "admin"})
    browser = await site.log_in("heir")
    assert await statuses(site, browser, "heir") == (404, 404)
    await site.bot.say("/plan-help", issue=site.bot.new_issue("Another", repository=heir))
    assert "Retries" not in (await browser.get(PLAN)).text
    assert await statuses(site, browser, "heir", "/plans/acme/client/1") == (404, 404)

    assert await statuses(site, triager, "triager", "/plans/ACME/Client/1") == (200, 200)
    await site.github.remove_from_installation(site.bot.repository)
    assert await statuses(site, triager, "triager", "/plans/acme/client/1") == (404, 404)
    assert "Retries" not in (await triager.get("/")).text


async def test_an_outage_opens_nothing_and_tells_nothing(site):
    await site.bot.say("/plan")
    browser = await site.log_in("triager")

    site.github.faults.fail("GET", "/repos/*", 502, times=None)
    known, unknown = await browser.get(PLAN), await browser.get("/plans/acme/none/1")
    assert (known.status, known.html) == (503, unknown.html)
    assert "GitHub could not be reached" in known.text

    site.github.faults.clear()
    site.github.faults.fail("GET", "*/permission", 502, times=None)
    assert await statuses(site, browser, "triager") == (503, 503)
    site.github.faults.clear()
    assert await statuses(site, browser, "triager") == (200, 200)


async def test_an_account_that_refuses_the_viewer_hides_only_its_own_plans(site):
    guarded = site.github.add_repository("guarded/demo", FILES, roles=ROLES)
    await site.bot.say("/plan")
    await site.bot.say("/plan", issue=site.bot.new_issue("Withheld", repository=guarded))
    installation = site.github.installation_on(guarded.owner)
    site.github.faults.fail("GET", f"/user/installations/{installation.id}/*", 403, times=None)

    home = await (await site.log_in("triager")).get("/")

    assert (home.status, "Retries" in home.text, "Withheld" in home.text) == (200, True, False)


async def test_the_api_needs_a_persons_token_and_gives_the_report(site):
    await site.bot.say("/plan")
    await site.bot.say("/revise Be brief.")
    await site.bot.say("/approve 2")
    browser = await site.log_in("owner")
    of_the_app = site.github.minted[0].value
    for value in ("", "Bearer", "Bearer wrong", "Bearer é", "Basic YQ==", f"Bearer {of_the_app}"):
        refused = await browser.get(f"/api/v1{PLAN}", headers={"Authorization": value})
        assert (refused.status, refused.headers["www-authenticate"]) == (401, "Bearer")

    latest = json.loads((await site.api("triager")).html)
    assert latest.pop("staleness")["status"] == "up to date"
    assert latest == (await site.bot.report()).model_dump(mode="json", exclude={"staleness"})
    assert (latest["approval"]["by"], latest["revision"]) == ("maintainer", 2)
    earlier = json.loads((await site.api("triager", f"{PLAN}?revision=1")).html)
    assert (earlier["revision"], earlier["state"]) == (1, "superseded")
    for query, status in (("3", 404), ("0", 400), ("x", 400), ("9" * 30, 400)):
        assert (await site.api("triager", f"{PLAN}?revision={query}")).status == status
    assert json.loads((await site.api("triager", PLAN + "9" * 30)).html)["code"] == "no-plan"


async def test_a_new_login_and_a_clock_set_back_inherit_no_access(site):
    await site.bot.say("/plan")
    earlier = await site.log_in("triager")
    site.github.requests.clear()
    assert (await earlier.get(PLAN)).status == 200
    assert sum(each.path.endswith("/permission") for each in site.github.requests) == 1

    site.github.set_role(site.bot.repository, "triager", "read")

    assert await statuses(site, await site.log_in("triager"), "triager") == (404, 404)
    await site.pass_time(-60)
    assert (await earlier.get(PLAN)).status == 404

"""A plan's page: its revisions, its citations and its next steps."""

import json

import pytest

from app.domain.revision import Revision
from app.publishing.split.text import body_of
from app.reports.exports.export import export_plan
from app.reports.exports.formats import Format
from app.web.http import CONTENT_SECURITY_POLICY
from tests.support import plans
from tests.support.deployment import FILES, SOURCE
from tests.support.messages_server import text
from tests.support.notebooks import code, notebook
from tests.support.pages import PLAN
from tests.support.sample_plan import ISSUE, ordinary_design, ordinary_plan
from tests.support.triage import triage_answer

TOKEN = "ghp_" + "a1B2" * 9


async def test_it_shows_each_revision_and_what_changed(site):
    bot = site.bot
    site.github.edit_issue(bot.issue, body=ISSUE)
    bot.model_says(ordinary_plan(), ordinary_design())
    await bot.say("/plan --comment")
    assert f"({site.url}{PLAN}?revision=1)" in bot.posts[0]
    bot.model_says(plans.edit_answer({"steps": [{"id": "S5", "title": "Document the default"}]}))
    await bot.say("/revise Reword the last step.")
    browser = await site.log_in("triager")

    page = await browser.get(PLAN)
    for expected in (
        "Private draft",
        "S5 Document the default",
        "The error names the URL and the number of attempts. S2",
        "left out The client has no uploads.",
        "3 of 3 verified",
        "Should a 404 count as an attempt?",
        f"${(await bot.report()).content.cost.dollars:.2f} in 1 call",
    ):
        assert expected in page.text
    assert page.headers["content-security-policy"] == CONTENT_SECURITY_POLICY
    assert page.headers["cache-control"] == "no-store"
    for asset in (link for link in page.values("src") + page.values("href") if "/static/" in link):
        assert "immutable" in (await browser.get(asset)).headers["cache-control"]

    earlier = await browser.get(f"{PLAN}?revision=1")
    assert "superseded" in earlier.text and "Posted on the issue" in earlier.text
    assert earlier.values("data-copy") == []
    forwards = await browser.get(f"{PLAN}/compare")
    assert "removed: Document the limit added: Document the default" in forwards.text
    backwards = await browser.get(f"{PLAN}/compare?from=2&to=1")
    assert "removed: Document the default added: Document the limit" in backwards.text
    assert "Nothing differs" in (await browser.get(f"{PLAN}/compare?from=2&to=2")).text
    for view, status in (("?revision=3", 404), ("?revision=-1", 400), ("/compare?from=9", 404)):
        assert (await browser.get(PLAN + view)).status == status

    assert "up to date" in (await browser.get(f"{PLAN}/staleness")).text
    site.github.commit(bot.repository, {SOURCE: "def fetch(url):\n    return None\n"})
    assert f"{SOURCE} has changed; cited lines touched" in (
        (await browser.get(f"{PLAN}/staleness")).text
    )


async def test_the_checks_of_the_text_show_on_the_page_in_exports_and_in_sub_issues(site):
    bot = site.bot
    detail = "Rename `fetch` to `fetch_reply`, and read `retry_budget`."
    answer = plans.plan_answer(
        SOURCE,
        steps=[plans.step(title="Read `retry_budget`", files=[SOURCE], detail=detail)],
        findings=[
            plans.finding(SOURCE, 2, 2),
            plans.finding(SOURCE, 3, 3, statement="It stops.") | {"quote": "<b>break</b>"},
        ],
    )
    bot.model_says(*[answer] * 3)
    await bot.say("/plan --comment")
    report = await bot.report()
    page = await (await site.log_in("triager")).get(PLAN)

    for expected in (
        "and read retry_budget ⚠️ (not found).",
        "The loop has no bound. while True:",
        "Its quote is not in the cited lines.",
        "may need to change tests/test_client.py uses fetch (lines 1 and 5).",
        "1 of 2 quotes found in the cited lines. Names in the text: 1 found, 1 new, 1 missing.",
        "Names that the plan introduces fetch_reply",
        report.digest,
    ):
        assert expected in page.text
    assert "<b>" not in page.html

    marked = "`retry_budget` ⚠️ (not found)."
    assert marked in body_of(report.content.plan.steps[:1], report.content, [], "")
    for form in (Format.MARKDOWN, Format.PROMPT, Format.BLUEPRINT):
        exported = export_plan(report, form, draft=True).replace("\\u26a0\\ufe0f", "⚠️")
        assert marked in exported and "`tests/test_client.py` uses `fetch`" in exported
    content = json.loads(export_plan(report, Format.JSON, draft=True))["content"]
    assert Revision.model_validate(content).digest == report.digest


async def test_a_citation_opens_to_exactly_its_lines_as_they_were(site):
    bot = site.bot
    source = f"# not cited\r\nkey = '{TOKEN}'\r\nname = 'né'\r\n# nor this\r\n"
    site.github.commit(bot.repository, {SOURCE: source.encode("utf-16")})
    findings = [plans.finding(SOURCE, 2, 3), plans.finding("README.md", 1, 99)]
    flawed = plans.plan_answer(SOURCE, findings=findings)
    bot.model_says(*[lambda r: None if plans.stage_of(r.body) == "design" else text(flawed)] * 4)
    await bot.say("/plan")
    site.github.commit(bot.repository, {SOURCE: FILES[SOURCE]})
    browser = await site.log_in("triager")

    page = await browser.get(PLAN)
    [address] = [address for address in page.values("data-load") if "/lines" in address]
    assert "README.md:1-99 not verified" in page.text
    lines = await browser.get(address)
    assert lines.values("data-number") == ["2", "3"]
    assert lines.text.endswith("name = 'né'") and lines.text.startswith("key = ")
    assert TOKEN not in lines.html
    for query in ("citation=2", "path=README.md", "citation=1&revision=2"):
        assert (await browser.get(f"{PLAN}/lines?{query}")).status == 404

    for hidden, status in (("[src/]", 403), ("[", 503), ("['src\\']", 403), ("[../a]", 503)):
        bot.set_policy(f"hidden_paths: {hidden}")
        withheld = await browser.get(address)
        assert withheld.status == status and "né" not in withheld.text


async def test_a_notebooks_citation_opens_to_the_lines_of_its_cell(site):
    bot, cell = site.bot, code("def fetch(url):\n    return retry(url)", picture_bytes=400)
    site.github.commit(bot.repository, {"client.ipynb": notebook(cell)})
    site.github.edit_issue(bot.issue, body="`fetch` in client.ipynb retries for ever.")
    plan = plans.plan_answer(SOURCE, findings=[plans.finding("client.ipynb", 3, 4)])
    bot.model_says(*[lambda r: None if plans.stage_of(r.body) == "design" else text(plan)] * 4)
    await bot.say("/plan")
    browser = await site.log_in("triager")

    lines = await browser.get(f"{PLAN}/lines?citation=1")

    assert lines.text == "def fetch(url): return retry(url)"


async def test_the_command_that_it_offers_first_is_one_that_works(site):
    bot = site.bot
    bot.set_policy("commands:\n  prefixed: [approve]\n")
    await bot.say("/plan")
    await bot.say("/block Not *this* quarter")
    browser = await site.log_in("maintainer")
    assert "maintainer blocked it just now: Not this quarter" in (await browser.get(PLAN)).text

    given = []
    for _ in range(3):
        given.append((await browser.get(PLAN)).values("data-copy")[0])
        assert (await bot.say(given[-1])).status == "done"

    assert given == ["/reopen-plan", "/gp-approve 1", "/plan-split"]
    page = await browser.get(PLAN)
    assert "maintainer approved revision 1" in page.text
    assert "Sub-issue#2" in page.text


async def test_the_results_of_a_bare_triage_and_plan_check_can_be_read(site):
    bot, browser = site.bot, await site.log_in("triager")
    bot.model_says(triage_answer(files=[SOURCE]))
    await bot.say("/triage")
    triage = (await browser.get(f"{PLAN}/triage")).text
    assert "Triage of Retries never stop #1 Made just now for maintainer." in triage
    assert SOURCE in triage and "superseded" not in triage
    assert (await browser.get(f"{PLAN}/pulls")).status == 404

    await bot.say("/plan")
    await bot.say("/approve 1")
    site.github.add_pull_request(
        bot.repository, "Bound it", files={"extra.py": "@@ -0,0 +1 @@\n+a"}
    )
    bot.model_says('{"steps": []}', '{"steps": []}')
    assert (await bot.say("/plan-check #2")).status == "done"

    assert f"{PLAN}/pulls" in (await browser.get(PLAN)).values("href")
    pulls = await browser.get(f"{PLAN}/pulls")
    assert "Bound it #2 Checked just now against revision 1." in pulls.text
    assert "extra.py" in pulls.text and "superseded" not in pulls.text
    assert any(link.endswith("/acme/demo/pull/2") for link in pulls.values("href"))
    assert (
        "Revision 1 was planned after it. superseded" in (await browser.get(f"{PLAN}/triage")).text
    )

    await bot.say("/reopen-plan")
    assert "no longer approved" in (await browser.get(f"{PLAN}/pulls")).text
    await bot.say("/revise Be brief.")
    assert "The latest is revision 2. superseded" in (await browser.get(f"{PLAN}/pulls")).text


async def test_a_voided_approval_and_all_feedback_since_are_shown(site):
    bot, browser = site.bot, await site.log_in("triager")
    for command in ("/plan", "/approve 1"):
        await bot.say(command)
    await bot.say("/revise Be brief.", by="colleague")
    await bot.say("/revise Name the limit.")

    void = "The approval of revision 1 by maintainer is void: colleague gave /revise just now."
    for view, is_shown in (("", True), ("?revision=1", True), ("?revision=2", False)):
        assert (void in (await browser.get(PLAN + view)).text) == is_shown
    for view in ("from=1&to=3", "from=3&to=1"):
        assert (
            "colleague asked for revision 2 with: Be brief. "
            "maintainer asked for revision 3 with: Name the limit."
        ) in (await browser.get(f"{PLAN}/compare?{view}")).text
    await bot.say("/approve 3")
    assert "is void" not in (await browser.get(PLAN)).text


@pytest.mark.parametrize("state", ["closed", "transferred", "deleted"])
async def test_every_tab_says_what_became_of_the_issue_and_offers_only_what_can_work(site, state):
    bot, github = site.bot, site.github
    await bot.say("/plan --label")
    await bot.say("/block Not yet.")
    unplanned = bot.new_issue()
    await bot.say("/plan-status", issue=unplanned)
    other = github.add_repository("acme/private", {"a.py": ""})
    github.add_label(other, "plan: needs-review")
    act = {"closed": github.close, "deleted": github.delete}.get(state)
    for issue in (bot.issue, unplanned):
        await (act(issue, "owner") if act else github.transfer(issue, "owner", other))

    maintainer = await site.log_in("maintainer")
    for path in (f"{PLAN}/history", f"{PLAN}/compare", f"{PLAN}/progress"):
        assert f"This issue was {state}." in (await maintainer.get(path)).text
    for path in (PLAN, "/plans/acme/demo/2"):
        page = await maintainer.get(path)
        assert f"This issue was {state}." in page.text
        assert bool(page.values("data-copy") + page.values("data-command")) == (state == "closed")
        assert ("Open the issue" in page.text) == (state != "deleted")
        assert "acme/private" not in page.html
    assert ("/reopen-plan" in (await bot.report()).next_step) == (state == "closed")

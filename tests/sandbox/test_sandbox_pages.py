import re

import pytest

PAGE = "/acme/shop/issues/1"
FORM = {"login": "maintainer", "body": "/plan"}


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_the_issue_page_shows_the_thread(github, issue, api, site):
    body = "| a |\n|---|\n| b |\n\n<details><summary>More</summary>\n\n**Inside**\n\n</details>"
    posted = (await api.post("/repos/acme/shop/issues/1/comments", body=body)).json
    await api.post(f"{posted['url']}/reactions", content="rocket")
    await api.post("/repos/acme/shop/issues/1/labels", labels=["plan: approved"])
    page = (await site.get(posted["html_url"])).text
    for part in ("<td>b</td>", "<summary>More", "<strong>Inside", "🚀 1", "plan: approved"):
        assert part in page
    assets = re.findall(r'"(/_static/.+?)"', page)
    assert [(await site.get(asset)).status for asset in assets] == [200, 200]
    assert PAGE in (await site.get("/")).text


async def test_task_lists_and_alerts_are_drawn_but_no_field_is(github, issue, site):
    github.edit_issue(issue, body='- [x] Done\n\n> [!NOTE]\n> Read\n\n<input type="password">')
    page = (await site.get(PAGE)).text
    fields = re.findall("<input.*?>", page)
    assert ["checked" in field for field in fields] == [True, False]
    assert all('type="checkbox"' in field and "disabled" in field for field in fields)
    assert 'class="markdown-alert"' in page


async def test_markup_stays_text_and_no_image_is_loaded(github, site):
    markup = '<script>x()</script><img src="/a.png" onerror="x()"> ![a](/a.png)'
    repository = github.add_repository("acme/shop", {"<img>.py": markup})
    issue = github.add_issue(repository, markup, markup, author=None, labels=[markup])
    github.add_comment(issue, markup, f'Look: {markup} <a href="javascript:x()">here</a>')
    for path in ("/", PAGE, "/acme/shop/tree/main", "/acme/shop/blob/main/<img>.py"):
        page = await site.get(path)
        assert page.status == 200
        assert not re.search("<script>|<img|javascript:", page.text)
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


async def test_the_box_comments_as_the_chosen_person(github, issue, site, inbox):
    sent = await site.send("POST", PAGE, {"Origin": github.server_url}, data=FORM)
    assert sent.headers["Location"] == f"{PAGE}#issuecomment-{issue.comments[0].id}"
    assert [got.sender["login"] for got in inbox.received] == ["maintainer"]


@pytest.mark.parametrize(
    ("headers", "change", "status"),
    [
        ({"Origin": "https://other.example"}, {}, 403),
        ({"Origin": "null"}, {}, 403),
        ({"Sec-Fetch-Site": "same-site"}, {}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, {}, 421),
        ({}, {"login": "stranger"}, 422),
        ({}, {"body": " "}, 422),
    ],
)
async def test_a_foreign_or_bad_post_makes_no_comment(issue, site, headers, change, status):
    assert (await site.send("POST", PAGE, headers, data=FORM | change)).status == status
    assert issue.comments == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_permalink_shows_the_lines_of_its_commit(github, shop, site, encoding):
    content = "café\r\ntwo\fstill two\r\n".encode(encoding)
    sha = github.commit(shop, {"cart.py": content, "logo": b"\0\1"})
    github.commit(shop, {"cart.py": None})
    page = (await site.get(f"/acme/shop/blob/{sha}/cart.py")).text
    lines = re.findall(r'id="(L\d+)".*?<code>(.*?)</code>', page)
    assert lines == [("L1", "café"), ("L2", "two\fstill two")]
    assert "binary file" in (await site.get(f"/acme/shop/blob/{sha}/logo")).text
    assert (await site.get("/acme/shop/blob/main/cart.py")).status == 404

import re

import pytest

ISSUE = "/repos/acme/shop/issues/1"
FULL = {"Accept": "application/vnd.github.full+json"}


def sources(html):
    return re.findall(r'<img src="(.+?)">', html)


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_a_private_attachment_opens_only_by_a_fresh_signed_link(github, issue, api, site):
    github.clock.freeze()
    issue.repository.private = True
    upload = github.attach(issue.repository, b"pixels")
    github.edit_issue(issue, body=upload.markdown)
    assert "body_html" not in (await api.get(ISSUE)).json
    assert (await api.get(upload.url)).status == 404
    (link,) = sources((await api.get(ISSUE, FULL)).json["body_html"])
    assert (await site.get(link.partition("?")[0])).status == 404
    github.clock.advance(298)
    assert (await site.get(link)).text == "pixels"
    github.clock.advance(2)
    assert (await site.get(link)).status == 404


async def test_a_public_attachments_address_redirects(github, issue, site):
    issue.repository.private = False
    moved = await site.get(github.attach(issue.repository, b"pixels").url)
    assert (await site.get(moved.headers["Location"])).text == "pixels"


async def test_the_page_shows_the_attachments_that_its_repository_may_see(github, issue, site):
    one, two = (github.attach(issue.repository, content) for content in (b"one", b"two"))
    foreign = github.attach(github.add_repository("acme/vault", private=True), b"secret")
    github.edit_issue(issue, body=f"{one.markdown} {foreign.markdown}")
    github.add_comment(issue, "reporter", f'<img width="90" alt="Image" src="{two.url}" />')
    page = await site.get("/acme/shop/issues/1")
    assert [(await site.get(link)).text for link in sources(page.text)] == ["one", "two"]
    assert "img-src 'self'" in page.headers["Content-Security-Policy"]

from unittest.mock import ANY

import pytest

from app.sandbox.content import ChangedFile
from app.sandbox.state import timestamp

SHOP = "/repos/acme/shop"
ISSUE = f"{SHOP}/issues/1"


def numbers(issues):
    return [issue["number"] for issue in issues]


async def test_bodies_and_authors_may_be_null(github, shop, api):
    comment = github.add_comment(github.add_issue(shop, "Bare", author=None), None, "Hello")
    issue = (await api.get(ISSUE)).json
    assert (issue["body"], issue["user"]) == (None, None)
    assert (await api.get(f"{SHOP}/issues/comments/{comment.id}")).json["user"] is None


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_comments_page_in_order_and_filter_by_time(github, issue, api):
    for number in range(150):
        github.clock.advance(2)
        github.add_comment(issue, "reporter", str(number))
    assert len((await api.get(f"{ISSUE}/comments", per_page=500)).json) == 100
    since = timestamp(issue.comments[20].created_at)
    comments = await api.everything(f"{ISSUE}/comments", since=since)
    assert [int(comment["body"]) for comment in comments] == list(range(20, 150))


async def test_a_comments_size_is_measured_in_bytes(issue, api):
    assert (await api.post(f"{ISSUE}/comments", body="🚀" * 65_536)).status == 201
    assert (await api.post(f"{ISSUE}/comments", body="🚀" * 65_536 + "!")).status == 422


@pytest.mark.parametrize(
    ("data", "status"),
    [
        ("{", 400),
        ("[]", 400),
        ('{"body": "\\ud800"}', 400),
        ("{}", 422),
        ('{"body": 1}', 422),
        ('{"body": " "}', 422),
    ],
)
async def test_a_bad_comment_is_not_stored(github, issue, api, data, status):
    assert (await api.send("POST", f"{ISSUE}/comments", data=data)).status == status
    assert issue.comments == github.writes == []


async def test_the_write_log_holds_every_write(github, issue, installed):
    api = await installed(permissions={"issues": "write"})
    posted = (await api.post(f"{ISSUE}/comments", body="A plan")).json
    await api.post(f"{posted['url']}/reactions", content="eyes")
    await api.post(f"{ISSUE}/labels", labels=["new"])
    await api.post(f"{ISSUE}/assignees", assignees=["maintainer", "outsider"])
    assert github.writes.summary() == [
        ("comment", 1, "A plan"),
        ("label.create", None, "new"),
        ("label.add", 1, "new"),
        ("assignee.add", 1, "maintainer"),
    ]
    assert github.writes.summary(reactions=True)[:2] == [ANY, ("reaction.add", 1, "eyes")]
    assert github.writes[0].repository == "acme/shop"
    assert github.writes[0].permissions == {"metadata": "read", "issues": "write"}
    assert posted["user"]["login"] == "groundplan[bot]"


async def test_labels_ignore_case_and_keep_odd_names(issue, api):
    label = f"{ISSUE}/labels/plan%3A%20a%2Fb"
    assert (await api.post(f"{SHOP}/labels", name="plan: a/b", color="00ff00")).status == 201
    assert (await api.post(f"{SHOP}/labels", name="PLAN: A/B")).status == 422
    assert (await api.post(f"{SHOP}/labels", name="other", color="#00ff00")).status == 422
    added = (await api.post(f"{ISSUE}/labels", labels=["Plan: a/b", "plan: a/b"])).json
    assert added == [(await api.get(added[0]["url"])).json]
    assert added == (await api.get(f"{ISSUE}/labels")).json
    assert added == (await api.get(f"{SHOP}/labels")).json
    assert [(await api.send("DELETE", label)).status for _ in range(2)] == [200, 404]


async def test_a_reaction_is_given_once_and_can_be_taken_back(github, issue, api):
    comment = github.add_comment(issue, "maintainer", "/plan")
    path = f"{SHOP}/issues/comments/{comment.id}/reactions"
    contents = ("eyes", "eyes", "rocket", "smile")
    assert [(await api.post(path, content=each)).status for each in contents] == [
        201,
        200,
        201,
        422,
    ]
    [eyes] = (await api.get(path, content="eyes")).json
    assert (await api.send("DELETE", f"{path}/{eyes['id']}")).status == 204
    assert comment.reaction_names == ["rocket"]


async def test_a_comment_is_not_found_through_another_repository(github, issue, api):
    github.add_repository("acme/open")
    comment = github.add_comment(issue, "maintainer", "Private")
    assert (await api.get(f"/repos/acme/open/issues/comments/{comment.id}")).status == 404


@pytest.mark.parametrize(
    ("state", "read", "write"),
    [("locked", 200, 403), ("archived", 200, 403), ("deleted", 410, 410)],
)
async def test_a_locked_deleted_or_archived_target_refuses_writes(
    github, shop, issue, api, state, read, write
):
    setattr(shop if state == "archived" else issue, state, True)
    assert (await api.get(ISSUE)).status == read
    assert (await api.post(f"{ISSUE}/comments", body="x")).status == write
    assert github.writes == []


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_a_former_name_redirects_even_a_post(github, shop, issue, api):
    github.rename(shop, "store")
    moved = await api.post(f"{ISSUE}/comments", body="x")
    assert (moved.status, github.writes) == (301, [])
    assert (await api.post(moved.headers["Location"], body="x")).status == 201
    moved = await api.get(SHOP)
    assert (await api.get(moved.headers["Location"])).json["full_name"] == "acme/store"


async def test_issues_are_created_and_listed(github, shop, issue, api):
    github.add_pull_request(shop, "Merged", merged=True)
    assert (await api.post(f"{SHOP}/issues", title="Step", labels=["step"])).json["number"] == 3
    assert numbers((await api.get(f"{SHOP}/issues")).json) == [3, 1]
    assert numbers((await api.get(f"{SHOP}/issues", state="all", direction="asc")).json) == [
        1,
        2,
        3,
    ]
    assert numbers((await api.get(f"{SHOP}/issues", creator=github.bot.login)).json) == [3]
    assert numbers((await api.get(f"{SHOP}/issues", labels="step")).json) == [3]
    shop.has_issues = False
    assert (await api.post(f"{SHOP}/issues", title="Another")).status == 410


async def test_a_pull_request_lists_at_most_3000_files(github, shop, issue, api):
    github.add_pull_request(shop, "Small", files={"cart.py": "@@ -1 +1,2 @@\n-a\n+b\n+c"})
    github.add_pull_request(shop, "Huge", files=[ChangedFile(f"{n}.py") for n in range(3001)])
    [file] = (await api.get(f"{SHOP}/pulls/2/files")).json
    assert (file["filename"], file["additions"], file["deletions"]) == ("cart.py", 2, 1)
    assert "pull_request" in (await api.get(f"{SHOP}/issues/2")).json
    assert (await api.get(f"{SHOP}/pulls/1")).status == 404
    assert (await api.get(f"{SHOP}/pulls/3")).json["changed_files"] == 3001
    last = await api.get(f"{SHOP}/pulls/3/files", per_page=100, page=30)
    assert (len(last.json), last.next) == (100, None)


async def test_search_honours_qualifiers_and_access(github, shop, issue, api):
    github.add_pull_request(shop, "Coupons at last")
    github.add_issue(shop, "Gift cards", state="closed")
    github.add_issue(github.add_repository("other/secret", private=True), "Coupons")
    for query, expected in {
        "coupons": [2, 1],
        'repo:acme/shop is:issue "Coupons"': [1],
        "repo:acme/shop is:pr": [2],
        "is:issue coupons gift": [],
        "is:issue coupons OR gift": [3, 1],
        "is:closed": [3],
        '"repo:other/secret"': [],
    }.items():
        assert numbers((await api.get("/search/issues", q=query)).json["items"]) == expected, query
    for query in ("", "repo:other/secret coupons", "x" * 257, " OR ".join("abcdefg")):
        assert (await api.get("/search/issues", q=query)).status == 422


async def test_sub_issues_go_by_id_and_have_one_parent(github, shop, issue, api):
    child = github.add_issue(shop, "Step 1")
    keys = (child.number, child.id, child.id, issue.id)
    answers = [await api.post(f"{ISSUE}/sub_issues", sub_issue_id=key) for key in keys]
    assert [answer.status for answer in answers] == [404, 201, 422, 422]
    await api.post(f"{SHOP}/issues", title="Step 2", parent_issue_id=issue.id)
    assert numbers((await api.get(f"{ISSUE}/sub_issues")).json) == [2, 3]
    assert (await api.get(f"{SHOP}/issues/3/parent")).json["number"] == 1
    assert github.writes.kinds() == ["sub_issue.add", "issue.create", "sub_issue.add"]


async def test_a_full_parent_refuses_a_new_issue_whole(github, shop, issue, api):
    issue.sub_issues = [github.add_issue(shop, "Step") for _ in range(100)]
    answer = await api.post(f"{SHOP}/issues", title="One more", parent_issue_id=issue.id)
    assert (answer.status, github.writes) == (422, [])


async def test_dependencies_read_both_ways(github, shop, issue, api):
    blocker, path = github.add_issue(shop, "First"), f"{ISSUE}/dependencies/blocked_by"
    assert [(await api.post(path, issue_id=blocker.id)).status for _ in range(2)] == [201, 422]
    assert numbers((await api.get(path)).json) == [2]
    assert numbers((await api.get(f"{SHOP}/issues/2/dependencies/blocking")).json) == [1]
    assert github.writes.summary() == [("blocked_by.add", 1, "#2")]


async def test_an_older_host_has_no_relations(github, issue, api):
    github.sub_issues = github.dependencies = False
    child = (await api.post(f"{SHOP}/issues", title="Step", parent_issue_id=issue.id)).json["id"]
    assert (await api.post(f"{ISSUE}/sub_issues", sub_issue_id=child)).status == 404
    assert (await api.post(f"{ISSUE}/dependencies/blocked_by", issue_id=child)).status == 404
    assert github.writes.kinds() == ["issue.create"]

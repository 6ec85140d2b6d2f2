from email.utils import parsedate_to_datetime

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

SHOP = "/repos/acme/shop"


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_the_published_key_authenticates_the_app(github, shop, as_app):
    key = serialization.load_pem_private_key(github.private_key.encode(), None)
    client = as_app(key=key, issuer=github.app.client_id)
    assert (await client.get("/app")).json["slug"] == github.app_slug
    installation = (await client.get(f"{SHOP}/installation")).json
    assert (await client.get("/app/installations")).json == [installation]
    assert (await client.get(f"/app/installations/{installation['id']}")).json == installation


@pytest.mark.parametrize("github", ["", "/api/v3"], indirect=True)
async def test_the_api_is_not_at_the_web_address(api, site):
    assert (await site.using(api.token).get(SHOP)).status == 404


@pytest.mark.parametrize(
    "claims", [{"issued": 30}, {"expires": -1}, {"expires": 660}, {"issuer": "7"}]
)
async def test_a_jwt_with_a_bad_claim_is_refused(as_app, claims):
    assert (await as_app(**claims).get("/app")).status == 401


async def test_only_the_apps_own_jwt_opens_its_routes(as_app, api, anonymous):
    other_key = rsa.generate_private_key(65537, 2048)
    for client in (as_app(key=other_key), api, anonymous):
        assert (await client.get("/app")).status == 401
    assert (await as_app().get(SHOP)).status == 401


async def test_the_clock_governs_tokens_jwts_and_the_date(github, api, as_app):
    github.clock.freeze()
    old_jwt = as_app()
    github.clock.advance(3500)
    answer = await api.get(SHOP)
    assert answer.status == 200
    assert parsedate_to_datetime(answer.headers["Date"]).timestamp() == github.clock.second()
    assert (await old_jwt.get("/app")).status == 401
    github.clock.advance(100)
    assert (await api.get(SHOP)).status == 401


async def test_a_token_has_the_long_form_and_is_logged(github, shop, mint):
    token = (await mint(repositories=["shop"], permissions={"issues": "read"})).json["token"]
    assert token.startswith(f"ghs_{github.app_id}_") and token.count(".") == 2 and len(token) > 500
    [minted] = github.minted
    assert minted.repository_ids == {shop.id}
    assert minted.permissions == {"metadata": "read", "issues": "read"}


@pytest.mark.parametrize(
    "narrowing",
    [
        {"permissions": {"contents": "write"}},
        {"permissions": {"members": "read"}},
        {"permissions": {"issues": "everything"}},
        {"repositories": ["elsewhere"]},
        {"repository_ids": [1]},
        {"repository_ids": "1"},
    ],
)
async def test_a_token_never_has_more_than_the_installation(github, mint, narrowing):
    assert (await mint(**narrowing)).status == 422
    assert github.minted == []


async def test_a_narrowed_token_reads_its_own_and_public_repositories(github, shop, installed):
    github.add_repository("acme/secret", private=True)
    github.add_repository("other/secret", private=True)
    github.add_issue(github.add_repository("acme/open"), "Public")
    api = await installed(repository_ids=[shop.id])
    assert (await api.get(f"/repositories/{shop.id}")).status == 200
    assert (await api.get("/repos/acme/secret")).status == 404
    assert (await api.get("/repos/other/secret")).status == 404
    assert (await api.get("/repos/acme/open/issues/1")).status == 200
    assert (await api.post("/repos/acme/open/issues/1/comments", body="x")).status == 403
    assert (await api.get("/repos/acme/open/collaborators/x/permission")).status == 403
    assert (await api.get("/installation/repositories")).json["total_count"] == 1


@pytest.mark.parametrize(
    ("method", "path", "needed"),
    [
        ("POST", "/issues/1/comments", "issues=write"),
        ("POST", "/issues/1/labels", "issues=write"),
        ("POST", "/issues", "issues=write"),
        ("GET", "/contents/cart.py", "contents=read"),
        ("GET", "/pulls/1", "pull_requests=read"),
    ],
)
async def test_a_missing_permission_is_named(github, issue, installed, method, path, needed):
    answer = await (await installed(permissions={"issues": "read"})).send(method, SHOP + path)
    assert (answer.status, answer.headers["X-Accepted-GitHub-Permissions"]) == (403, needed)
    assert github.writes == []


async def test_roles_are_reported_as_github_reports_them(github, shop, api):
    expected = {"admin": "admin", "maintain": "write", "triage": "read", "releaser": "write"}
    for role, permission in expected.items():
        github.set_role(shop, "someone", role, base="write")
        answer = (await api.get(f"{SHOP}/collaborators/someone/permission")).json
        assert (answer["permission"], answer["role_name"]) == (permission, role)
    github.set_role(shop, "someone", "none")
    for shop.private, permission in ((True, "none"), (False, "read")):
        answer = await api.get(f"{SHOP}/collaborators/someone/permission")
        assert answer.json["permission"] == permission


async def test_team_membership_needs_the_members_permission(github, shop, api, installed):
    github.add_team("acme/core", ["maintainer"], pending=["invitee"])
    team = "/orgs/acme/teams/core/memberships"
    assert (await api.get(f"{team}/maintainer")).status == 403
    github.installation_of(shop).permissions["members"] = "read"
    api = await installed()
    assert (await api.get(f"{team}/maintainer")).json["state"] == "active"
    assert (await api.get(f"{team}/invitee")).json["state"] == "pending"
    assert (await api.get(f"{team}/outsider")).status == 404


async def test_a_personal_token_has_its_owners_role(github, shop, issue, anonymous, api):
    github.set_role(shop, "reader", "read")
    reader = anonymous.using(github.personal_token("reader"))
    assert (await reader.get("/user")).json["login"] == "reader"
    assert not (await reader.get(SHOP)).json["permissions"]["triage"]
    assert (await reader.post(f"{SHOP}/issues/1/labels", labels=["bug"])).status == 403
    assert (await anonymous.using(github.personal_token("outsider")).get(SHOP)).status == 404
    assert [(await each.get("/user")).status for each in (anonymous, api)] == [401, 403]


async def test_an_unchanged_answer_is_a_304_that_costs_nothing(github, issue, api):
    first = await api.get(f"{SHOP}/issues/1")
    known = {"If-None-Match": first.headers["ETag"]}
    again = await api.get(f"{SHOP}/issues/1", known)
    assert (again.status, again.headers["X-RateLimit-Remaining"]) == (304, "4999")
    github.edit_issue(issue, body="Changed")
    assert (await api.get(f"{SHOP}/issues/1", known)).json["body"] == "Changed"


async def test_the_rate_limit_runs_out_and_comes_back(github, api, installed):
    github.rate_limit = 1
    await api.get(SHOP)
    limited = await api.get(SHOP)
    assert (limited.status, limited.headers["X-RateLimit-Remaining"]) == (403, "0")
    github.clock.advance(int(limited.headers["X-RateLimit-Reset"]) - github.clock.second())
    assert (await (await installed()).get(SHOP)).status == 200

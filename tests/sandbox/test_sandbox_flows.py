import json
import re
from urllib.parse import parse_qs

import pytest
from yarl import URL

# The example of RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
CALLBACK = "https://plans.example/callback"
MANIFEST = {
    "name": "Acme Plans",
    "url": "https://plans.example",
    "redirect_url": "https://plans.example/registered",
    "callback_urls": [CALLBACK],
    "default_events": ["issue_comment"],
    "default_permissions": {"issues": "write"},
}


@pytest.fixture
def submit(site):
    path = "/organizations/acme/settings/apps/new?state=s1"
    return lambda **more: site.send("POST", path, data={"manifest": json.dumps(MANIFEST | more)})


@pytest.fixture
def authorize_url(github):
    github.app.callback_urls = [CALLBACK]
    query = {"client_id": github.app.client_id, "redirect_uri": CALLBACK, "state": "s1"}
    query |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256"}
    return URL(f"{github.server_url}/login/oauth/authorize") % query


@pytest.fixture
def exchange(github, site, authorize_url):
    async def send(accept="application/json", **changes):
        form = {
            "client_id": github.app.client_id,
            "client_secret": github.app.client_secret,
            "code": URL(github.logins.authorize(str(authorize_url), "maintainer")).query["code"],
            "code_verifier": VERIFIER,
        }
        headers = {"Accept": accept}
        return await site.send("POST", "/login/oauth/access_token", headers, data=form | changes)

    return send


async def test_registering_from_a_manifest(github, submit, site, anonymous):
    page = await submit(hook_attributes={"url": "https://plans.example/webhook"})
    [action] = re.findall(r'action="(.+?)"', page.text)
    back = URL((await site.send("POST", action)).headers["Location"])
    assert (back.path, back.query["state"]) == ("/registered", "s1")
    conversion = f"/app-manifests/{back.query['code']}/conversions"
    app = (await anonymous.post(conversion)).json
    assert (app["slug"], app["owner"]["login"]) == ("acme-plans", "acme")
    assert (app["pem"], app["webhook_secret"]) == (github.private_key, github.webhook_secret)
    assert app["permissions"] == {"metadata": "read", "issues": "write"}
    assert (await anonymous.post(conversion)).status == 404
    assert github.installations == {}


async def test_a_registration_lasts_an_hour(github, submit, anonymous):
    await submit()
    code = URL(github.registrations.confirm()).query["code"]
    github.clock.advance(3601)
    assert (await anonymous.post(f"/app-manifests/{code}/conversions")).status == 404


@pytest.mark.parametrize(
    "change",
    [
        {"url": None},
        {"name": "x" * 35},
        {"hook_attributes": {"url": "http://localhost/webhook"}},
        {"default_events": ["installation"]},
        {"callback_urls": [CALLBACK] * 11},
        {"permissions": {}},
    ],
)
async def test_a_bad_manifest_names_its_fault(submit, change):
    page = await submit(**change)
    assert page.status == 422
    assert f"configuration. {next(iter(change))}" in page.text


async def test_a_private_app_installs_only_on_its_owner(github, submit, site):
    shop = github.add_repository("acme/shop", installed=False)
    github.add_repository("other/site", installed=False)
    await submit(setup_url="https://plans.example/installed")
    github.registrations.confirm()
    path = "/apps/acme-plans/installations/new"
    assert re.findall("<option>(.+?)<", (await site.get(path)).text) == ["acme"]
    assert (await site.send("POST", path, data={"account": "other"})).status == 422
    onward = URL((await site.send("POST", path, data={"account": "acme"})).headers["Location"])
    assert onward.query["installation_id"] == str(github.installation_of(shop).id)
    assert [each.payload["action"] for each in github.webhooks.deliveries] == ["created"]


async def test_logging_in_through_the_page(shop, site, anonymous, authorize_url, exchange):
    assert "<option>maintainer<" in (await site.get(str(authorize_url))).text
    consent = await site.send("POST", str(authorize_url), data={"login": "maintainer"})
    back = URL(consent.headers["Location"]).query
    person = anonymous.using((await exchange(code=back["code"])).json["access_token"])
    assert (back["state"], (await person.get("/user")).json["login"]) == ("s1", "maintainer")
    assert (await exchange(code=back["code"])).json["error"] == "bad_verification_code"


async def test_declining_or_a_strange_callback_gives_no_code(site, authorize_url):
    declined = await site.send("POST", str(authorize_url), data={"cancel": ""})
    assert declined.headers["Location"] == f"{CALLBACK}?error=access_denied&state=s1"
    assert (await site.get(str(authorize_url % {"redirect_uri": f"{CALLBACK}/x"}))).status == 400


@pytest.mark.parametrize("field", ["client_secret", "code", "code_verifier", "redirect_uri"])
async def test_a_failed_exchange_is_a_200_with_an_error(exchange, field):
    answer = await exchange(**{field: "wrong"})
    assert (answer.status, set(answer.json)) == (200, {"error", "error_description"})


async def test_the_exchange_answers_as_a_form_unless_asked_for_json(exchange):
    assert parse_qs((await exchange(accept="*/*")).text)["token_type"] == ["bearer"]


async def test_a_user_token_has_what_both_person_and_app_have(github, shop, anonymous, exchange):
    github.add_repository("acme/secret", private=True)
    github.add_repository("own/notes", private=True, installed=False, roles={"maintainer": "admin"})
    person = anonymous.using((await exchange()).json["access_token"])
    assert (await person.get("/repos/acme/secret")).status == 404
    assert (await person.get("/repos/own/notes")).status == 404
    [installation] = (await person.get("/user/installations")).json["installations"]
    listed = (await person.get(f"/user/installations/{installation['id']}/repositories")).json
    assert [each["full_name"] for each in listed["repositories"]] == ["acme/shop"]


async def test_a_user_token_expires_renews_and_is_revoked(github, anonymous, exchange):
    first = (await exchange()).json
    github.clock.advance(8 * 3600)
    assert (await anonymous.using(first["access_token"]).get("/user")).status == 401
    renewed = await exchange(grant_type="refresh_token", refresh_token=first["refresh_token"])
    person = anonymous.using(renewed.json["access_token"])
    assert (await person.get("/user")).status == 200
    assert (await github.revoke_login("maintainer")).event == "github_app_authorization"
    assert (await person.get("/user")).status == 401

"""Who may command, and what each token may do."""

from pathlib import Path

import pytest
import yaml

from app.github.auth import TokenAccess
from tests.support.deployment import FILES, ROLES


async def test_the_role_decides_and_the_association_does_not(bot):
    bot.github.set_role(bot.repository, "releaser", "release-manager", base="write")

    assert (await bot.say("/plan-help", by="owner", association="CONTRIBUTOR")).status == "done"
    assert (await bot.say("/plan-help", by="releaser", association="NONE")).status == "done"


async def test_a_person_who_may_not_gets_nothing_at_all(bot):
    bot.github.set_role(bot.repository, "member", "read")

    for person in ("member", "triager", "stranger"):
        for body in ("/plan --comment --label", "/plan-help", "/plan --comment --coment"):
            assert (await bot.say(body, by=person, association="MEMBER")).status == "ignored"
    await bot.stop()

    assert bot.github.writes == []
    assert bot.model.requests == []


async def test_a_role_is_looked_up_afresh_for_each_command(bot):
    await bot.say("/plan")
    bot.github.set_role(bot.repository, "maintainer", "read")

    assert (await bot.say("/approve")).status == "ignored"


async def test_another_bots_command_gets_nothing(bot):
    assert (await bot.say("/assign --comment")).status == "ignored"
    await bot.stop()

    assert bot.github.writes == []


async def test_tokens_are_narrowed_cached_and_only_the_publishers_can_write(bot):
    bot.github.add_repository("acme/other", FILES, private=True)

    await bot.say("/plan --comment --label")
    await bot.say("/revise --comment use a setting")

    reading, writing = bot.github.minted
    assert reading.repository_ids == writing.repository_ids == {bot.repository.id}
    assert set(reading.permissions.values()) == {"read"}
    assert writing.permissions == {"metadata": "read", "issues": "write"}
    with_writing = [r for r in bot.github.requests if writing.value in str(r.headers.values())]
    assert {request.method for request in with_writing} == {"POST"}


async def test_a_token_that_expires_before_posting_is_replaced(bot):
    slow = bot.hold_the_model()
    comment = await bot.send("/plan --comment")
    await slow.reached.wait()
    await bot.reacted(comment, "eyes")
    tokens_before = len(bot.github.minted)

    bot.github.clock.advance(61 * 60)
    slow.release()

    assert (await bot.ended(comment)).status == "done"
    assert bot.github.writes.kinds() == ["comment"]
    assert len(bot.github.minted) > tokens_before


async def test_a_fresh_token_that_is_refused_at_first_is_tried_again(bot):
    bot.github.faults.fail("GET", "*/permission", 401, times=2)

    assert (await bot.say("/plan-help")).status == "done"
    assert len(bot.github.minted) == 2


@pytest.mark.parametrize("deployment", [{"api_prefix": "/api/v3"}], indirect=True)
async def test_every_call_goes_to_an_enterprise_servers_api(bot):
    await bot.say("/plan --comment --label")
    await bot.say("/approve")

    assert (await bot.report()).readiness == "approved"
    rest = [request.path for request in bot.github.requests if ".git/" not in request.path]
    assert all(path.startswith("/api/v3/") for path in rest)
    assert any(path.endswith("/access_tokens") for path in rest)


async def test_a_private_repository_is_planned_and_another_is_never_read(bot):
    secret = bot.github.add_repository("acme/private", FILES, private=True, roles=ROLES)
    plans = bot.new_issue("Acquisition", "We buy them on Monday.", repository=secret)
    assert (await bot.say("/plan", issue=plans)).status == "done"
    bot.model.requests.clear()
    await bot.restart(readable_repositories="acme/private")
    bot.issue = bot.new_issue(body=f"see acme/private#{plans.number}")

    await bot.say("/plan --comment")

    seen = "".join(asked.text for asked in bot.model.requests) + bot.posts[0]
    assert "Monday" not in seen
    assert "Acquisition" not in seen


async def test_a_private_repository_reads_another_only_where_the_operator_lists_it(bot):
    asking, other = (
        bot.github.add_repository(name, FILES, private=True, roles=ROLES)
        for name in ("acme/asking", "acme/listed")
    )
    bot.new_issue("Decision", "We agreed on three tries.", repository=other)
    bot.issue = bot.new_issue(body="see acme/listed#1", repository=asking)

    await bot.say("/plan")
    assert "three tries" not in bot.model.requests[0].text

    await bot.restart(readable_repositories="acme/listed")
    await bot.say("/plan")
    assert "three tries" in bot.model.requests[2].text


def test_the_manifest_asks_for_what_the_tokens_need_and_no_more():
    manifest = yaml.safe_load((Path(__file__).parents[2] / "app.yml").read_text())
    needed = {
        **TokenAccess.READ.permissions,
        **TokenAccess.TEAMS.permissions,
        **TokenAccess.PUBLISH.permissions,
    }

    assert manifest["default_permissions"] == needed
    assert [name for name, level in needed.items() if level != "read"] == ["issues"]
    assert manifest["default_events"] == ["issue_comment", "issues"]

"""/plan-check, through the server."""

import json

from app.store import plans
from app.store.records import IssueKey
from tests.support.deployment import SOURCE

PATCH = "@@ -2,1 +2,1 @@\n-    while True:\n+    for _ in range(LIMIT):"
OPINION = {
    "id": "S1",
    "judgement": "partly done",
    "reason": "The limit cannot be configured.",
    "citations": [{"path": SOURCE, "line": "+    for _ in range(LIMIT):"}],
}
ANSWER = json.dumps({"steps": [OPINION]})


def pull_request(bot, **files):
    return bot.github.add_pull_request(
        bot.repository, "Bound the loop", files={SOURCE: PATCH, "README.md": PATCH, **files}
    )


async def test_it_is_stored_and_posts_on_the_issue_no_more_than_was_posted_before(bot):
    bot.set_policy("hidden_paths: [vault/]\n")
    pull = pull_request(bot, **{"vault/new.txt": "@@ -0,0 +1 @@\n+the combination"})
    await bot.say("/plan")
    await bot.say("/approve 1")
    bot.model_says(ANSWER, ANSWER, ANSWER)

    verdict = await bot.say("/plan-check #2")
    assert "1 of 1 planned file touched, 2 files changed outside the plan" in verdict.reason
    assert bot.github.writes.kinds() == []
    assert "vault" not in bot.model.requests[-1].text

    await bot.say("/plan-check --comment #2")
    assert verdict.reason in bot.posts[0]
    for private in (SOURCE, "README.md", "retry limit", OPINION["reason"]):
        assert private not in bot.posts[0]

    await bot.say("/publish")
    await bot.say(f"/plan-check {bot.github.server_url}/acme/demo/pull/2/files --comment")
    assert f"✅ `{SOURCE}`: modified" in bot.posts[2]
    assert f"**The model's opinion: partly done.** {OPINION['reason']}" in bot.posts[2]
    assert "vault" not in bot.posts[2]

    assert [write[:2] for write in bot.github.writes.summary()] == [("comment", 1)] * 3
    assert bot.model.requests[-1].body == bot.model.requests[-2].body
    key = IssueKey(repository_id=bot.repository.id, issue=1)
    [(_, stored)] = await bot.database.read(plans.latest_pr_checks, key)
    assert (stored.pull_request, stored.steps[0].opinion.citations[0].number) == (pull.number, 2)


async def test_what_cannot_be_compared_is_said_plainly(deployment):
    bot = await deployment.start(model="none")
    pull_request(bot, **{f"data/{number}.bin": None for number in range(3_000)})
    await bot.say("/plan")
    assert (await bot.say("/plan-check #2")).code == "not-approved"
    await bot.say("/approve 1")

    assert "`#1` is an issue, not a pull request" in (await bot.say("/plan-check #1")).reason
    assert "has no pull request `#99`" in (await bot.say("/plan-check 99")).reason
    assert (await bot.say("/plan-check acme/other#2")).code == "other-repository"
    huge = await bot.say("/plan-check #2")

    assert huge.status == "done"
    assert "past GitHub's limit: it lists only 3,000" in huge.reason
    assert "no diff for 2,998 files" in huge.reason
    assert (bot.github.writes.kinds(), bot.model.requests) == ([], [])

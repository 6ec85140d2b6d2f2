"""`groundplan check` on a developer's machine, which gets the plan from the server's API."""

import json

from tests.support.command_line import forked_groundplan
from tests.support.deployment import FILES, POLICY, SOURCE
from tests.support.plans import design_answer, plan_answer, step
from tests.support.repositories import commit, git, write

TEST = "tests/test_client.py"


async def test_a_branch_is_compared_with_the_approved_plan_until_it_matches(bot):
    files = [{"path": path, "action": "modify"} for path in (SOURCE, TEST)]
    steps = [step(files=[SOURCE]), step(2, "Test the limit", files=[TEST])]
    names = ["MAX_ATTEMPTS", "test_gives_up"]
    bot.model_says(plan_answer(SOURCE, files=files, steps=steps, new_names=names), design_answer())
    await bot.say("/plan")
    checkout = bot.folder / "checkout"
    commit(checkout, FILES | {POLICY: "hidden_paths: [vault/]\n"})
    git(checkout, "switch", "-q", "-c", "work")
    commit(checkout, {SOURCE: FILES[SOURCE] + "MAX_ATTEMPTS = 3\n"})
    write(checkout, {"notes.txt": "Still to do: test_gives_up\n", "vault/key.txt": "x\n"})
    laptop = {
        "GROUNDPLAN_URL": bot.server.url,
        "GITHUB_TOKEN": bot.github.personal_token("maintainer"),
    }

    async def check(*options, folder=checkout / "src"):
        arguments = ("check", "acme/demo#1", *options)
        return await forked_groundplan(*arguments, folder=folder, environment=laptop)

    unapproved, elsewhere = await check(), await check(folder=bot.folder)
    await bot.say("/approve")
    calls = len(bot.model.requests)
    partly = await check()
    work = {TEST: "def test_gives_up(): ...\n", "notes.txt": None, "vault/key.txt": None}
    write(checkout, work)
    done = await check("--json", "--path", checkout, folder=bot.folder)

    assert (unapproved.code, elsewhere.code, partly.code, done.code) == (2, 2, 1, 0)
    assert "is not approved" in unapproved.err
    assert "is not in a git checkout" in elsewhere.err
    for line in (
        "1 of 2 planned files touched, 2 files changed outside the plan, "
        "1 planned test file missing, 1 of 2 new names added.",
        f"❌ `{TEST}`: not touched",
        f"✅ `MAX_ATTEMPTS`: in `{SOURCE}`",
        "❌ `test_gives_up`: did not appear",
        "`notes.txt`: added",
        "1 file in paths that the policy hides",
    ):
        assert line in partly.out
    assert "vault" not in partly.out
    result = json.loads(done.out)
    assert [each["status"] for each in result["steps"]] == ["touched", "touched"]
    assert (result["matches"], result["approval"]["by"]) == (True, "maintainer")
    assert (len(bot.model.requests), bot.github.writes.kinds()) == (calls, [])


async def test_a_name_that_only_the_words_of_a_step_introduce_is_looked_for(bot):
    detail = (
        "Add `give_up()`, `Retry.wait_time` and `MAX_ATTEMPTS`. Create `src/limits.py`. "
        "`give_up` ends the loop that `my_job` runs into."
    )
    files = [{"path": SOURCE, "action": "modify"}, {"path": "src/limits.py", "action": "create"}]
    steps = [step(files=[SOURCE, "src/limits.py"], detail=detail)]
    more = {"new_names": ["wait_time"], "non_goals": ["Add `retry_budget`."]}
    bot.issue = bot.new_issue(body="`fetch` never returns in `my_job`.")
    bot.model_says(plan_answer(SOURCE, files=files, steps=steps, **more), design_answer())
    await bot.say("/plan")
    checkout = bot.folder / "checkout"
    commit(checkout, FILES)
    write(checkout, {"src/limits.py": "MAX_ATTEMPTS = 3\n"})

    arguments = ("check", "acme/demo#2", "--draft", "--json", "--base", "HEAD")
    result = await forked_groundplan(*arguments, folder=checkout, environment=bot.environment)

    assert result.code == 1, result.err
    assert [(each["name"], each["status"]) for each in json.loads(result.out)["names"]] == [
        ("wait_time", "missing"),
        ("give_up()", "missing"),
        ("MAX_ATTEMPTS", "added"),
    ]

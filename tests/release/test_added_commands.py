"""A command that a later version adds breaks no stored policy, and takes no word from one."""

import pytest

from tests.release.internals import add_command
from tests.release.pinned import PINNED, each_release, read_json
from tests.support.deployment import POLICY
from tests.support.operator import Operator

LATER = "plan-later"
FIRST_RELEASE = PINNED / "566df13"


@pytest.fixture(autouse=True)
def later_command(monkeypatch):
    add_command(monkeypatch, LATER)


@each_release
async def test_pages_open_and_jobs_finish_under_a_stored_policy_that_lacks_it(scene):
    async with scene.serving():
        browser = await scene.site.log_in("maintainer")
        for path in read_json(scene.recording / "reports.json"):
            assert (await browser.get(path)).status == 200
        await scene.github.until(lambda: scene.github.writes.kinds().count("comment") == 3)


async def test_a_signal_of_that_name_wins_and_inherits_nothing(bot):
    bot.set_policy(f"signals: {{{LATER}: {{to: draft}}}}\n")
    await bot.say("/plan")

    assert (await bot.say(f"/{LATER}", by="triager")).code == "role-too-low"
    assert (await bot.say(f"/{LATER} Not yet")).status == "done"
    assert (await bot.report()).state == "draft"

    bot.set_policy("version: 0\n")
    assert (await bot.say(f"/{LATER}")).code == "invalid-policy"
    assert bot.github.writes.kinds() == []


@pytest.mark.parametrize(
    "policy",
    [
        f"signals: {{{LATER}: {{help: Our own}}}}",
        "signals: {later: {help: Our own}}\ncommands: {prefix: plan-, prefixed: [later]}",
    ],
    ids=["name", "prefixed word"],
)
async def test_the_help_lists_only_the_signal(bot, policy):
    bot.set_policy(policy)

    await bot.say("/plan-help")

    (line,) = (line for line in bot.posts[0].splitlines() if f"/{LATER}" in line)
    assert "Our own" in line


async def test_it_is_for_writers_while_the_last_valid_policy_stands_in(deployment, monkeypatch):
    monkeypatch.undo()
    bot = await deployment.start()
    await bot.say("/plan-status")
    add_command(monkeypatch, LATER)
    bot.set_policy("version: 0\n")

    verdict = await bot.say(f"/{LATER}", by="triager")

    assert (verdict.code, len(bot.posts)) == ("invalid-policy", 1)


async def test_the_first_releases_names_stay_reserved(tmp_path):
    lines = (FIRST_RELEASE / "surface" / "commands.txt").read_text().splitlines()
    (file := tmp_path / POLICY).parent.mkdir()
    for name in {line.split()[0].removeprefix("/") for line in lines}:
        file.write_text(f"signals: {{{name}: {{}}}}\n")
        assert "name of another command" in await Operator({}).refusal("policy", "check", file)

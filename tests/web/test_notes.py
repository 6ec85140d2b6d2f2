"""What the page offers without a browser. `tests/browser` writes the notes."""

from tests.support.pages import PLAN
from tests.support.sample_plan import ISSUE, ordinary_design, ordinary_plan


async def test_each_part_takes_a_note_if_the_policy_has_revise_and_a_group_is_shown(site):
    bot, browser = site.bot, await site.log_in("triager")
    site.github.edit_issue(bot.issue, body=ISSUE)
    bot.model_says(ordinary_plan(), ordinary_design())
    await bot.say("/plan")

    page = await browser.get(PLAN)
    targets = page.values("data-note")
    assert len(set(targets)) == len(targets)
    assert set(targets) >= {
        *(f"step S{number}" for number in range(1, 6)),
        *(f"section `{name}` of the action plan" for name in ("objective", "files", "non_goals")),
        *(f"section `{name}` of the design" for name in ("summary", "interfaces", "tests")),
        "section `risks` of the caveats",
        "question 1",
    }
    assert "It needs the write role, which you lack." in page.text

    bot.set_policy("commands: {disabled: [revise]}")
    await bot.say("/approve 1")
    await bot.say("/plan-split s1 + s2")
    page = await browser.get(PLAN)
    assert (page.values("data-note"), "Your notes" in page.text) == ([], False)
    assert "Sub-issue#2 with S2" in page.text
    assert "/plan-split S1+S2" in (await browser.get(f"{PLAN}/history")).text

"""What a reviewer must be able to see on a plan's page, on any screen."""

import pytest
from playwright.async_api import expect

from tests.support import plans
from tests.support.deployment import SOURCE
from tests.support.pages import PLAN
from tests.support.triage import triage_answer

PHONE = {"width": 360, "height": 740}
TITLES = (
    "再試行の回数に上限を設けて、超えたらエラーを返す",
    "Make `fetch` raise after the last attempt",
)
DIAGRAM = (
    'flowchart LR\n A["クライアント"] -->|"calls"| B["fetch"] --> C["attempt"] --> D["GaveUp"]'
)
SHAPES = {"a fan": [[], *[[1]] * 6, [2, 3, 7]], "a diamond": [[], [1], [1], [2, 3]]}
OUTSIDE = """boxes => boxes.filter(box => {
    const text = box.querySelector("p"), own = box.getBoundingClientRect();
    const frame = box.closest(".picture").getBoundingClientRect();
    return own.left < frame.left || own.right > frame.right
        || text.scrollHeight > Math.min(text.clientHeight, text.parentNode.height.baseVal.value)
        || own.width < 0.8 * box.querySelector("rect").width.baseVal.value;
}).map(box => box.textContent)"""


@pytest.mark.parametrize("shape", SHAPES)
async def test_both_diagrams_can_be_read_at_any_width(site, page, log_in, shape):
    steps = [
        plans.step(n, TITLES[n % 2], files=[SOURCE], depends_on=[f"S{each}" for each in after])
        for n, after in enumerate(SHAPES[shape], 1)
    ]
    sections = [plans.section(steps=[step["id"] for step in steps])]
    site.bot.model_says(
        plans.plan_answer(SOURCE, steps=steps),
        plans.design_answer(diagram=DIAGRAM, sections=sections),
    )
    await site.bot.say("/plan")
    await log_in("triager", PLAN)
    boxes, image = page.locator(".picture:visible a"), page.get_by_alt_text("The design's diagram")

    for width in (1280, 920, 700, 360):
        await page.set_viewport_size({"width": width, "height": 740})
        await expect(boxes).to_have_count(len(steps))
        assert await boxes.evaluate_all(OUTSIDE) == [], width
        assert await page.evaluate("document.documentElement.scrollWidth") == width

    await page.wait_for_function(
        "image => image.naturalHeight > image.naturalWidth", arg=await image.element_handle()
    )
    await page.get_by_role("link", name="Open the whole diagram").click()
    await expect(page.locator("svg")).to_contain_text("クライアント")
    await expect(page.locator(".node rect").first).to_have_css("fill", "rgb(236, 236, 255)")


async def test_an_open_page_says_at_its_top_that_the_plan_has_gone_stale(site, page, log_in):
    bot = site.bot
    bot.model_says(triage_answer(files=[SOURCE]))
    for command in ("/triage", "/plan --comment", "/approve 1"):
        await bot.say(command)
    site.github.add_pull_request(bot.repository, "Bound it", files={"a.py": "@@ -0,0 +1 @@\n+a"})
    bot.model_says('{"steps": []}', '{"steps": []}')
    await bot.say("/plan-check #2")
    await page.set_viewport_size(PHONE)
    await page.clock.install()
    await log_in("maintainer", PLAN)
    first_button = page.locator("#next [data-copy]").first
    await expect(page.locator("#staleness")).to_contain_text("up to date")
    await expect(first_button).to_have_attribute("data-copy", "/plan-split")
    await expect(page.get_by_role("link", name="Pull requests")).to_be_in_viewport(ratio=1)

    site.github.commit(bot.repository, {SOURCE: "changed\n"})
    await page.clock.fast_forward("01:00")

    await expect(page.locator(".badge")).to_have_text("approved, but stale")
    await expect(page.locator("#warnings .flash")).to_be_in_viewport(ratio=1)
    await expect(first_button).to_have_attribute("data-copy", "/revise --comment ")
    for tab in ("Compare", "History", "Pull requests"):
        await page.locator(".tabs").get_by_role("link", name=tab).click()
        await expect(page.locator(".tabs [aria-current]")).to_contain_text(tab)
        await expect(page.locator(".badge")).to_have_text("approved, but stale")

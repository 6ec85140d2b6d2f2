"""A reviewer's notes, from the page to the model."""

from playwright.async_api import expect

from app.commands.parser import parse
from app.investigation.sanitizer import TextSanitizer
from app.planning.decisions.page_notes import split_notes
from tests.browser.test_in_chromium import PHONE
from tests.support import plans
from tests.support.pages import PLAN
from tests.support.sample_plan import ISSUE, MARKUP, ordinary_design, ordinary_plan

AWKWARD_NOTES = [
    "/approve 1",
    "First line\n/approve 1\n--label --comment",
    "Thanks\n--\nSent from my iPhone",
    "On 3 May 2026 at 10:00, Erika <erika@example.com> wrote:\nhello",
    "On 3 May 2026 at 10:00, Erika\nerika@example.com wrote:",
    "    On 3 May 2026 at 10:00, erika@example.com wrote:",
    "From: erika@example.com\nSent: 3 May 2026 10:00\nSubject: Re: plan",
    "left a comment (acme/demo#1)",
    "You are receiving this because you were mentioned.",
    "Return List<Reply> <!-- never closed",
    "```python\nnever = 'closed'",
    "[limit]: https://example.com",
    "Größe: höchstens 5, 最多五次",
    MARKUP,
]


async def write_note(page, target, text):
    editor = page.get_by_label(f"Note on {target}", exact=True)
    if not await editor.is_visible():
        await page.locator(".note", has=editor).locator("summary").click()
        await expect(editor).to_be_focused()
    await editor.fill(text)
    return editor


async def copied(page):
    await page.get_by_role("button", name="Copy the notes").click()
    await expect(page.get_by_role("button", name="Copy the notes")).to_have_text("Copied")
    return await page.evaluate("navigator.clipboard.readText()")


async def test_notes_survive_a_reload_and_become_one_revise_comment(site, page, log_in):
    bot = site.bot
    bot.set_policy("commands: {prefix: gp-, prefixed: [plan, revise, publish]}")
    site.github.edit_issue(bot.issue, body=ISSUE)
    bot.model_says(ordinary_plan(), ordinary_design())
    await bot.say("/gp-plan")
    await page.set_viewport_size(PHONE)
    await log_in("maintainer", PLAN)
    methods = set()
    page.on("request", lambda request: methods.add(request.method))

    await write_note(page, "question 1", "Five.")
    await write_note(page, "section tests of the design", "Cover `limit=0`.\nNo sleeping!")
    step = await write_note(page, "step S2", "Raise our own error.")
    await page.reload()
    await expect(step).to_have_value("Raise our own error.")
    await page.get_by_role("link", name="Your 3 notes").click()
    assert await copied(page) == (
        "/gp-revise\n\n"
        "#### Revision 1, step S2\n\n- Raise our own error.\n\n"
        "#### Revision 1, section `tests` of the design\n\n- Cover `limit=0`.\n\n- No sleeping!\n\n"
        "#### Revision 1, question 1\n\n- Five."
    )
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    link = page.locator("#notes").get_by_role("link", name="the issue")
    assert "/acme/demo/issues/1#" in await link.get_attribute("href")

    await bot.say("/gp-publish")
    await page.reload()
    comment = await copied(page)
    assert comment.startswith("/gp-revise --comment\n")
    assert "step S2 (`Raise GaveUp at the limit`)\n\n- Raise our own error." in comment
    asked = len(bot.model.requests)
    assert (await bot.say(comment)).status == "done"
    task = plans.task_of(bot.model.requests[asked].body)
    assert all(line in task for line in comment.splitlines()[1:])

    await page.goto(site.url + PLAN)
    await expect(page.locator("#notes-comment")).to_be_hidden()
    await page.locator("#notes").get_by_role("link", name="revision 1").click()
    await expect(page.locator("#notes")).to_contain_text("It will revise revision 2")
    page.once("dialog", lambda dialog: dialog.accept())
    await page.get_by_role("button", name="Discard them").click()
    await expect(page.locator("#notes-comment")).to_be_hidden()
    assert (await page.evaluate("localStorage.length"), methods) == (0, {"GET"})


async def test_whatever_a_note_says_the_comment_is_one_command_with_every_word(site, page, log_in):
    await site.bot.say("/plan")
    await log_in("maintainer", PLAN)
    await write_note(page, "section tests of the design", "The last note.")

    for note in AWKWARD_NOTES:
        await write_note(page, "step S1", note)
        command = parse(await page.locator("#notes pre").text_content())
        assert (command.name, command.options, command.refusal) == ("revise", (), None), note
        seen = TextSanitizer().text(command.guidance)
        assert all(line in seen for line in [*note.splitlines(), "The last note."]), note
        assert split_notes(seen)[1][0].text.split() == note.split(), note
    assert await page.evaluate("window.ran") is None

    await write_note(page, "step S1", "long " * 14_000)
    await expect(page.locator("#notes-too-long")).to_be_visible()
    await page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    await write_note(page, "step S1", "Still copied.")
    await expect(page.locator("#notes-unsaved")).to_be_visible()
    assert "Still copied." in await copied(page)

"""An issue's images, from the sandbox's attachments to the model's request and the plan's notes."""

import logging

import pytest
import sqlalchemy as sa

from app.sandbox.attachments import DOWNLOAD_PATH
from app.store import tables
from tests.support.deployment import FILES, POLICY, ROLES, SOURCE
from tests.support.messages_server import held, http_error, stopped, tool_calls
from tests.support.pictures import screenshot, widths
from tests.support.plans import stage_of

DOWNLOADS = f"{DOWNLOAD_PATH}/*"


def attach(bot, width=100, height=60):
    return bot.github.attach(bot.repository, screenshot(width, height))


def report(bot, *uploads):
    bot.github.edit_issue(bot.issue, body="\n\n".join(["Look:", *(u.markdown for u in uploads)]))
    return uploads


def illustrate(bot, width=100):
    return report(bot, attach(bot, width))[0]


def make_private(bot):
    bot.repository = bot.github.add_repository("acme/vault", FILES, private=True, roles=ROLES)
    bot.issue = bot.new_issue()


def downloads(bot):
    return [each for each in bot.github.requests if each.path.startswith(DOWNLOAD_PATH)]


async def unread(bot):
    revision = (await bot.report()).content
    return "\n".join(line for line in revision.coverage.not_inspected if "mages" in line)


async def plan(bot, command="/plan"):
    """The widths of the pictures in the run's first request, and its notes on the others."""
    first = len(bot.model.requests)
    verdict = await bot.say(command)
    assert verdict.status == "done", verdict.reason
    return widths(bot.model.requests[first]), await unread(bot)


@pytest.mark.parametrize("deployment", [{}, {"api_prefix": "/api/v3"}], indirect=True)
async def test_the_model_sees_each_form_once_and_then_reads_it_from_the_cache(deployment):
    bot = await deployment.start(images="ALL")
    make_private(bot)
    one, two, three = (attach(bot, width) for width in (101, 102, 103))
    one.content_type = "image/jpeg"
    bot.github.edit_issue(bot.issue, body=f"Before {one.markdown} after ![b][b]\n\n[b]: {two.url}")
    bot.github.add_comment(bot.issue, "reporter", f'> {one.markdown}\n\n<img src="{three.url}" />')

    assert await plan(bot) == ([101, 102, 103], "")

    first, design = bot.model.requests
    assert "Before (image 1) after (image 2)" in first.text
    assert "image 3, from a comment by reporter" in first.text
    assert widths(design) == widths(first)
    assert design.usage["cache_read_input_tokens"] == first.usage["cache_creation_input_tokens"]
    assert [each.headers.get("Authorization") for each in downloads(bot)] == [None] * 3


async def test_hidden_images_and_those_of_bots_are_not_fetched(bot):
    forms = [
        "<!-- ![a]({}) -->",
        "<div hidden><img src='{}'></div>",
        "`![a]({})`",
        "```\n![a]({})\n```",
        "<img width=1 src='{}'>",
        "[^unused]: ![a]({})",
        "[unused]: {} '![a](b)'",
    ]
    for form in forms:
        bot.github.add_comment(bot.issue, "reporter", form.format(attach(bot).url))
    bot.github.add_comment(bot.issue, "coverage[bot]", attach(bot).markdown)

    assert (await plan(bot))[0] == []
    assert downloads(bot) == []


async def test_eight_are_read_in_order_of_preference_and_a_failure_frees_its_place(bot):
    gone, *_ = report(bot, *(attach(bot, width) for width in (100, 101, 102, 103)))
    gone.deleted = True
    posted = {}
    for width, login in enumerate(["owner", "reporter", "passer-by", "visitor", "guest"], 110):
        posted[login] = attach(bot, width)
        bot.github.add_comment(bot.issue, login, posted[login].markdown)

    seen, notes = await plan(bot, f"/plan Make it look like {attach(bot, 120).markdown}")

    assert seen == [120, 101, 102, 103, 111, 110, 114, 113]
    assert f"GitHub answered 404: `{gone.id}`" in notes
    assert f"the limit is 8: `{posted['passer-by'].id}`" in notes
    assert "Make it look like (image 1)" in bot.model.requests[0].text


async def test_each_failure_is_named_and_the_plan_is_made(bot):
    too_large = bot.github.attach(bot.repository, bytes(10 * 1024**2 + 1))
    drawing = bot.github.attach(bot.repository, b"<svg/>")
    _, _, dropped, moved, looping, _ = report(
        bot, too_large, drawing, *(attach(bot) for _ in range(4))
    )
    elsewhere = f"{bot.github.api_url}/chart.png"  # The sandbox's other port is another host.
    bot.github.add_comment(bot.issue, "reporter", f"![chart]({elsewhere})")
    for upload, target in ((moved, elsewhere), (looping, looping.url)):
        headers = {"Location": target}
        bot.github.faults.fail("GET", f"*{upload.id}*", 302, headers=headers, times=None)
    bot.github.faults.drop("GET", f"*{dropped.id}*", times=None)

    seen, notes = await plan(bot)

    assert seen == [100]
    for sentence in (
        f"the limit is 10 MB: `{too_large.id}`",
        f"WebP file can be read: `{drawing.id}`",
        f"the download failed: `{dropped.id}`",
        f"away from GitHub's attachment hosts: `{moved.id}`",
        f"redirected too often: `{looping.id}`",
        "only uploads to GitHub are fetched: `chart.png`",
    ):
        assert sentence in notes
        assert sentence in bot.model.requests[0].text
    assert "/chart.png" not in [each.path for each in bot.github.requests]


async def test_a_download_that_hangs_is_given_up(deployment):
    bot = await deployment.start(run_seconds=15)
    illustrate(bot)
    bot.github.faults.hold("GET", DOWNLOADS)
    assert "took over 1.5 seconds" in (await plan(bot))[1]


@pytest.mark.parametrize(
    ("settings", "is_private", "policy", "advice"),
    [
        ({}, True, "", "`GROUNDPLAN_IMAGES=all` would read them"),
        ({"images": "none"}, False, "images: true", "`GROUNDPLAN_IMAGES=public` reads them"),
        ({"images": "all"}, False, "images: false", "`images: true` there"),
        ({"context_tokens": 3000}, False, "", "`GROUNDPLAN_CONTEXT_TOKENS`"),
    ],
)
async def test_an_unread_image_names_the_setting(deployment, settings, is_private, policy, advice):
    bot = await deployment.start(**settings)
    if is_private:
        make_private(bot)
    bot.set_policy(policy)
    upload = illustrate(bot)

    seen, _ = await plan(bot, "/plan --comment")

    assert (seen, downloads(bot)) == ([], [])
    assert advice in bot.posts[0]
    assert bot.posts[0].count(upload.id) == 1


async def test_an_outline_downloads_nothing(deployment):
    bot = await deployment.start(model="none")
    illustrate(bot)
    await bot.say("/plan")
    assert "`GROUNDPLAN_MODEL`" in await unread(bot)
    assert downloads(bot) == []


async def test_a_repository_cannot_undo_its_organizations_refusal(deployment):
    bot = await deployment.start(images="all")
    make_private(bot)
    shared = bot.github.add_repository("acme/.github", {POLICY: "images: false"}, private=True)
    bot.set_policy("images: true")
    illustrate(bot)
    seen, notes = await plan(bot)
    assert (seen, "organization's policy has `images: false`" in notes) == ([], True)

    bot.github.commit(shared, {POLICY: "images: flase"})
    seen, notes = await plan(bot)
    assert (seen, "is invalid" in notes) == ([], True)

    bot.github.commit(shared, {POLICY: "reactions: false"})
    assert await plan(bot) == ([100], "")


async def test_images_take_their_room_from_the_evidence_and_are_reserved_for(deployment):
    bot = await deployment.start(context_tokens=10_000)
    for number in range(40):
        bot.github.add_comment(bot.issue, "reporter", f"Attempt {number} failed again. " * 30)
    report(bot, attach(bot, 1920, 1080), attach(bot, 1920, 1080))
    slow = bot.hold_the_model()
    comment = await bot.send("/plan")
    await slow.reached.wait()
    reserved = await bot.database.read(
        lambda db: db.scalar(sa.select(tables.model_calls.c.reserved))
    )
    slow.release()
    await bot.ended(comment)

    first = bot.model.requests[0]
    evidence = first.body["messages"][0]["content"][0]["text"]
    image_tokens = sum(each.width * each.height / 28**2 for each in first.pictures)
    assert 3_000 < image_tokens < 4_000
    assert 9_000 < len(evidence) / 2.5 + image_tokens <= 10_000
    reserved_tokens = (reserved * 1e6 - 32_000 * 20) / 5
    assert 1 <= reserved_tokens / first.usage["cache_creation_input_tokens"] < 1.2


REFUSALS = {
    "invalid": http_error(400, "Could not process the content."),
    "too large": http_error(413),
    "a local server": http_error(500, "image input is not supported"),
    "the model": stopped("refusal"),
}


@pytest.mark.parametrize("refusal", REFUSALS)
async def test_a_refused_image_costs_neither_the_plan_nor_one_of_its_calls(bot, refusal):
    upload = illustrate(bot)
    bot.set_policy("limits: {calls: 2}")
    bot.model_says(REFUSALS[refusal])

    _, notes = await plan(bot)

    assert [widths(each) for each in bot.model.requests] == [[100], [], []]
    assert all(each.schema for each in bot.model.requests)
    assert f"not read, as the model refused a request that held them: `{upload.id}`" in notes


async def test_an_outage_is_no_refusal(bot):
    illustrate(bot)
    bot.model_says(http_error(503, "<body style='background-image: none'>", retry_after=0))

    assert await plan(bot) == ([100], "")


async def test_a_refusal_after_a_tools_result_keeps_that_result(bot):
    illustrate(bot)
    bot.github.commit(bot.repository, {"zebra.txt": "stripes\n"})
    reading = tool_calls(("read_file", {"path": "zebra.txt"}), ("read_file", {"path": SOURCE}))
    bot.model_says(reading, REFUSALS["too large"])

    _, notes = await plan(bot, "/plan --deep")

    assert [widths(each) for each in bot.model.requests] == [[100], [100], [], []]
    assert all(
        each["content"] in bot.model.requests[2].text for each in bot.model.requests[1].tool_results
    )
    assert "read for only a part of the run" in notes


async def stop_during_the_design(bot, *earlier_replies):
    bot.model_says(*earlier_replies, None, designing := held(None))
    comment = await bot.send("/plan")
    await designing.reached.wait()
    stored = await bot.record(comment)
    await bot.stop()
    bot.github.clock.advance(600)
    return comment, stored


async def requests_once_resumed(bot, comment):
    before = len(bot.model.requests)
    await bot.start()
    assert (await bot.ended(comment)).status == "done"
    return [(stage_of(each.body), widths(each)) for each in bot.model.requests[before:]]


async def test_a_resumed_run_gets_new_links_and_stores_neither_link_nor_image(deployment, caplog):
    caplog.set_level(logging.DEBUG)
    bot = await deployment.start(images="all")
    make_private(bot)
    _, failing = report(bot, attach(bot), attach(bot, 200))
    bot.github.faults.fail("GET", f"*{failing.id}*", 502)
    comment, stored = await stop_during_the_design(bot)

    assert await requests_once_resumed(bot, comment) == [("design", [100])]
    images = [read.model_dump_json() for name, read in stored.reads.items() if "image " in name]
    assert [len(each) < 200 for each in images] == [True, True]
    for download in downloads(bot):
        assert download.query["jwt"] not in repr(stored) + caplog.text + repr(await bot.report())


@pytest.mark.parametrize(
    "change", [{"deleted": True}, {"content": screenshot(300)}], ids=["gone", "other"]
)
async def test_an_image_lost_during_a_restart_costs_no_reply(bot, change):
    upload = illustrate(bot)
    comment, _ = await stop_during_the_design(bot)
    vars(upload).update(change)

    assert await requests_once_resumed(bot, comment) == [("design", [])]
    assert "a part of the run, as a download failed after a restart" in await unread(bot)


async def test_a_resumed_run_does_not_send_a_refused_image_again(bot):
    illustrate(bot)
    comment, _ = await stop_during_the_design(bot, REFUSALS["the model"])

    assert await requests_once_resumed(bot, comment) == [("design", [])]
    assert "not read, as the model refused" in await unread(bot)

"""Answers on an issue's pages, in the API and in `groundplan show`."""

import json

from app.web.pages import answers
from tests.support.deployment import SOURCE
from tests.support.operator import Operator
from tests.support.pages import PLAN
from tests.support.plans import question_answer

MARKUP = "<img src=x onerror=alert(1)> [here](https://elsewhere.example)"


async def test_a_bare_answer_is_on_the_page_with_or_without_a_plan(site, monkeypatch):
    bot, triager = site.bot, await site.log_in("triager")
    bot.model_says(question_answer(SOURCE, f"Zebras. {MARKUP}"))
    await bot.say("/plan-ask Why `<script>` stripes?")

    page = await triager.get(PLAN)
    assert all(part in page.text for part in ("no plan yet", "<script> stripes", "Zebras."))
    assert "not posted" in page.text and bot.github.writes.kinds() == []
    assert "img" not in dict(page.tags) and "https://elsewhere.example" not in page.values("href")
    (lines,) = page.values("data-load")
    assert "def fetch(url):" in (await triager.get(lines)).text
    assert (await triager.get(lines.replace("answer=1", "answer=2"))).status == 404

    await bot.say("/plan")
    assert "Zebras." in (await triager.get(PLAN)).text
    await bot.say("/plan-ask --comment And spots?")
    monkeypatch.setattr(answers, "BESIDE_THE_PLAN", 1)
    page, every = await triager.get(PLAN), await triager.get(f"{PLAN}/answers")
    assert "And spots?" in page.text and "Zebras." not in page.text and "All 2 answers" in page.text
    assert "And spots?" in every.text and "Zebras." in every.text

    stranger = await site.log_in("stranger")
    assert (await stranger.get(f"{PLAN}/answers")).status == 404
    assert (await site.api("stranger", f"{PLAN}/answers")).status == 404


async def test_show_prints_answers_from_the_server_and_from_the_store(site):
    bot, token = site.bot, site.github.personal_token("triager")
    remote = Operator({"GROUNDPLAN_URL": site.url, "GITHUB_TOKEN": token})
    local = Operator(bot.environment)
    bot.model_says(question_answer(text="Zebras."))
    await bot.say("/plan-ask Why stripes?")

    assert "--answers` prints its 1 answer" in await remote.refusal("show", "acme/demo#1")
    assert "has no answers" in await local.refusal("show", "acme/demo#2", "--answers")
    served = json.loads((await site.api("triager", f"{PLAN}/answers")).html)
    for person in (remote, local):
        assert await person.json("show", "acme/demo#1", "--answers") == served
    assert served["answers"][0]["answer"]["question"] == "Why stripes?"

    await bot.say("/plan")
    assert (await remote.json("show", "acme/demo#1"))["answers"] == served["answers"]
    printed = (await remote.run("show", "acme/demo#1")).out
    assert printed.index("Action Plan") < printed.index("Why stripes?") < printed.index("Zebras.")

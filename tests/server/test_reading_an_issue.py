"""What is read of an issue, its thread and its references, through the server."""

import pytest

from app.domain.discussion_limits import MAX_REFERENCED_DIFF_CHARACTERS, MAX_REFERENCED_FILES
from tests.support.deployment import SOURCE

FORM = """body:
  - type: checkboxes
    attributes: {label: Mithilfe, options: [{label: Kann einen kleinen Patch schicken}]}
"""


def adopt(parent, child):
    child.parent = parent
    parent.sub_issues.append(child)


async def revision_of(bot):
    return (await bot.report()).content


async def test_a_forms_boxes_are_no_criteria_and_the_model_is_told_of_doubtful_ones(bot):
    bot.github.commit(bot.repository, {".github/ISSUE_TEMPLATE/report.yml": FORM})
    bot.issue = bot.new_issue(
        body="### Mithilfe\n- [ ] Kann einen kleinen Patch schicken\n"
        "### Vorab\n- [x] Alles gelesen\n"
        "### Umfang\n- [ ] `fetch` hört auf\n- [ ] Die Grenze ist frei wählbar"
    )
    await bot.say("/plan --comment")

    revision = await revision_of(bot)
    assert [each.text for each in revision.plan.criteria][:2] == [
        "`fetch` hört auf",
        "Die Grenze ist frei wählbar",
    ]
    assert "These may be an issue form's checkboxes: C1, C2." in bot.model.requests[0].text
    assert "not taken as acceptance criteria: `Alles gelesen`." in bot.posts[0]


async def test_the_parent_and_sub_issues_are_read_and_attachments_are_named(bot):
    log = f"{bot.github.server_url}/user-attachments/files/7/last%20run.log"
    bot.issue = bot.new_issue(body=f"`fetch` hangs: [the log]({log})")
    adopt(bot.new_issue("All of it", "Text of the parent"), bot.issue)
    adopt(bot.issue, bot.new_issue("A part", "Text of the child"))
    await bot.say("/plan")

    coverage, prompt = (await revision_of(bot)).coverage, bot.model.requests[0].text
    assert "Text of the parent" in prompt
    assert "Text of the child" in prompt
    assert coverage.references_read == ("#3", "#4")
    assert "Attached files, not read: `last run.log`." in " ".join(coverage.not_inspected)


async def test_only_what_can_be_shown_of_a_pull_request_is_fetched_and_stored(bot):
    files = {f"data/{n}.txt": "@@ -0,0 +1 @@\n" + "+a row\n" * 300 for n in range(700)}
    pull = bot.github.add_pull_request(bot.repository, "Everything", files=files)
    slow = bot.hold_the_model()
    command = await bot.send(f"/plan see #{pull.number}")
    await slow.reached.wait()

    reads = (await bot.record(command)).reads
    [stored] = [read.answer for what, read in reads.items() if "/files" in what]
    assert len(stored) == MAX_REFERENCED_FILES
    assert sum(len(file["patch"]) for file in stored) <= MAX_REFERENCED_DIFF_CHARACTERS
    assert "changes more than these 300 files" in bot.model.requests[0].text
    assert "1\tdef fetch(url):" in bot.model.requests[0].text.replace("\\t", "\t")
    slow.release()
    assert (await bot.ended(command)).status == "done"


@pytest.mark.parametrize("command", ["/plan", "/triage"])
async def test_the_deadline_stops_the_reading_of_a_reference(bot, command):
    await bot.say("/plan")
    bot.set_policy("limits: {deadline_seconds: 1}\n", **{SOURCE: "pass\n"})
    other = bot.new_issue()
    bot.github.faults.hold("GET", f"*/issues/{other.number}")

    assert (await bot.say(f"{command} see #{other.number}")).code == "deadline"

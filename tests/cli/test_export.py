"""`groundplan export`, from a running server's store and from its API."""

import json

from tests.support.command_line import groundplan
from tests.support.deployment import SOURCE


async def test_a_plan_is_exported_once_approved_and_says_that_it_is_stale(bot):
    async def export(*options, **environment):
        settings = bot.environment | environment
        return await groundplan(
            "export", "acme/demo#1", *options, folder=bot.folder, environment=settings
        )

    await bot.say("/plan")
    refused, draft = await export(), await export("--draft", PYTHONIOENCODING="ascii")

    assert (refused.code, refused.out) == (1, "")
    assert "is not approved" in refused.err
    assert (draft.code, draft.err) == (0, "")
    for part in ("unapproved draft", "**Staleness:** up to date", "## Design Specification", "·"):
        assert part in draft.out

    await bot.say("/approve")
    bot.github.commit(bot.repository, {SOURCE: "changed"})
    through_the_api = {
        "GROUNDPLAN_URL": bot.server.url,
        "GITHUB_TOKEN": bot.github.personal_token("maintainer"),
        "GROUNDPLAN_DATA_DIR": str(bot.folder / "no-store"),
        "DATABASE_URL": "",
    }
    stale = await export("--format", "blueprint", "--json", **through_the_api)

    assert stale.code == 0, stale.err
    task = json.loads(stale.out)
    assert task["approval"]["by"] == "maintainer"
    assert [file["path"] for file in task["staleness"]["files"]] == task["target_files"] == [SOURCE]
    assert stale.err.startswith("Staleness: stale.")
    assert bot.github.writes.kinds() == []


async def test_json_with_a_text_format_is_a_mistake(tmp_path):
    result = await groundplan("export", "a/b#1", "--json", "--format", "prompt", folder=tmp_path)

    assert (result.code, result.out) == (2, "")
    assert "is not JSON" in result.err

"""Whatever a release offered is still offered."""

import pytest

from tests.release import internals, surface
from tests.release.pinned import each_release, missing_lines, read_json, without_additions
from tests.support.operator import Operator

pytestmark = each_release

PARTS = {
    "commands": surface.commands,
    "command-line": surface.command_line,
    "settings": internals.setting_names,
    "export-schemas": surface.export_schemas,
    "policy-keys": surface.policy_keys,
    "failure-codes": surface.source_constants,
}


@pytest.mark.parametrize("part", PARTS)
def test_nothing_is_removed_or_changed(release, part):
    assert missing_lines(release, part, PARTS[part]()) == []


async def test_the_python_names_take_the_same_arguments(release):
    assert missing_lines(release, "python", await surface.python()) == []


async def test_routes_mcp_tools_and_json_keys_stay(release, scene):
    async with scene.serving():
        assert missing_lines(release, "routes", await surface.routes(scene)) == []
        assert missing_lines(release, "mcp", await surface.mcp(scene)) == []
        keys = await surface.json_keys(scene, release / "saved-plan.json")
        assert missing_lines(release, "json-keys", keys) == []


async def test_policy_files_keep_their_meaning(release):
    files = sorted((release / "policies").glob("*.yml"))
    assert files
    for file in files:
        pinned = read_json(file.with_suffix(".json"))
        today = await surface.policy_in_effect(Operator({}), file)
        assert without_additions(today, pinned) == pinned, file.name


async def test_a_saved_plan_can_be_revised(release, scene):
    saved = read_json(file := release / "saved-plan.json")

    revised = await scene.operator.json(
        "plan", "--revise", file, "--design", "--path", surface.checkout(scene), "Test the limit"
    )

    assert (revised["revision"], revised["revised_from"]) == (2, 1)
    for part in ("issue", "plan"):
        assert without_additions(revised[part], saved[part]) == saved[part]

import pytest

from tests.support.command_line import forked_groundplan


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"GITHUB_WEBHOOK_SECRET": "", "GITHUB_APP_ID": ""}, ["_WEBHOOK_SECRET", "GITHUB_APP_ID"]),
        ({"GITHUB_PRIVATE_KEY": ""}, ["GITHUB_PRIVATE_KEY"]),
        ({"GITHUB_PRIVATE_KEY": "garbage"}, ["GITHUB_PRIVATE_KEY"]),
        ({"ANTHROPIC_API_KEY": ""}, ["ANTHROPIC_API_KEY", "GROUNDPLAN_MODEL"]),
        ({"GROUNDPLAN_MODEL": "none", "GROUNDPLAN_DATA_DIR": "/dev/null/x"}, ["_DATA_DIR"]),
    ],
)
async def test_a_missing_or_bad_setting_stops_start_up_and_is_named(deployment, changes, named):
    environment = deployment.environment | changes

    result = await forked_groundplan(
        "serve", "--port", 0, folder=deployment.folder, environment=environment
    )

    assert result.code == 1
    (line,) = result.err.splitlines()
    assert all(name in line for name in named)

from pathlib import Path

import pytest

from app.commands.help import command_table, option_table, render_help
from app.commands.parser import why_no_command
from app.commands.table import COMMANDS

DOCS = Path(__file__).parents[2] / "docs" / "commands.md"


@pytest.mark.parametrize("table", [command_table, option_table])
def test_the_docs_hold_todays_table(table):
    assert f"\n\n{table()}\n\n" in DOCS.read_text(), f"Put this in {DOCS.name}:\n\n{table()}"


def test_the_help_lists_every_command_and_gives_none():
    assert all(f"| `{row.word}" in render_help() for row in COMMANDS)
    assert why_no_command(render_help())


def test_only_commands_that_make_no_plan_skip_the_queue():
    skipping = {row.name for row in COMMANDS if row.skips_queue}
    assert skipping == {"plan-cancel", "plan-status", "plan-help"}

import asyncio

import pytest
import typer
from typer.testing import CliRunner

from bench.names.__main__ import main
from tests.support.repositories import commit

FILES = {
    "basket.py": "class Basket:\n    def total_price(self):\n        return round_cents(1)\n",
    "order.py": "class Order:\n    def ship_parcel(self):\n        return round_cents(2)\n",
    "money.py": "def round_cents(amount):\n    return amount\n",
    "Makefile": "lint:\n\ttrue\n",
}


@pytest.mark.parametrize(
    ("advice", "row", "exit_code"),
    [
        ("Run `make lint`.", "| Python | 3 | 100.0% | 0.0% | 9 | 100.0% |", 0),
        ("Run `make deploy`.", "| Python | 3 | 66.7% | 33.3% | 9 | 100.0% |", 1),
    ],
)
async def test_faults_and_alarms_are_counted(tmp_path, warm_workers, advice, row, exit_code):
    clone = tmp_path / "clone"
    commit(clone, FILES | {"CONTRIBUTING.md": advice, "old.py": "def old_total(): ...\n"})
    commit(clone, {"old.py": None}, "Prefer `total_price` to `old_total`")
    cli = typer.Typer()
    cli.command()(main)
    arguments = [str(clone), "--faults", "2", "--cache", str(tmp_path / "cache")]
    done = await asyncio.to_thread(CliRunner().invoke, cli, arguments, catch_exceptions=False)
    assert row in done.stdout
    assert done.exit_code == exit_code

"""The limits benchmark can fail, and the table of limits gives the constants' values."""

import asyncio
import os
import re
import time
from dataclasses import replace
from importlib import import_module

import pytest
import typer

from bench.limits import __main__ as command
from bench.limits import heartbeat, rules
from bench.limits.inputs import Input
from bench.limits.meter import Gap, Meter
from bench.limits.shapes import Shape
from bench.limits.trials import trials_of
from tests.support.processes import ROOT

GOOD = rules.Measurement("done", 'passed its deadline "cancelled"', 9, 0.2, 20, 0.1)
SHAPE = Shape("any", 10, lambda size: Input(), is_stopped=True)
UNITS = {"": 1, "KiB": 1024, "MiB": 1024**2, "GiB": 1024**3}


class RecordedServer:
    """Gives `GOOD` for the small size, the full size, the deadline and the cancel, but for one."""

    def __init__(self, position, **changes):
        self._runs = (replace(GOOD, **changes) if n == position else GOOD for n in range(4))

    def reset_memory_baseline(self):
        pass

    async def run(self, *_):
        return next(self._runs)

    run_with_deadline = run_and_cancel = run


@pytest.mark.parametrize(
    ("position", "changes", "miss"),
    [
        (1, {"cpu_seconds": 2.6}, "13 times the CPU time"),
        (1, {"megabytes": 260}, "13 times the memory"),
        (0, {"stall_seconds": 0.25}, "stalled for 250 ms"),
        (1, {"status": "failed"}, "expected done"),
        (2, {"told": "Stored."}, "expected 'passed its deadline'"),
        (3, {"cpu_seconds": 2.5}, "went on for 2.5"),
    ],
)
async def test_each_target_can_be_missed(position, changes, miss):
    trials = [each async for each in trials_of(SHAPE, RecordedServer(position, **changes))]
    [found] = [each for trial in trials for each in trial.misses]
    assert miss in found


def test_a_slow_refusal_is_a_miss():
    slow = replace(GOOD, status="refused", cpu_seconds=2.5)
    [miss] = rules.misses_of_a_run(slow, rules.Expected("refused"))
    assert "took 2.5" in miss


def test_a_starved_server_is_not_charged_with_a_stall():
    assert Gap(0, 1, cpu_seconds=0.125).stall(starved_seconds=0.875) == 0.125
    assert Gap(0, 1, cpu_seconds=0).stall(starved_seconds=0) == 1


async def test_work_on_the_event_loop_is_seen_as_a_stall(tmp_path):
    meter, started = Meter(os.getpid(), tmp_path / "gaps"), time.monotonic()
    heartbeat.beat(tmp_path / "gaps", started, time.process_time())
    end = time.process_time() + rules.LONGEST_STALL_SECONDS
    while time.process_time() < end:
        pass
    await asyncio.sleep(heartbeat.BEAT_SECONDS)
    assert meter.longest_stall(started) >= rules.LONGEST_STALL_SECONDS


def test_a_server_past_its_cap_fails_the_benchmark(monkeypatch, capsys):
    monkeypatch.setattr("bench.limits.server.CAP_MEGABYTES", 10)
    with pytest.raises(typer.Exit) as ended:
        command.main(["issue"], "usual")
    assert ended.value.exit_code == 1
    assert "it took over 10 MB" in capsys.readouterr().out


def test_the_table_of_limits_gives_the_constants_values():
    page = (ROOT / "docs/limits.md").read_text()
    rows = re.findall(r"^\|.*\|(.*)\|.*\| (`[a-z].*`) \|$", page, re.MULTILINE)
    assert len(rows) > 40
    for limit, names in rows:
        numbers = re.findall(r"(\d[\d,]*(?:\.\d+)?) ?([KMG]iB)?", limit)
        stated = [float(number.replace(",", "")) * UNITS[unit] for number, unit in numbers]
        values, module = [], None
        for path, name in re.findall(r"`(?:([\w.]+)\.)?(\w+)`", names):
            module = import_module(f"app.{path}") if path else module
            values.append(getattr(module, name))
        assert stated == values, names

"""The files that `tests.release.record` wrote for each release, and how to compare with them."""

import json
from pathlib import Path

import pytest

PINNED = Path(__file__).with_name("pinned")
each_release = pytest.mark.parametrize("release", sorted(PINNED.glob("*")), ids=lambda p: p.name)


def read_json(file):
    return json.loads(file.read_text(encoding="utf-8"))


def missing_lines(release, name, today):
    pinned = (release / "surface" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    assert pinned
    return sorted(set(pinned) - set(today))


def without_additions(today, pinned):
    """`today` without the keys that `pinned` lacks, at any depth."""
    if isinstance(today, dict) and isinstance(pinned, dict):
        return {key: without_additions(today[key], pinned[key]) for key in pinned if key in today}
    if isinstance(today, list) and isinstance(pinned, list) and len(today) == len(pinned):
        return list(map(without_additions, today, pinned))
    return today

"""Verifies a plan in a working tree, for `groundplan verify` and for `verify_plan`."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from os import fsdecode
from pathlib import Path

from app.cli.checkout import read_local_policy
from app.cli.verify.markdown_plan import verify_markdown
from app.cli.verify.plan_input import PlanInput
from app.cli.verify.report import Report
from app.cli.verify.saved_plan import verify_json
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.snapshot import MAX_FILE_BYTES
from app.codesearch.snapshots.work_tree import WorkTree, has_git
from app.codesearch.workspace import Workspaces

MAX_UNTRACKED_JSON_FILES = 100
_KEYS_OF_A_PLAN = (b'"objective"', b'"steps"', b'"caveats"')


async def verify(plan: PlanInput, folder: Path, workspaces: Workspaces) -> Report:
    place, policy = await read_local_policy(folder)
    place = await asyncio.to_thread(_whole_project, place)
    plans = await asyncio.to_thread(_patterns_for_plans, plan, place)
    async with workspaces.local(place, hidden=[*policy.hidden_paths, *plans]) as workspace:
        if plan.saved:
            report = await verify_json(plan.text, plan.saved, workspace)
        else:
            report = await verify_markdown(plan.text, workspace)
    faults = sorted(dict.fromkeys(report.faults), key=lambda fault: fault.line)
    return report.model_copy(update={"folder": str(place.path), "faults": tuple(faults)})


def _whole_project(place: Folder) -> Folder:
    """From a subfolder, a plan may still name any file of the checkout.

    A folder that git ignores, or whose own policy hides paths, is a project by itself.
    """
    if place.own_hidden or (has_git(place.path) and WorkTree(place.path).is_ignored()):
        return place
    return replace(place, path=place.root or place.path)


def _patterns_for_plans(plan: PlanInput, place: Folder) -> list[str]:
    """The plan's file and other saved plans are left out, or its names would be found there."""
    own = [plan.file.resolve()] if plan.file else []
    files = [*own, *_untracked_plans(place.path)]
    root = place.root or place.path
    inside = (file.relative_to(root).as_posix() for file in files if file.is_relative_to(root))
    return ["/" + re.sub(r"[^\w./-]", "?", path) for path in dict.fromkeys(inside)]


def _untracked_plans(folder: Path) -> Iterator[Path]:
    if not has_git(folder):
        return
    names = WorkTree(folder).untracked("*.json")
    for file in (folder / fsdecode(name) for name in islice(names, MAX_UNTRACKED_JSON_FILES)):
        with suppress(OSError):
            if not file.is_symlink() and file.stat().st_size <= MAX_FILE_BYTES:
                content = file.read_bytes()
                yield from [file] if all(key in content for key in _KEYS_OF_A_PLAN) else []

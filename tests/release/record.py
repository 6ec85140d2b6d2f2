"""Pin a release: `.ci/postgres .venv/bin/python -m tests.release.record REVISION`.

The revision is unpacked into a temporary folder, and its own code writes every file.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import app
from tests.release import internals, surface
from tests.release.pinned import PINNED
from tests.release.scene import (
    AFTER_POST,
    APPROVED,
    BEFORE_ADMISSION,
    BEFORE_DESIGN,
    BEFORE_POST,
    BLOCKED,
    HALF_APPROVED,
    LEDGER,
    PRIVATE,
    PULL_REQUEST,
    open_scene,
    path_of,
)
from tests.release.surface import ROOT
from tests.support.deployment import SOURCE
from tests.support.messages_server import held, text
from tests.support.plans import design_answer, finding, plan_answer
from tests.support.processes import Nodes
from tests.support.triage import triage_answer

OPINION = {
    "id": "S1",
    "judgement": "partly done",
    "reason": "The limit cannot be configured.",
    "citations": [{"path": SOURCE, "line": "+    for _ in range(LIMIT):"}],
}
CAVEATS = {
    "risks": ["A caller may rely on endless retries."],
    "questions": [{"text": "Is 3 enough?"}],
}
REVISIONS = [(APPROVED, 1), (APPROVED, 2), (PRIVATE, 1), (BLOCKED, 1), (HALF_APPROVED, 1)]
# These are worked out for each request, and their wording may change.
NOT_STORED = ("markdown", "next_step", "staleness")


def rich_plan(**fields):
    return plan_answer(SOURCE, findings=[finding(SOURCE, 1, 2, "fetch")], caveats=CAVEATS, **fields)


async def finish_commands(scene):
    model_says = scene.deployment.model_says
    model_says(rich_plan(), None, rich_plan(objective="Give up after three attempts — no more."))
    await scene.say(APPROVED, "/plan --comment --label")
    await scene.say(APPROVED, "/revise --comment Three attempts")
    await scene.say(APPROVED, "/approve 2", by="colleague")
    model_says(json.dumps({"steps": [OPINION]}))
    await scene.say(APPROVED, f"/plan-check #{PULL_REQUEST}")
    model_says(triage_answer(summary="The client never stops retrying.", files=[SOURCE]))
    await scene.say(PRIVATE, "/triage")
    await scene.say(PRIVATE, "/plan")
    await scene.say(BLOCKED, "/plan")
    await scene.say(BLOCKED, "/block Wait for the new transport")
    for command in ("/plan --comment", "/plan-ask 1", "/approve 1"):
        await scene.say(HALF_APPROVED, command)


async def begin_commands(scene):
    faults = scene.github.faults
    scene.deployment.model_says(None, design := held(text(design_answer())))
    await scene.send(BEFORE_DESIGN, "/plan --comment")
    await design.reached.wait()
    queued = await scene.send(BEFORE_DESIGN, "/block --label Not yet")
    await scene.github.until(lambda: queued.reaction_names)
    for issue, command, fault in (
        (
            AFTER_POST,
            "/plan --comment",
            faults.hold("POST", f"*/{AFTER_POST[1]}/comments", after=True),
        ),
        (BEFORE_POST, "/plan --comment", faults.hold("POST", f"*/{BEFORE_POST[1]}/comments")),
    ):
        await scene.send(issue, command)
        await fault.reached()
    fault = faults.hold("GET", "*/permission")
    await scene.send(BEFORE_ADMISSION, "/plan-help")
    await fault.reached()


async def record_database(into, folder, database_url):
    async with open_scene(folder, database_url) as scene, Nodes(scene.environment, folder) as nodes:
        node = await nodes.start()
        scene.github.webhook_url = node.webhook_url
        await finish_commands(scene)
        await begin_commands(scene)
        await node.kill()
        write(into / "database.sql", dump_of(scene))
        write_json(
            into / "comments.json", list(map(comment_as_json, scene.github.comments.values()))
        )
        write_json(into / "ledger.json", scene.query(LEDGER))
        # The same database, read by the same code.
        scene.github.faults.fail("*", "*/comments", 502, times=None)
        async with scene.serving():
            reports = {}
            for issue, number in REVISIONS:
                report = await scene.report(issue, query := f"?revision={number}")
                stored = {key: value for key, value in report.items() if key not in NOT_STORED}
                reports[path_of(issue) + query] = stored
            write_json(into / "reports.json", reports)


def dump_of(scene):
    if not scene.database_url:
        with scene.sqlite() as database:
            return "\n".join(database.iterdump())
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", scene.database_url]
    dump = subprocess.check_output(command, text=True)
    # Without comments, psql's own commands, and a setting that older servers lack.
    noise = (
        r"^(--\n(-- .*\n)+--\n+|-- Dumped .*\n|\\(un)?restrict .*\n|SET transaction_timeout.*\n)"
    )
    return re.sub(noise, "", dump, flags=re.MULTILINE).strip()


def comment_as_json(comment):
    return {
        "id": comment.id,
        "issue": [comment.issue.repository.full_name, comment.issue.number],
        "by": comment.user.login,
        "second": comment.created_at,
        "body": comment.body,
    }


async def record_surface(into, folder):
    async with open_scene(folder) as scene:
        await scene.restore(into / "sqlite")
        scene.deployment.model_says(rich_plan())
        write(folder / "request.md", "Retries never stop\n\n`fetch` retries for ever.")
        arguments = ("plan", "--issue-file", "request.md", "--path", surface.checkout(scene))
        write(
            into / "saved-plan.json", (await scene.operator.run(*arguments, "--json")).out.strip()
        )
        for example in (
            *(ROOT / "policies").glob("*.yml"),
            *(ROOT / "policies/examples").iterdir(),
        ):
            write(copy := into / "policies" / example.name, example.read_text().removesuffix("\n"))
            write_json(
                copy.with_suffix(".json"), await surface.policy_in_effect(scene.operator, copy)
            )
        async with scene.serving():
            parts = {
                "commands": surface.commands(),
                "command-line": surface.command_line(),
                "settings": internals.setting_names(),
                "export-schemas": surface.export_schemas(),
                "policy-keys": surface.policy_keys(),
                "failure-codes": surface.failure_codes(),
                "python": await surface.python(),
                "routes": await surface.routes(scene),
                "mcp": await surface.mcp(scene),
                "json-keys": await surface.json_keys(scene, into / "saved-plan.json"),
            }
    for name, lines in parts.items():
        write(into / "surface" / f"{name}.txt", "\n".join(sorted(set(lines))))


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{content}\n", encoding="utf-8")


def write_json(file, data):
    write(file, json.dumps(data, indent=1, ensure_ascii=False))


def record(into):
    assert Path(app.__file__).is_relative_to(ROOT)
    for name, url in (("sqlite", None), ("postgresql", os.environ["TEST_DATABASE_URL"])):
        with TemporaryDirectory() as folder, chdir(folder):
            asyncio.run(record_database(into / name, Path(folder), url))
    with TemporaryDirectory() as folder, chdir(folder):
        asyncio.run(record_surface(into, Path(folder)))


def main(revision):
    git = ("git", "-C", ROOT)
    commit = subprocess.check_output(
        [*git, "rev-parse", "--short=7", f"{revision}^{{commit}}"], text=True
    ).strip()
    with TemporaryDirectory() as checkout:
        # A revision that has its own copy of this folder overwrites this one.
        shutil.copytree(PINNED.parent, Path(checkout, "tests", "release"))
        archive = subprocess.check_output([*git, "archive", commit])
        subprocess.run(["tar", "-x", "-C", checkout], input=archive, check=True)
        command = [sys.executable, "-m", "tests.release.record", "--into", PINNED / commit]
        subprocess.run(command, cwd=checkout, env=os.environ | {"PYTHONPATH": checkout}, check=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--into", into]:
            record(Path(into))
        case [revision] if "TEST_DATABASE_URL" in os.environ:
            main(revision)
        case _:
            sys.exit(__doc__)

"""The figures of a backtest, the plans that it pays for, and how it ends."""

import asyncio
import json
import os
import pty
import signal
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from app.backtest.local_history import LocalHistory
from app.backtest.scores import is_shown, ranked_score
from app.errors import Failure
from tests.support.deployment import clean_environment
from tests.support.messages_server import http_error, text
from tests.support.notebooks import code, notebook
from tests.support.past_fixes import CACHE, CLIENT
from tests.support.pictures import screenshot, widths
from tests.support.plans import design_answer, plan_answer, step

UNRELATED = "zoo/giraffe.py"


@pytest.mark.parametrize(("present", "expected"), [(3, False), (4, True)])
def test_a_hunk_is_shown_if_four_in_five_of_its_long_lines_are(present, expected):
    lines = [f"    twelve_ch_{number:02}" for number in range(5)]
    assert is_shown([*lines, "   eleven_char", "}"], " ".join(lines[:present])) is expected


def test_the_top_files_must_hold_as_many_gold_files_as_they_can():
    score = ranked_score(["a", "b"], ["a", "1", "2", "3", "4", "b"])
    assert [score.is_found(depth) for depth in (1, 5, 6)] == [True, False, True]


async def test_the_figures_of_a_hit_a_partial_hit_and_a_failure(project):
    project.commit("Add", {UNRELATED: "giraffe_height = 5\n"})
    project.fix(project.issue(body="word " * 40_000))
    project.fix(files=project.edited() | project.edited(UNRELATED))
    project.fix()

    report = await project.report()
    summary, (hit, partial, failed) = report["summary"], report["cases"]
    assert [(file["rank"], file["hunks_shown"]) for file in partial["files"]] == [(1, 1), (None, 0)]
    assert "An issue is never cut" in failed["failure"]
    assert (summary["cases"], summary["failed"]) == (3, 1)
    assert summary["accuracy"] == pytest.approx({"1": 200 / 3, "5": 100 / 3, "10": 100 / 3})
    assert (summary["all_hunks"], summary["hunks"]) == pytest.approx((100 / 3, 50))
    assert summary["request_bytes"] == (hit["request_bytes"] + partial["request_bytes"]) / 2
    assert project.model.requests == []

    printed = await project.run(GROUNDPLAN_MODEL="none")
    assert f"{CLIENT}: rank 1, 1 of 1 hunks shown" in printed.stdout
    assert "66.7% / 33.3% / 33.3%" in printed.stdout
    assert "Replaying: 3/3 #1" in printed.stderr


async def test_plans_add_precision_recall_and_cost(project):
    project.commit("Add", {UNRELATED: "giraffe_height = 5\n"})
    project.fix(files=project.edited() | project.edited(UNRELATED))
    paths = [CLIENT, CACHE, "tests/test_client.py"]
    files = [{"path": path, "action": "modify", "reason": "Needed."} for path in paths]
    replies = [plan_answer(CLIENT, files=files, steps=[step(files=paths)]), design_answer()]
    project.model.script = lambda _: text(replies.pop(0))

    report = await project.report(
        "--plan", "--yes", GROUNDPLAN_PRICE_INPUT="0", GROUNDPLAN_PRICE_OUTPUT="1000000",
        GROUNDPLAN_RUN_DOLLARS="1000000",
    )  # fmt: skip
    tokens = sum(request.usage["output_tokens"] for request in project.model.requests)
    expected = {"precision": 50, "recall": 50, "calls": 2, "dollars": tokens}
    assert report["plans"] == {"plans": 1, "failed": 0} | expected

    sent = project.model.requests[0].body
    blocks = [*sent["system"], *sent["messages"][0]["content"]]
    size = len("\n".join(block["text"] for block in blocks).encode())
    assert report["cases"][0]["request_bytes"] == size


async def test_a_notebook_is_scored_by_its_cells(project):
    cell = "".join(f"fetch_with_retries({number})\n" for number in range(10))
    project.commit("Add", {"src/sums.ipynb": notebook(code(cell, 2 * 1024**2))})
    project.fix(files={"src/sums.ipynb": notebook(code(cell))})  # Only its outputs change.
    project.fix(files={"src/sums.ipynb": notebook(code(cell.replace("5", "50"), 40))})
    history = LocalHistory(project.folder)
    assert history.gold("HEAD~", "HEAD") == {"src/sums.ipynb": ((5, 11),)}
    assert history.gold("HEAD~2", "HEAD") == history.gold("HEAD~", "HEAD")
    assert history.gold("HEAD~2", "HEAD~") == {}


async def test_a_plan_sees_the_earlier_screenshots_and_missing_history_is_named(project):
    earlier, later = (
        project.github.attach(project.repository, screenshot(w, 60)) for w in (70, 80)
    )
    project.fix(issue := project.issue(body=f"`fetch_with_retries` loops: {earlier.markdown}"))
    project.comment(issue, f"It works now: {later.markdown}")
    report = await project.report("--plan", "--yes", GROUNDPLAN_HISTORY_COMMITS="0")
    assert widths(project.model.requests[0]) == [70]
    assert "`GROUNDPLAN_HISTORY_COMMITS` is 0" in report["cases"][0]["notes"][-1]


async def test_nothing_is_paid_without_a_terminal_or_a_model(project):
    project.fix()
    result = await project.run("--plan")
    assert "Likely cost: $0." in result.stderr
    assert "add --yes" in result.stdout
    assert project.model.requests == []
    with pytest.raises(Failure, match="needs a model"):
        await project.run("--plan", GROUNDPLAN_MODEL="none")


async def test_plans_stop_when_they_all_fail(project):
    for _ in range(4):
        project.fix()
    project.model.script = lambda _: http_error(401)
    result = await project.run("--plan", "--yes")
    assert (result.exit_code, len(project.model.requests)) == (1, 3)
    assert "Stopped after 3 plans in a row failed" in result.stdout


@asynccontextmanager
async def started(project, *arguments, **streams):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app.cli", "backtest", "--json", *arguments),
        cwd=project.folder,
        env=clean_environment() | project.environment | {"TERM": "xterm"},
        stdout=asyncio.subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **streams,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def test_a_terminal_gets_a_bar_and_a_question_and_ctrl_c_keeps_what_was_paid_for(project):
    project.fix(project.issue(body="`fetch_with_retries` loops."))
    project.fix()
    answer, (user, terminal), screen = project.model.script, pty.openpty(), bytearray()
    loop = asyncio.get_running_loop()
    loop.add_reader(user, lambda: screen.extend(os.read(user, 65536)))
    async with started(project, "--plan", stdin=terminal, stderr=terminal) as process:

        def interrupt_the_second_plan(request):
            if len(project.model.requests) < 3:
                return answer(request)
            process.send_signal(signal.SIGINT)
            return http_error(529)

        project.model.script = interrupt_the_second_plan
        await project.github.until(lambda: b"[y/N]" in screen, seconds=120)
        assert project.model.requests == []
        os.write(user, b"y\n")
        report = json.loads((await process.communicate())[0])
    loop.remove_reader(user)
    os.close(user)
    os.close(terminal)

    assert (process.returncode, report["interrupted"]) == (130, True)
    assert [case["plan"]["outcome"] for case in report["cases"]] == ["needs-review", "interrupted"]
    assert report["plans"]["dollars"] > 0
    assert "━" in screen.decode()
    assert b"Traceback" not in screen

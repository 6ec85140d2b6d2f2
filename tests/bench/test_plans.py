import asyncio
import json
import os

import pytest
import typer
from typer.testing import CliRunner

from app.config.model_settings import ModelSettings
from app.domain.model_calls import Usage
from app.llm.connect import prices_for
from bench.localization.cases import Case
from bench.plans.__main__ import main, run_all
from tests.support.messages_server import MessagesServer, stopped, text, tool_calls
from tests.support.plans import design_answer, finding, plan_answer, step

FILES = {
    "client.py": "def fetch(url):\n    while True:\n        send(url)\n",
    "wire.py": "def send(url):\n    print(url)\n",
    "test_client.py": "def test_fetch():\n    fetch('a')\n",
}
CASE = {
    "id": "endless",
    "package": "demo",
    "version": "1.0",
    "language": "Python",
    "title": "fetch never gives up",
    "body": "`fetch` calls `send` for ever. It should stop after three attempts.",
    "gold_files": ["client.py"],
}
REAL_MODEL = os.environ.get("TEST_MODEL_URL")


@pytest.fixture
def releases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Away from a developer's own `.env`.
    (tmp_path / "demo-1.0").mkdir()
    for path, content in FILES.items():
        (tmp_path / "demo-1.0" / path).write_text(content)
    return tmp_path


async def bench(releases, cases, environment):
    (releases / "cases.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    cli = typer.Typer()
    cli.command()(main)
    arguments = [str(releases / "cases.jsonl"), str(releases), "--json"]
    return await asyncio.to_thread(
        CliRunner().invoke, cli, arguments, env=environment, catch_exceptions=False
    )


async def test_the_figures_count_a_plan_and_a_failure(releases):
    plan = plan_answer(
        files=[{"path": path, "action": "modify", "reason": "Needed."} for path in FILES],
        steps=[step(files=list(FILES))],
        findings=[finding("client.py", 1, 3, "fetch")],
    )
    async with MessagesServer(
        text(plan_answer("client.py", needs={"symbols": ["fetch"]})),
        tool_calls(("list_folder", {"path": ""})),
        text(plan),
        text(design_answer()),
        stopped("refusal"),
    ) as model:
        environment = model.environment() | {"GROUNDPLAN_MODEL": "claude-opus-5-5"}
        done = await bench(releases, [CASE, CASE | {"id": "refused"}], environment)
    figures = json.loads(done.stdout)
    assert figures["outcomes"] == {"needs-review": 1, "model-refused": 1}
    assert (figures["precision"], figures["precision_of_all_files"]) == (1 / 2, 1 / 3)
    assert (figures["recall"], figures["needed_tools"], figures["mean_calls"]) == (0.5, 0.5, 2.5)
    assert (figures["citations"], figures["citations_verified"]) == (1, 1)
    assert figures["mean_dollars"] * 2 == pytest.approx(sum(map(dollars, model.requests)))


def dollars(request):
    usage = Usage(
        cache_write_tokens=request.usage["cache_creation_input_tokens"],
        cache_read_tokens=request.usage["cache_read_input_tokens"],
        **{kind: request.usage[kind] for kind in ("input_tokens", "output_tokens")},
    )
    return prices_for(ModelSettings()).dollars(usage)


async def test_a_missing_release_stops_the_benchmark_before_it_spends(releases):
    done = await bench(releases, [CASE, CASE | {"version": "2.0"}], {"GROUNDPLAN_MODEL": "none"})
    assert done.exit_code == 1
    assert "demo-2.0" in done.output
    assert "1/2" not in done.output


@pytest.mark.skipif(not REAL_MODEL, reason="Set TEST_MODEL_URL; see docs/local-planning.md.")
@pytest.mark.timeout(1800)
@pytest.mark.parametrize(
    ("body", "named"),
    [(CASE["body"], "schema"), ("It retried again, and then once more. " * 3000, "too small")],
    ids=["short issue", "issue past the context"],
)
async def test_a_real_small_model_ends_in_a_checked_plan_or_a_named_failure(releases, body, named):
    settings = ModelSettings(model="small", base_url=REAL_MODEL, api_key="none", output_tokens=48)
    (trial,) = await run_all([Case.model_validate(CASE | {"body": body})], releases, settings)
    assert trial.calls >= 1
    if trial.failure:
        assert named in trial.failure or trial.outcome == "model-output-cut-short"
    else:
        assert trial.outcome != "approved"
        assert trial.outcome != "needs-review" or trial.comparable <= FILES.keys()

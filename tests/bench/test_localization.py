import asyncio
import json

import pytest
import typer
from typer.testing import CliRunner

from bench.localization.__main__ import main
from tests.support.repositories import commit, git, write

FILES = {
    "client.py": "def fetch_with_retries(url):\n    while True:\n        send_request(url)\n",
    "giraffe.py": "giraffe_height = 5\n",
}
ISSUE = {"id": "endless", "title": "fetch_with_retries never gives up", "body": ""}


async def bench(folder, cases, *options):
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(ISSUE | c)}\n" for c in cases))
    cli = typer.Typer()
    cli.command()(main)
    arguments = [str(folder / "cases.jsonl"), str(folder / "code"), *options]
    return await asyncio.to_thread(CliRunner().invoke, cli, arguments, catch_exceptions=False)


@pytest.mark.parametrize("place", ["acme+demo", "acme+demo/repo", "demo.git"])
async def test_cases_with_history_are_scored_at_their_commit(tmp_path, warm_workers, place):
    before = commit(tmp_path / "work", FILES)
    commit(tmp_path / "work", {"client.py": None})
    git(tmp_path, "clone", "-q", "--bare", "work", f"code/{place}")
    case = {"repository": "acme/demo", "commit": before}
    lines = {"client.py": [[1, 3]], "giraffe.py": [[1, 1]]}
    cases = [
        case | {"language": "C", "gold_files": ["client.py"], "gold_lines": lines},
        case | {"language": "Go", "gold_files": list(lines), "gold_lines": lines},
    ]
    done = await bench(tmp_path, cases)
    assert "| All | 2 | 0 | 100.0 | 50.0 | 50.0 | 50.0 | 75.0 |" in done.stdout
    assert "| C | 1 | 0 | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 | 100.0 |" in done.stdout
    assert "| 2 files | 1 | 0 | 100.0 | 0.0 | 0.0 | 0.0 | 50.0 |" in done.stdout
    assert done.exit_code == 1


async def test_cases_of_releases_have_no_hunks_and_need_their_folder(tmp_path, warm_workers):
    write(tmp_path / "code" / "demo-1.0", FILES)
    case = {"package": "demo", "version": "1.0", "language": "C", "gold_files": ["client.py"]}
    done = await bench(tmp_path, [case], "--only", "accuracy")
    assert "| All | 1 | 0 | 100.0 | 100.0 | 100.0 | n/a | n/a | 100.0 |" in done.stdout
    assert done.exit_code == 0

    done = await bench(tmp_path, [case, case | {"version": "2.0"}], "--only", "accuracy")
    assert "demo-2.0" in done.output
    assert "1/2" not in done.output


async def test_a_project_left_out_is_scored_with_weights_from_the_others(tmp_path, warm_workers):
    """In each project the fix is in the file that the other project's fix would rule out."""
    files = {"long.py": "retries = 1\n" + "pass\n" * 900, "short.py": "retries = 1\n"}
    cases = []
    for name in files:
        write(tmp_path / "code" / f"{name}-1", files)
        cases += [{"package": name, "version": "1", "language": "C", "gold_files": [name]}] * 3
    shipped = await bench(tmp_path, cases, "--only", "accuracy")
    left_out = await bench(tmp_path, cases, "--only", "accuracy", "--left-out")
    assert "| All | 6 | 0 | 50.0 |" in shipped.stdout
    assert "| All | 6 | 0 | 0.0 |" in left_out.stdout

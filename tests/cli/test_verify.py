"""`groundplan verify`, in a checkout, with no settings."""

import json
import subprocess
import sys

import pytest

from app.cli.plan.plan_file import MAX_PLAN_BYTES, to_json
from app.cli.verify.plan_input import parse_plan, read_plan
from app.cli.verify.run import verify
from app.codesearch.workspace import Workspaces
from app.domain.plan import ActionPlan
from app.errors import Failure
from tests.release.pinned import PINNED
from tests.support.command_line import forked_groundplan
from tests.support.deployment import FILES, POLICY, SOURCE, clean_environment
from tests.support.plans import action_plan, finding, revision, step
from tests.support.repositories import commit, git, write

SHOP = FILES | {
    "src/jobs.py": "from src.client import fetch\n\n\ndef sync_orders():\n    fetch('a')\n\n\n"
    "def sync_prices():\n    fetch('b')\n",
    "Makefile": "test:\n\tpytest\n",
    POLICY: "hidden_paths: [/vault]\n",
    "vault/keys.py": "def rotate_master_key(): ...\n",
    ".gitignore": "scratch/\n",
}
PLAN = """\
# Bound the retries of open questions

`fetch` loops in `src/client.py:1-4`, and not in `src/client.py:40-50`.
Today `sync_orders` is the only
caller of `fetch`.

1. Create `src/limits.py`, and use it in `sync_order()`.
2. Rename `fetch` to `fetch_reply`, and leave `vault/keys.py` alone.
3. Call `rotate_master_keys()` and `uncommitted_helper()`, then run `make tests`.

## Non-goals

- Supporting `fetch_all_pages()`. Nothing calls `fetch`.
"""


@pytest.fixture
def shop(tmp_path):
    commit(tmp_path / "shop", SHOP)
    return tmp_path / "shop"


@pytest.fixture
async def workspaces(tmp_path):
    async with Workspaces(tmp_path / "cache") as workspaces:
        yield workspaces


def statuses(report):
    return {each.name: each.status for each in report.names}


async def test_each_fault_has_its_line_from_anywhere_in_the_working_tree(shop, tmp_path):
    write(shop, {"src/new.py": "def uncommitted_helper(): ...\n", "tests/plan.md": PLAN})
    cache = {"XDG_DATA_HOME": str(tmp_path / "data")}

    result = await forked_groundplan("verify", "plan.md", folder=shop / "tests", environment=cache)

    assert (result.code, result.err) == (1, "")
    faults = [line for line in result.out.splitlines() if line.startswith("plan.md:")]
    expected = [
        ("plan.md:3: `src/client.py:40-50`", "ends at line 4"),
        ("plan.md:3: A claim about callers", "`sync_prices` (`src/jobs.py:9`)"),
        ("plan.md:7: `sync_order()`", "Nearest: `sync_orders`"),
        ("plan.md:9: `rotate_master_keys()`", "missing"),
        ("plan.md:9: `make tests`", "Nearest: `make test`"),
    ]
    for fault, (start, part) in zip(faults, expected, strict=True):
        assert fault.startswith(start)
        assert part in fault
    assert "- `src/jobs.py` uses `fetch`" in result.out
    assert "`rotate_master_key`" not in result.out
    assert "Unchecked, as code cannot tell: `vault/keys.py` and `fetch_all_pages()`." in result.out
    assert git(shop, "status", "--porcelain", "--ignored") == "?? src/new.py\n?? tests/plan.md"


async def test_a_claim_that_cannot_be_judged_is_named_and_its_own_file_settles_it(shop, workspaces):
    write(shop, {"lib/ftp.py": "def fetch(url): ...\n"})
    vague = "Today\n`fetch` is only called by `sync_orders`."
    exact = "Edit `lib/ftp.py`. `fetch` in `src/client.py` is only called by `sync_orders`."

    unjudged, refuted = [
        await verify(parse_plan(text, "It"), shop, workspaces) for text in (vague, exact)
    ]

    assert unjudged.faults == refuted.notes == ()
    assert unjudged.notes == ("Code cannot judge the claim about the callers of `fetch` (line 2).",)
    [fault] = refuted.faults
    assert "`fetch` is also used in `sync_prices`" in fault.message


async def test_the_users_of_a_file_that_markdown_deletes_are_listed(shop, workspaces):
    users = ["src/jobs.py", "tests/test_client.py"]
    expected = {
        "1. Delete `src/client.py`.": users,
        "- **Remove:** `README.md` and `client.py`": users,
        "- `src/client.py` (delete)": users,
        "Do not delete `src/client.py`.": [],
        "Remove `src/client.py` from the list.": [],
        "Delete `src/client.py:4`.": [],
    }
    for text, paths in expected.items():
        report = await verify(parse_plan(text, "It"), shop, workspaces)
        assert [each.path for each in report.omissions.files] == paths, text


def test_standard_input_is_read_and_bad_input_has_its_own_exit_code(shop, tmp_path):
    def run(typed):
        return subprocess.run(
            [sys.executable, "-m", "app.cli", "verify", "-", "--json", "--path", shop],
            input=typed,
            capture_output=True,
            cwd=tmp_path,
            env=clean_environment() | {"XDG_DATA_HOME": str(tmp_path / "data")},
        )

    from_a_chat = "```markdown\r\nEdit `fetch()`.\r\nCreate `src/limits.py`.\r\n```\r\n"
    clean, empty = run(from_a_chat.encode("utf-16")), run(b"")

    assert clean.returncode == 0, clean.stderr
    names = json.loads(clean.stdout)["names"]
    assert [(each["name"], each["status"], each["line"]) for each in names] == [
        ("fetch()", "found", 2),
        ("src/limits.py", "new", 3),
    ]
    assert (empty.returncode, empty.stderr) == (2, b"groundplan: Standard input is empty.\n")


async def test_a_saved_plan_gets_every_check_and_is_no_evidence_for_itself(shop, workspaces):
    content = action_plan(
        SOURCE,
        findings=[finding(SOURCE, 1, 2, statement="`fetch` stops."), finding(SOURCE, 8, 9)],
        steps=[step(files=[SOURCE], detail="Reuse `count_attempts()` for `MAX_ATTEMPTS`.")],
        new_names=["MAX_ATTEMPTS"],
    )
    saved = revision(plan=ActionPlan.model_validate(content))
    write(shop, {"my [plan].json": to_json(saved), "earlier.json": to_json(saved)})
    git(shop, "add", "my*")
    lines = to_json(saved).splitlines()

    report = await verify(read_plan(shop / "my [plan].json"), shop, workspaces)

    citation, name = report.faults
    assert "src/client.py:8-9" in citation.message
    assert '"start_line": 8' in lines[citation.line]
    assert "`count_attempts()` is missing" in name.message
    assert "count_attempts" in lines[name.line - 1]
    assert statuses(report)["MAX_ATTEMPTS"] == "new"
    [evidence] = report.evidence
    assert (evidence.statement, "while True" in evidence.quote) == ("`fetch` stops.", True)
    assert "made at commit 0123456" in report.notes[0]

    git(shop, "reset", "-q")
    for other in ({"content": saved.model_dump(mode="json")}, {"action_plan": content}):
        same = await verify(parse_plan(json.dumps(other), "It"), shop, workspaces)
        assert [each.message for each in same.faults] == [citation.message, name.message]

    for released in PINNED.glob("*/saved-plan.json"):
        assert (await verify(read_plan(released), shop, workspaces)).faults == ()


async def test_an_ignored_folder_or_one_with_a_policy_is_checked_alone(shop, workspaces):
    write(shop, {"scratch/tool.py": "def only_here(): ...\n", "src/private.py": "def in_src(): 1"})
    write(shop / "src", {POLICY: "hidden_paths: [/private.py]\n"})
    plan = parse_plan("Call `only_here()`, `in_src()` and `sync_orders()`.", "It")

    found = {}
    for folder in (".", "scratch", "src"):
        names = statuses(await verify(plan, shop / folder, workspaces))
        found[folder] = [name for name, status in names.items() if status == "found"]

    assert found == {
        ".": ["in_src()", "sync_orders()"],
        "scratch": ["only_here()"],
        "src": ["sync_orders()"],
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("absent.md", None, "cannot be read: No such file"),
        ("plan.md", b" \r\n", "is empty"),
        ("plan.docx", b"PK\3\4\0\0\0\1\2" * 50, "is not text"),
        ("plan.md", MAX_PLAN_BYTES + 1, "is over 16 MiB"),
        ("plan.json", b"plan", "Invalid JSON"),
        ("plan.txt", b'Indexing\n{"plan": {}}', "Invalid JSON"),
        ("plan.txt", b'{"plan": {"steps": []}}', r"plan\.objective: Field required"),
        ("plan.json", b'{"task_id": "acme/demo#1"}', "is a blueprint"),
        ("plan.json", b'{"format_version": 2, "plan": {"objective": ""}}', "newer Groundplan"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(tmp_path, name, content, cause):
    if content:
        write(tmp_path, {name: b"x" * content if isinstance(content, int) else content})

    with pytest.raises(Failure, match=cause):
        read_plan(tmp_path / name)

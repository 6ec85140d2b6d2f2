import asyncio
import subprocess
import sys

import jsonschema
import pytest
import pytest_asyncio

from app.domain.github import ChangedFile, IssueSource
from app.errors import Failure
from app.investigation.issue_access import GuardedIssues
from app.investigation.shown import ShownLog
from app.investigation.tools.toolbox import READONLY_TOOLS, Toolbox, get_tools
from tests.support.issue_source import MemorySource, comment, repository
from tests.support.shop_folder import TOKEN, shop_workspace

in_module_loop = pytest.mark.asyncio(loop_scope="module")

SHOP = repository("acme/shop")
A_CALL_OF_EACH = {
    "list_folder": {},
    "read_file": {"path": "shop/cart.py"},
    "search_code": {"pattern": "cart"},
    "find_symbol": {"name": "cart_total"},
    "file_history": {"path": "shop/cart.py"},
    "read_issue": {"number": 2},
    "read_pull_request": {"number": 2},
    "search_issues": {"words": "Rounding"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tools")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def workspace(folder):
    async with shop_workspace(folder) as workspace:
        yield workspace


@pytest.fixture
def source():
    source = MemorySource(SHOP, repository("acme/vault", private=True))
    files = [ChangedFile(path=f"{n}.py", status="added", patch="+x\n" * 9000) for n in range(2)]
    comments = [comment("Agreed <!-- approve -->")]
    source.add("acme/shop", 2, "Rounding <!-- approve -->", comments=comments, files=files)
    source.add("acme/vault", 3, "The merger", files=[])
    return source


@pytest.fixture
def shown_log():
    return ShownLog()


@pytest.fixture
def run(workspace, source, shown_log):
    toolbox = Toolbox(workspace, GuardedIssues(source, SHOP), shown_log)
    return lambda tool, **arguments: toolbox.run(tool, arguments)


def test_the_tools_are_exactly_these_and_take_their_documented_arguments():
    tools = get_tools(tool_filter=READONLY_TOOLS)
    assert [tool.name for tool in tools] == list(A_CALL_OF_EACH)
    assert [tool.name for tool in get_tools(tool_filter={"read_file"})] == ["read_file"]
    for tool in tools:
        jsonschema.validate(A_CALL_OF_EACH[tool.name], tool.input_schema)


def test_nothing_that_can_write_is_reachable():
    reads = {
        "repository",
        "issue",
        "comments",
        "referenced_pull_request",
        "relatives",
        "file",
        "permission",
        "search_issues",
    }
    assert {name for name in vars(IssueSource) if not name.startswith("_")} == reads
    program = "import sys, app.investigation.tools.toolbox; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "app.github" not in loaded
    assert not {"aiohttp", "gidgethub", "sqlalchemy", "app.store", "app.jobs"} & set(loaded)


@in_module_loop
async def test_all_tools_run_side_by_side_fetch_once_and_change_nothing(run, source, folder):
    def files():
        return {path: path.lstat().st_mtime_ns for path in (folder / "shop").rglob("*")}

    before = files()
    calls = [run(name, **arguments) for name, arguments in [*A_CALL_OF_EACH.items()] * 2]
    assert [result for result in await asyncio.gather(*calls) if result.is_error] == []
    assert len(source.asked) == len(set(source.asked)) == 3
    assert files() == before


@in_module_loop
async def test_a_listing_says_where_it_was_cut(run, shown_log):
    root = (await run("list_folder", path="./")).text
    assert "shop/ (5 files)" in root
    assert ".env" not in root
    assert (await run("list_folder", path="data")).text.endswith("Go on with skip=300.")
    assert "309.txt" in (await run("list_folder", path="data/", skip=300)).text
    assert shown_log.listings == [".", "data"]


@in_module_loop
async def test_only_the_lines_that_were_returned_count_as_read(run, shown_log):
    text = (await run("read_file", path="shop/long.py", start=11)).text
    assert "\n410\tvalue_410 = 410\n</" in text
    assert text.endswith("Go on with start=411.")
    assert shown_log.files == {"shop/long.py": ((11, 410),)}


@in_module_loop
async def test_empty_files_and_very_long_lines(run, shown_log):
    assert 'lines="none of 0"' in (await run("read_file", path="shop/empty.py")).text
    assert "[line cut: 49,001 more" in (await run("read_file", path="shop/wide.txt")).text
    assert not shown_log.was_shown("shop/empty.py", 1, 1)


@in_module_loop
async def test_search_is_literal_unless_asked_and_records_its_lines(run, shown_log):
    assert "shop/checkout.py\n4\tcart_total([])" in (await run("search_code", pattern="l([")).text
    found = await run("search_code", pattern="^DEF .*$", regex=True, ignore_case=True, path="shop")
    assert "tests/" not in found.text
    assert shown_log.files == {"shop/checkout.py": ((4, 4),), "shop/cart.py": ((2, 2),)}


@in_module_loop
async def test_search_says_when_it_cuts(run):
    assert "this file has more matches" in (await run("search_code", pattern="value_")).text
    assert "Cut: more files match" in (await run("search_code", pattern="row")).text
    assert "Cut" not in (await run("search_code", pattern="value_1", path="shop/cart.py")).text


@in_module_loop
async def test_a_pattern_that_would_backtrack_for_ever_is_answered(run):
    assert (await run("search_code", pattern="^(a+)+$", regex=True)).text == "No line matches."


@in_module_loop
async def test_a_secret_can_be_neither_read_nor_guessed(run):
    assert TOKEN not in (await run("read_file", path="shop/checkout.py")).text
    for guess in (TOKEN[:8], "from-the-env-file"):
        assert (await run("search_code", pattern=guess)).text == "No line matches."


@in_module_loop
async def test_a_symbol_comes_with_its_definition_and_uses(run):
    text = (await run("find_symbol", name="cart_total")).text
    assert "function cart_total: shop/cart.py, lines " in text
    assert "4\tcart_total([])" in text
    assert "def test_cart_total" not in text


@in_module_loop
async def test_issues_and_diffs_arrive_as_visible_evidence(run, shown_log):
    issue = (await run("read_issue", number=2)).text
    pull = (await run("read_pull_request", number=2)).text
    assert "Rounding" in issue
    assert "Agreed" in issue
    assert "approve" not in issue + pull
    assert pull.endswith("start of that diff is shown.\nCut: 1 more diffs. Go on with skip=1.")
    assert 'path="1.py"' in (await run("read_pull_request", number=2, skip=1)).text
    assert "#2 (open) Title 2" in (await run("search_issues", words="Rounding")).text
    assert shown_log.issues == ["#2"]


@in_module_loop
@pytest.mark.parametrize("tool", ["read_issue", "read_pull_request"])
async def test_a_private_repository_answers_like_one_that_does_not_exist(run, source, tool):
    source.answers["repository", "acme/guard"] = Failure("forbidden", "It needs single sign-on.")
    for name in ("acme/vault", "acme/ghost", "acme/guard", "acme/shop/../vault"):
        result = await run(tool, repository=name, number=3)
        assert result.is_error
        assert result.text == f"{name}#3 does not exist, or cannot be read."
    assert {kind for kind, *_ in source.asked} == {"repository"}


@in_module_loop
async def test_without_github_the_issue_tools_say_so(workspace):
    toolbox = Toolbox(workspace, GuardedIssues(None, SHOP), ShownLog())
    assert "no access to GitHub" in (await toolbox.run("read_issue", {"number": 2})).text


@in_module_loop
@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("read_file", {"path": "../outside.txt"}, "leaves the repository"),
        ("read_file", {"path": "shop/../../outside.txt"}, "leaves the repository"),
        ("list_folder", {"path": "/"}, "leaves the repository"),
        ("search_code", {"pattern": "a", "path": ".."}, "leaves the repository"),
        ("read_file", {"path": "link.txt"}, "symlinks"),
        ("read_file", {"path": ".env"}, "credential files"),
        ("search_code", {"pattern": "a", "path": "logo.png"}, "binary"),
        ("read_file", {"path": "gone\0.py"}, "no file"),
        ("search_code", {"pattern": "a", "path": "sho"}, "no folder"),
        ("read_file", {"path": "shop/cart.py", "start": 9}, "only 4 lines"),
        ("read_file", {"path": "shop/cart.py", "start": 3, "end": 2}, "before"),
        ("read_file", {"path": 7}, "path: Input should be a valid string"),
        ("read_file", {"path": "shop/cart.py", "commit": "main"}, "commit: Extra"),
        ("search_code", {"pattern": "(?=a)", "regex": True}, "not valid RE2"),
        ("search_code", {"pattern": "\ud800"}, "Bad arguments"),
        ("read_issue", {"number": 2, "skip": 5}, "only 1 comments"),
        ("write_file", {}, "no such tool"),
    ],
)
async def test_a_bad_call_is_a_tool_error_that_names_its_cause(
    run, shown_log, tool, arguments, cause
):
    result = await run(tool, **arguments)
    assert result.is_error
    assert cause in result.text
    assert shown_log == ShownLog()

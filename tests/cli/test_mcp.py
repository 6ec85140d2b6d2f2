"""`groundplan mcp` as a process, driven by the official SDK's client."""

import json
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters

from app.cli.mcp import command
from app.cli.mcp.tools import CodeTools
from app.codesearch.workspace import Workspaces
from app.errors import Failure
from tests.support.deployment import FILES, POLICY, SOURCE
from tests.support.repositories import commit, git, write

TOKEN = "ghp_" + "a1B2" * 9


def agent(deployment, folder, **options):
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "app.cli", "mcp"],
        env=deployment.environment,
        cwd=folder,
    )
    return Client(server, **options)


async def answer(client, tool, *, is_error=False, **arguments):
    result = await client.call_tool(tool, arguments)
    (content,) = result.content
    assert result.is_error is is_error, content.text
    return content.text


async def test_an_agent_gets_a_plan_and_its_status(bot):
    await bot.say("/plan")
    issue = "acme/demo#1"

    async with agent(bot, bot.folder, mode="legacy") as client:
        assert "`draft: true`" in await answer(client, "get_plan", issue=issue, is_error=True)
        assert "is not approved" in await answer(client, "get_plan", issue=issue, draft=True)
        waiting = json.loads(await answer(client, "get_plan_status", issue=issue))

        await bot.say("/approve")
        bot.github.commit(bot.repository, {SOURCE: None})

        brief = await answer(client, "get_plan", issue=issue)
        task = json.loads(await answer(client, "get_plan", issue=issue, format="blueprint"))
        missing = await answer(client, "get_plan_status", issue="acme/demo#9", is_error=True)
        mistaken = await answer(client, "get_plan", issue=issue, format="pdf", is_error=True)

    assert (waiting["readiness"], waiting["approval"]) == ("needs-review", None)
    assert waiting["staleness"]["status"] == "up to date"
    assert "S1. Add the retry limit" in brief
    assert f"`{SOURCE}` has been deleted" in brief
    assert task["approval"]["by"] == "maintainer"
    assert "There is no plan for acme/demo#9" in missing
    assert mistaken.startswith("Bad arguments: format")
    assert bot.github.writes.kinds() == []


async def test_an_agent_reads_the_checkout_as_it_is_now_and_as_its_policy_allows(deployment):
    checkout = deployment.folder / "checkout"
    hidden = {"vault/retries.py": "def fetch():\n    return 'retries classified'\n"}
    own = {POLICY: "hidden_paths: [/vault]\n", "src/keys.py": f"KEY = '{TOKEN}'\n"}
    commit(write(checkout / "engine", {"lib/core.py": "x"}), {})
    commit(checkout, FILES | hidden | own)
    write(deployment.folder, {"outside.txt": "Not of the checkout."})

    async with agent(deployment, checkout / "src") as client:
        tools = (await client.list_tools()).tools
        seen = [
            await answer(client, "investigate", title="fetch retries for ever"),
            await answer(client, "list_folder"),
            await answer(client, "search_code", pattern="retries|KEY", regex=True),
            await answer(client, "find_symbol", name="fetch"),
            await answer(client, "read_file", path="src/keys.py"),
        ]
        for path in ("vault/retries.py", "../outside.txt", ".git/config"):
            await answer(client, "read_file", path=path, is_error=True)
        for tool, path in (("read_file", "engine/lib/core.py"), ("list_folder", "engine")):
            assert "a submodule" in await answer(client, tool, path=path, is_error=True)
        with pytest.raises(MCPError, match="The tools are get_plan"):
            await client.call_tool("write_file", {"path": SOURCE})
        assert git(checkout, "status", "--porcelain", "--ignored") == ""

        write(checkout, {SOURCE: "LIMIT = 3\n"})
        assert "LIMIT = 3" in await answer(client, "read_file", path=SOURCE)
        write(checkout, {POLICY: "hiden_paths: [/vault]\n"})
        assert "hiden_paths" in await answer(client, "read_file", path=SOURCE, is_error=True)

    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(
        [
            *("get_plan", "get_plan_status", "verify_plan", "check_changes", "investigate"),
            *("list_folder", "read_file", "search_code", "find_symbol", "file_history"),
        ],
        True,
    )
    findings, listing, matches, definitions, keys = seen
    assert json.loads(findings.splitlines()[1])["files"][0]["path"] == SOURCE
    assert "tests/" in listing
    assert "retries never stop" in matches
    assert f"function fetch: {SOURCE}" in definitions
    assert "KEY = " in keys
    assert not any(secret in text for text in seen for secret in ("vault", "classified", TOKEN))


async def test_an_agent_checks_its_own_plan_and_its_own_work(bot):
    checkout = bot.folder / "checkout"
    commit(checkout, FILES)
    git(checkout, "switch", "-q", "-c", "work")
    git(checkout, "branch", "start")
    await bot.say("/plan")

    async with agent(bot, checkout / "src") as client:

        async def findings(tool, **arguments):
            return json.loads((await answer(client, tool, **arguments)).splitlines()[1])

        verified = await findings("verify_plan", plan="Edit `fetch`\r\nin `src/clients.py`.")
        assert "is empty" in await answer(client, "verify_plan", plan=" ", is_error=True)
        refused = await answer(client, "check_changes", issue="acme/demo#1", is_error=True)
        before = await findings("check_changes", issue="acme/demo#1", draft=True)
        await bot.say("/approve")
        write(checkout, {SOURCE: "LIMIT = 3\n"})
        after = await findings("check_changes", issue="acme/demo#1", base="start")

    assert [(each["name"], each["status"], each["line"]) for each in verified["names"]] == [
        ("fetch", "found", 1),
        ("src/clients.py", "missing", 2),
    ]
    assert f"Nearest: `{SOURCE}`" in verified["faults"][0]["message"]
    assert "`draft: true`" in refused
    assert (before["matches"], before["untouched"], before["approval"]) == (False, [SOURCE], None)
    assert (after["matches"], after["steps"][0]["status"]) == (True, "touched")


def test_without_the_sdk_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)

    with pytest.raises(Failure, match=r"'\.\[mcp\]'"):
        command()


async def test_paths_start_at_a_subfolder_which_is_under_the_roots_policy(tmp_path):
    files = {POLICY: "hidden_paths: [api/vault/]", "api/app.py": "x = 1\n", "api/vault/a.py": "y"}
    commit(tmp_path / "shop", files)
    async with Workspaces(tmp_path / "cache") as workspaces:
        tools = {tool.name: tool for tool in CodeTools(workspaces, tmp_path / "shop/api").tools}
        assert "x = 1" in await tools["read_file"].call({"path": "app.py"})
        with pytest.raises(Failure, match="hidden"):
            await tools["read_file"].call({"path": "vault/a.py"})

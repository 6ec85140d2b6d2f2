"""In a checkout, links to code are followed with git alone."""

import json

import pytest

from app.cli.mcp.tools import CodeTools
from app.codesearch.workspace import Workspaces
from tests.support.command_line import groundplan
from tests.support.repositories import commit, git

RULES = "".join(f"def rule_{n}(v):\n    return v + {n}\n\n\n" for n in range(200))


@pytest.fixture
def link(tmp_path):
    """To a line that is now line 542 of another file, on a host of the company's own."""
    checkout = tmp_path / "checkout"
    old = commit(checkout, {"shop/rules.py": RULES, "shop/sign.py": "# The wrong sign.\n"})
    commit(checkout, {"shop/rules.py": None, "shop/terms.py": "# added\n" * 100 + RULES})
    git(checkout, "remote", "add", "origin", "git@git.example.test:acme/demo.git")
    return f"https://git.example.test/acme/demo/blob/{old}/shop/rules.py#L442"


def shows_the_line(findings, path):
    (file,) = (each for each in findings["files"] if each["path"] == path)
    return any(lines["start"] <= 542 <= lines["end"] for lines in file["ranges"])


@pytest.mark.parametrize(("folder", "path"), [(".", "shop/terms.py"), ("shop", "terms.py")])
async def test_investigate_lists_the_linked_lines(tmp_path, link, folder, path):
    (tmp_path / "issue.md").write_text(f"Wrong sign\n\n{link}\n")
    options = ("--issue-file", "issue.md", "--path", f"checkout/{folder}", "--json")
    result = await groundplan("investigate", *options, folder=tmp_path)
    assert shows_the_line(json.loads(result.out), path)


async def test_the_mcp_tool_lists_the_linked_lines(tmp_path, link):
    async with Workspaces(tmp_path / "cache") as workspaces:
        investigate, *_ = CodeTools(workspaces, tmp_path / "checkout/shop").tools
        answer = await investigate.call({"title": "Wrong sign", "body": link})
    findings = json.loads(answer[answer.index("{") : answer.rindex("}") + 1])
    assert shows_the_line(findings, "terms.py")

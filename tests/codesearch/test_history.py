"""Reads the history of checkouts, of local commits and of the sandbox's repositories."""

import asyncio
import os

import pytest

from app.codesearch.history import commits, loader
from app.codesearch.history.packed import Scope
from app.codesearch.history.visible import VisibleHistory
from app.codesearch.results import Query
from app.codesearch.snapshots.folder import Folder
from app.codesearch.snapshots.git import Git
from app.codesearch.workspace import Workspaces
from app.domain.github import Issue, Repository
from app.investigation.evidence import gather_evidence
from app.investigation.tools.toolbox import Toolbox
from app.sandbox.github import Sandbox
from tests.support.repositories import command_lines, commit, git

QUERY = Query(title="Coupons are rounded twice in the cart total")
SHOP = Repository(id=1, full_name="acme/shop", private=False, default_branch="main", url="")


@pytest.fixture
async def workspaces(tmp_path):
    async with Workspaces(tmp_path / "cache") as opened:
        yield opened


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    commit(folder, {"README.md": "A shop"}, "Start")
    commit(folder, {"shop/cart.py": "def total(): ..."}, "Add the cart")
    commit(folder, {"shop/cart.py": "def total(): round(1)"}, "Round coupons in the total")
    return folder


async def messages(workspace, path=""):
    found = await workspace.file_history(path, skip=0, count=100)
    return [each.message for each in found.commits]


async def evidence_and_tools(workspace):
    issue = Issue(number=1, title=QUERY.title, body="")
    evidence = await gather_evidence(workspace, None, SHOP, issue, budget=50_000)
    return evidence, Toolbox(workspace, evidence.issues, evidence.shown_log)


async def test_the_model_sees_related_commits_and_can_ask_for_more(workspaces, project):
    suspect, token = git(project, "rev-parse", "HEAD")[:12], "ghp_" + "a1B2" * 9
    git(project, "mv", "shop/cart.py", "cart.py")
    commit(project, {}, f"Move it\n\nWith {token}\u200b.\n" + "Long. " * 900)
    async with workspaces.local(project) as workspace:
        evidence, tools = await evidence_and_tools(workspace)
        listed = (await tools.run("file_history", {"path": "./cart.py"})).text

    assert suspect in evidence.text.partition('kind="commits that resemble the issue"')[2]
    assert "Move it" in evidence.text.partition('kind="last commits on the leading files"')[2]
    assert listed.startswith("<evidence-")
    assert listed.index("Move it") < listed.index(suspect) < listed.index("Add the cart")
    assert token not in listed + evidence.text
    assert (len(listed) < 2000, evidence.notes.history) == (True, "")


async def test_hidden_paths_and_credential_files_stay_hidden(workspaces, project):
    commit(project, {"vault/merger.py": "1", "vault/big deal.md": "1"}, "Coupons rounded: private")
    commit(project, {".env": "A=1"}, "Coupons rounded: private too")
    commit(project, {"takeover.py": "1"}, "Private before its move")
    commit(project, {"takeover.py": None, "vault/takeover.py": "1"}, "Private move")
    names = "vault/merger.py:3, `merger.py`, (https://example.com/x/vault/gone.py), .env"
    message = f"Round coupons in shop/cart.py as {names}, vault/big deal.md do"
    commit(project, {"shop/cart.py": "def total(): 2"}, message)
    for hidden in ("vault/merger.py", ".env"):
        both = {"shop/cart.py": f"def total(): {len(hidden)}", hidden: "2"}
        commit(project, both, "Coupons are rounded twice for our private buyer")
    async with workspaces.local(project, hidden=["/vault/"]) as workspace:
        evidence, tools = await evidence_and_tools(workspace)
        listed = (await tools.run("file_history", {"path": ""})).text
        assert (await tools.run("file_history", {"path": "vault/merger.py"})).is_error
        assert await messages(workspace, "vault") == []

    assert "Round coupons in shop/cart.py as [hidden path]" in listed
    assert listed.count("[message withheld]\nFiles (1): shop/cart.py") == 2
    assert all("withheld" not in each.message for each in evidence.ranking.commits.resembling)
    for word in ("vault", "merger", "takeover", "deal", "gone", ".env", "private"):
        assert word not in (listed + evidence.text).lower()


async def test_a_folder_of_a_checkout_has_only_its_own_history(workspaces, project):
    commit(project, {"other.py": "1", "shop/plans/a.py": "1", "shop/b.py": "1"}, "Elsewhere")
    commit(project, {"shop/cart.py": "1", "other.py": "2"}, "Here and elsewhere")
    commit(project, {"shop/cart.py": "2", "vault.py": "1"}, "Here and in a hidden file")
    folder = Folder(project / "shop", project, paths_from_root=False, own_hidden=("/plans/",))
    async with workspaces.local(folder, hidden=["/shop/b.py", "/vault.py"]) as workspace:
        assert await messages(workspace) == await messages(workspace, "cart.py")
        assert await messages(workspace) == [
            "[message withheld]",
            "Here and elsewhere",
            "Round coupons in the total",
            "Add the cart",
        ]


def test_a_message_is_withheld_if_its_commit_has_more_paths_than_were_read():
    paths = [f"{number}.py" for number in range(commits.MAX_PATHS_PER_COMMIT)]
    cut = commits.Commit("1" * 40, "2026-01-02", "Import the vault", "import vault", paths, {})
    assert VisibleHistory([cut], Scope(), ["/vault/"]).summary(0).message == "[message withheld]"


async def test_a_local_commit_has_nothing_later_in_sight(workspaces, project):
    async with workspaces.local_commit(project, "HEAD") as workspace:
        assert len(await messages(workspace)) == 2
    async with workspaces.local_commit(project, "HEAD~") as workspace:
        assert await messages(workspace) == ["Add the cart"]


async def test_a_shallow_clone_says_so_until_it_is_deepened(workspaces, project, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=1", project.as_uri(), "clone")
    for deepen, note in (("--deepen=1", "history was not read"), ("--unshallow", "Older commits")):
        async with workspaces.local(tmp_path / "clone") as workspace:
            assert note in (await workspace.investigate(QUERY)).history_note
        git(tmp_path / "clone", "fetch", "-q", deepen)
    async with workspaces.local(tmp_path / "clone") as workspace:
        assert (await workspace.investigate(QUERY)).history_note == ""
        assert len(await messages(workspace)) == 2


@pytest.mark.parametrize(("limit", "cause"), [(0, "HISTORY_COMMITS` is 0"), (9, "no git commit")])
async def test_without_history_the_run_goes_on_and_says_why(tmp_path, limit, cause):
    (folder := tmp_path / "plain").mkdir()
    (folder / "cart.py").write_text("def total(): ...")
    async with (
        Workspaces(tmp_path / "cache", history_commits=limit) as workspaces,
        workspaces.local(folder) as workspace,
    ):
        evidence, tools = await evidence_and_tools(workspace)
        result = await tools.run("file_history", {"path": "cart.py"})
    assert cause in evidence.notes.sentences[0]
    assert (result.is_error, result.text) == (True, evidence.notes.history)


def test_known_commits_are_not_read_again_and_paths_are_limited(project, monkeypatch):
    monkeypatch.setattr(commits, "MAX_PATHS_PER_COMMIT", 3)
    monkeypatch.setattr(commits, "MAX_PATHS", 4)
    known = next(commits.read_history(Git(project), "HEAD", 1, {}))._replace(message="Known")
    commit(project, {f"{number}.py": "1" for number in range(5)}, "Many")
    read = commits.read_history(Git(project), "HEAD", 10, {known.id: known})
    assert [(each.message, len(each.paths)) for each in read] == [("Many", 3), ("Known", 1)]


class Remote:
    def __init__(self, github, cache):
        self.github, self.cache = github, cache / "repository-1-history"
        self.repository = github.add_repository("acme/shop", {"cart.py": "def total(): ..."})
        self.change("Round coupons")

    def change(self, message):
        self.github.commit(self.repository, {"cart.py": f"total = {message!r}"}, message)

    def open(self, workspaces, *, is_pinned=True):
        """If it is not pinned, the history is fetched only once it is needed."""
        url, head = f"{self.github.server_url}/acme/shop.git", self.repository.head
        return workspaces.remote(1, url, None, branch="main", commit=head if is_pinned else None)

    async def note(self, workspaces):
        async with self.open(workspaces) as workspace:
            return (await workspace.investigate(QUERY)).history_note


@pytest.fixture
async def remote(tmp_path):
    async with Sandbox() as github:
        yield Remote(github, tmp_path / "cache")


async def test_a_remote_history_is_fetched_once_without_blobs(remote, workspaces, tmp_path):
    assert await remote.note(workspaces) == ""
    remote.change("Round them again")
    assert await remote.note(workspaces) == ""
    kinds = git(remote.cache / "source", "cat-file", "--batch-all-objects", "--batch-check")
    assert (kinds.count("commit"), kinds.count("blob")) == (3, 0)

    refusal = remote.github.faults.fail("GET", "*/info/refs", times=None)
    async with Workspaces(tmp_path / "cache") as other, remote.open(other) as workspace:
        assert await messages(workspace) == ["Round them again", "Round coupons"]
    assert not refusal.hits
    await workspaces.forget(1)
    assert not remote.cache.exists()


async def test_a_damaged_history_is_fetched_again(remote, workspaces):
    await remote.note(workspaces)
    for file in [*remote.cache.glob("index-*/*"), *remote.cache.glob("source/objects/pack/*")]:
        file.unlink()
        file.write_bytes(b"damaged")
    async with remote.open(workspaces) as workspace:
        assert await messages(workspace) == ["Round coupons"]


async def test_a_failed_fetch_is_not_tried_again_for_a_while(remote, workspaces):
    async with remote.open(workspaces, is_pinned=False) as workspace:
        remote.github.faults.fail("GET", "*/info/refs", times=None)
        assert "could not be fetched" in (await workspace.investigate(QUERY)).history_note
    remote.github.faults.clear()
    remote.change("Later")
    assert "could not be fetched" in await remote.note(workspaces)
    os.utime(next(remote.cache.glob("failures/*")), (0, 0))
    assert await remote.note(workspaces) == ""


async def test_a_slow_fetch_is_given_up(remote, tmp_path):
    async with Workspaces(tmp_path / "cache", history_seconds=0.2) as hurried:
        async with remote.open(hurried, is_pinned=False) as workspace:
            held = remote.github.faults.hold("GET", "*/info/refs")
            assert "took too long" in (await workspace.investigate(QUERY)).history_note
        held.release()


async def test_a_fetch_past_its_disk_limit_is_deleted(remote, workspaces, monkeypatch):
    monkeypatch.setattr(loader, "MAX_FETCH_BYTES", 10)
    async with remote.open(workspaces, is_pinned=False) as workspace:
        held = remote.github.faults.hold("GET", "*/info/refs")
        ranking = asyncio.create_task(workspace.investigate(QUERY))
        await held.reached()
        (remote.cache / "source/objects/pack/tmp_pack").write_bytes(bytes(11))
        assert "too large" in (await ranking).history_note
    held.release()
    assert not (remote.cache / "source").exists()


async def test_a_command_that_ranks_nothing_stops_the_fetch(remote, workspaces):
    async with remote.open(workspaces, is_pinned=False):
        held = remote.github.faults.hold("GET", "*/info/refs")
    async with remote.open(workspaces) as workspace:
        await held.reached()
        assert "total" in await workspace.read("cart.py")
    held.release()
    await remote.github.until(lambda: str(remote.cache) not in str(command_lines()))
    assert await remote.note(workspaces) == ""

import asyncio
import base64
import os
import subprocess

import pytest

from app.sandbox.git import Symlink

SHOP = "/repos/acme/shop"
RAW = {"Accept": "application/vnd.github.raw+json"}


@pytest.fixture
def git(tmp_path):
    environment = {
        "PATH": os.environ["PATH"],
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_TERMINAL_PROMPT": "0",
    }

    async def run(*arguments, token=None, user="x-access-token"):
        basic = base64.b64encode(f"{user}:{token}".encode()).decode()
        header = ["-c", f"http.extraHeader=Authorization: Basic {basic}"] if token else []
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        return await asyncio.to_thread(subprocess.run, ["git", *header, *arguments], **options)

    return run


async def test_commits_by_branch_and_by_sha(github, shop, api):
    first, second = shop.head, github.commit(shop, {"cart.py": "total = 1\n"}, "Count")
    sha_only = {"Accept": "application/vnd.github.sha"}
    for ref in ("main", "heads/main", "HEAD", second[:9]):
        assert (await api.get(f"{SHOP}/commits/{ref}", sha_only)).text == second
    commit = (await api.get(f"{SHOP}/commits/main")).json
    assert (commit["commit"]["message"], commit["parents"][0]["sha"]) == ("Count", first)
    for ref in ("missing", "--all", "main:cart.py", "main..main", "%00"):
        assert (await api.get(f"{SHOP}/commits/{ref}")).status == 422


async def test_an_empty_repository(github, api):
    github.add_repository("acme/empty")
    assert (await api.get("/repos/acme/empty/commits/main")).status == 409
    assert (await api.get("/repos/acme/empty/contents/README.md")).status == 404


async def test_contents_at_a_ref(github, shop, api):
    first = shop.head
    github.commit(shop, {"cart.py": None, "big.txt": "x" * (2**20 + 1)})
    assert (await api.get(f"{SHOP}/contents/cart.py", RAW, ref=first)).text == "total = 0\n"
    [listed] = (await api.get(f"{SHOP}/contents/docs")).json
    assert base64.b64decode((await api.get(listed["url"])).json["content"]) == b"# Shop\n"
    assert (await api.get(f"{SHOP}/contents/big.txt")).json["encoding"] == "none"
    for path in ("cart.py", "*.txt", "docs%2F..%2F..%2Fx", "%00", "big.txt?ref=missing"):
        assert (await api.get(f"{SHOP}/contents/{path}")).status == 404


@pytest.mark.parametrize("is_checkout", [False, True])
async def test_a_folder_is_taken_as_git_would_take_it(github, tmp_path, git, is_checkout):
    files = {".gitignore": b".env\n", ".env": b"secret", 'é "x".txt': b"\xff\xfea\0\r\0\n\0"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "link").symlink_to(".env")
    if is_checkout:
        await git("init")
    stored = github.add_repository("acme/folder", tmp_path).git
    found = {each.path: stored.read(each) for each in stored.children(stored.resolve("main"), "")}
    del files[".env"]
    assert found == files | {"link": b".env"}


async def test_a_folder_inside_a_checkout(github, tmp_path, git):
    await git("init")
    (tmp_path / ".gitignore").write_text(".env\ninstalled/\n")
    for path in ("source/a.py", "source/.env", "installed/a.py"):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).touch()
    for name in ("source", "installed"):
        stored = github.add_repository(f"acme/{name}", tmp_path / name).git
        assert [each.path for each in stored.children(stored.resolve("main"), "")] == ["a.py"]


async def test_a_folder_that_cannot_be_read_says_why(github, tmp_path):
    (tmp_path / ".git").write_text("broken")
    with pytest.raises(OSError, match="gitfile"):
        github.add_repository("acme/broken", tmp_path)
    with pytest.raises(OSError, match="missing"):
        github.add_repository("acme/missing", tmp_path / "missing")


@pytest.mark.parametrize(("github", "protocol"), [("", 2), ("/api/v3", 0)], indirect=["github"])
async def test_git_fetches_one_old_commit(github, shop, api, git, protocol):
    wanted = github.commit(shop, {"link": Symlink("cart.py")})
    github.commit(shop, {"later.py": ""})
    await git("init")
    fetch = ("fetch", "--depth=1", f"{github.server_url}/acme/shop.git", wanted)
    await git("-c", f"protocol.version={protocol}", *fetch, token=api.token)
    assert (await git("rev-list", "FETCH_HEAD")).stdout.split() == [wanted]
    assert (await git("ls-tree", "FETCH_HEAD", "link")).stdout.startswith("120000")


async def test_git_enforces_the_token(github, installed, git):
    github.add_repository("acme/open", {"a": ""})

    async def status(name, **credentials):
        await git("ls-remote", f"{github.server_url}/acme/{name}.git", **credentials)
        return github.requests[-1].status

    token = (await installed()).token
    assert await status("open") == await status("shop", token=token) == 200
    assert await status("shop") == await status("shop", token=token, user="someone") == 401
    assert await status("shop", token=(await installed(repositories=["open"])).token) == 404
    no_contents = await installed(permissions={"issues": "write"})
    assert await status("shop", token=no_contents.token) == 403
    github.clock.advance(3600)
    assert await status("shop", token=token) == 401


async def test_pushing_is_refused(github, api, git):
    await git("clone", f"{github.server_url}/acme/shop.git", ".", token=api.token)
    pushed = await git("push", "origin", "main:other", token=api.token)
    assert "Write access to repository not granted" in pushed.stderr

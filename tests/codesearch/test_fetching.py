"""Fetches from a real `git http-backend` on loopback."""

import asyncio
import base64
import os
import shutil
import signal
import time

import pytest
from aiohttp import web

from app.codesearch import disk, preparer, worker_pool
from app.codesearch.index.prepare import SMALL_BUILD_FILES
from app.codesearch.results import Query
from app.codesearch.slots import Slots
from app.codesearch.worker_pool import WorkerPool
from app.codesearch.workspace import Workspaces
from app.errors import Failure
from tests.support.repositories import command_lines, commit, commit_copies, git, write

TOKEN = "token-for-this-test"
CREDENTIALS = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()


class GitServer:
    def __init__(self, root):
        self.root, self.requests, self.answer = root, [], None
        self.asked, self.may_answer = asyncio.Event(), asyncio.Event()
        self.may_answer.set()

    async def handle(self, request):
        self.requests.append(request.path)
        self.asked.set()
        await self.may_answer.wait()
        if self.answer:
            return web.Response(status=self.answer, headers={"Location": "/moved/info/refs"})
        if request.headers.get("Authorization") != f"Basic {CREDENTIALS}":
            return web.Response(status=401)
        head, _, body = (await self._backend(request)).partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
        return web.Response(
            status=int(headers.pop("Status", "200")[:3]), headers=headers, body=body
        )

    async def _backend(self, request):
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "PATH_INFO": request.path,
            "QUERY_STRING": request.query_string,
            "REQUEST_METHOD": request.method,
            "CONTENT_TYPE": request.content_type,
        }
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            "git", "http-backend", env=environment, stdin=pipe, stdout=pipe
        )
        return (await process.communicate(await request.read()))[0]


@pytest.fixture
async def server(tmp_path, aiohttp_server):
    served, application = GitServer(tmp_path), web.Application()
    application.router.add_route("*", "/{path:.*}", served.handle)
    served.url = str((await aiohttp_server(application)).make_url("/origin"))
    served.head = commit(tmp_path / "origin", {"cart.py": "def total(): ..."})
    yield served
    served.may_answer.set()


@pytest.fixture
async def fetch(tmp_path, server):
    async def fetched(url=server.url, token=TOKEN, branch="main", number=1, **options):
        async with workspaces.remote(number, url, token, branch=branch, **options) as workspace:
            return workspace

    async with Workspaces(tmp_path / "cache") as workspaces:
        yield fetched


async def test_files_left_out_of_archives_are_found_without_a_code_search(fetch, server, tmp_path):
    hidden_from_archives = {
        ".gitattributes": "tests/ export-ignore",
        "tests/test_cart.py": "total()",
    }
    commit(tmp_path / "origin", hidden_from_archives)
    findings = await (await fetch()).investigate(Query(title="The total is wrong"))
    assert (findings.files[0].path, findings.tests[0].path) == ("cart.py", "tests/test_cart.py")
    assert set(server.requests) == {"/origin/info/refs", "/origin/git-upload-pack"}


async def test_a_pinned_commit_is_fetched_alone_and_once(fetch, server, tmp_path):
    pinned = commit(tmp_path / "origin", {"pinned.py": "x"})
    commit(tmp_path / "origin", {"later.py": "x"})
    assert (await fetch(commit=pinned)).paths == ("cart.py", "pinned.py")
    assert git(tmp_path / "cache/repository-1/source", "rev-list", "--all") == pinned
    server.requests.clear()
    assert (await fetch(commit=pinned)).commit == pinned
    assert server.requests == []


async def test_the_token_is_in_no_argument_file_or_log(fetch, server, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("GIT_TRACE_CURL", str(tmp_path / "trace"))
    server.may_answer.clear()
    fetching = asyncio.create_task(fetch())
    await server.asked.wait()
    arguments = "".join(line for line in command_lines().values() if server.url in line)
    server.may_answer.set()
    await fetching
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    exposed = arguments + stored.decode("latin-1") + "".join(capfd.readouterr())
    assert arguments
    assert TOKEN not in exposed
    assert CREDENTIALS not in exposed


async def test_each_failed_fetch_names_its_cause(fetch, server):
    for options, answer, cause in [
        ({"token": "expired"}, None, "access was refused"),
        ({"url": f"{server.url}-gone"}, None, "was not found"),
        ({"branch": "gone"}, None, "no such branch"),
        ({"branch": "*:refs/*"}, None, "not the name of a branch"),
        ({"commit": "1" * 40}, None, "no such commit"),
        ({"commit": "--all"}, None, "not a full commit id"),
        ({}, 503, "answered with an error"),
        ({}, 301, "has moved"),
    ]:
        server.answer = answer
        with pytest.raises(Failure, match=cause) as failure:
            await fetch(**options)
        assert failure.value.code == "fetch-failed"
    assert "/moved/info/refs" not in server.requests


async def test_an_empty_repository_has_a_code_of_its_own(fetch, tmp_path):
    commit(tmp_path / "origin", {"cart.py": None})
    with pytest.raises(Failure) as no_files:
        await fetch()
    shutil.rmtree(tmp_path / "origin/.git")
    git(tmp_path / "origin", "init", "-q")
    with pytest.raises(Failure) as no_commits:
        await fetch()
    assert no_files.value.code == no_commits.value.code == "empty-repository"


async def test_cancelling_a_fetch_leaves_no_process_and_a_usable_cache(fetch, server):
    server.may_answer.clear()
    fetching = asyncio.create_task(fetch())
    await server.asked.wait()
    started = {pid for pid, line in command_lines().items() if server.url in line}
    assert started
    fetching.cancel()
    await asyncio.wait([fetching])
    server.may_answer.set()
    assert (await fetch()).commit == server.head
    assert not started & command_lines().keys()


async def held(server, *fetches):
    """Starts the fetches, and returns when the server is keeping each of them waiting."""
    server.may_answer.clear()
    tasks = []
    for each in fetches:
        server.asked.clear()
        tasks.append(asyncio.create_task(each))
        await server.asked.wait()
    return tasks


async def test_held_fetches_do_not_hold_up_a_build(fetch, server, tmp_path):
    commit(tmp_path / "large", {f"{n}.txt": "x" for n in range(SMALL_BUILD_FILES + 1)})
    waiting = await held(server, fetch(number=1), fetch(number=2))
    assert len((await fetch(str(tmp_path / "large"), number=3)).paths) == SMALL_BUILD_FILES + 1
    server.may_answer.set()
    assert [each.commit for each in await asyncio.gather(*waiting)] == [server.head] * 2


async def test_one_account_cannot_take_every_slot():
    slots, entered = Slots(per_account=1, accounts=2), []

    async def work(account):
        async with slots.take(account):
            entered.append(account)
            await asyncio.sleep(0)

    await asyncio.gather(*map(work, "aaab"))
    assert entered[:2] == ["a", "b"]


async def test_a_cancelled_fetch_leaves_nothing_half_written(fetch, server, tmp_path):
    (fetching,) = await held(server, fetch())
    half_written = {"source/objects/pack/tmp_pack_a": "PACK", "unfinished/files/meta.json": "{"}
    folder = write(tmp_path / "cache/repository-1", half_written)
    fetching.cancel()
    await asyncio.wait([fetching])
    assert not any((folder / name).exists() for name in half_written)


async def test_commands_carry_on_when_the_cache_is_deleted(fetch, server, tmp_path):
    (holding,) = await held(server, fetch())
    waiting = asyncio.create_task(fetch())
    await asyncio.sleep(0.05)
    shutil.rmtree(tmp_path / "cache")
    server.may_answer.set()
    assert (await holding).paths == (await waiting).paths == ("cart.py",)


@pytest.mark.parametrize(
    ("module", "limits", "code"),
    [
        (preparer, {"MAX_FETCH_BYTES": 1}, "repository-too-large"),
        (disk, {"RESERVED_BYTES": 1 << 60, "RESERVED_SHARE": 1}, "cache-unwritable"),
    ],
)
async def test_a_fetch_that_does_not_fit_is_stopped_and_deleted(
    fetch, server, tmp_path, monkeypatch, module, limits, code
):
    for name, limit in limits.items():
        monkeypatch.setattr(module, name, limit)
    (fetching,) = await held(server, fetch())
    write(tmp_path / "cache/repository-1/source", {"objects/pack/tmp_pack_a": "PACK"})
    with pytest.raises(Failure) as failure:
        await fetching
    assert failure.value.code == code
    assert list((tmp_path / "cache/repository-1").iterdir()) == []


@pytest.mark.parametrize(
    ("copies", "words"),
    [((10_000, 10, 4_000), "list of files is over 64 MiB"), ((4_100, 1024**2), "over 4 GiB")],
)
async def test_a_small_fetch_that_unfolds_past_a_limit_is_refused(fetch, tmp_path, copies, words):
    commit_copies(tmp_path / "origin", *copies)
    with pytest.raises(Failure, match=words) as failure:
        await fetch()
    assert failure.value.code == "repository-too-large"


async def test_a_worker_that_has_yielded_is_not_used_again(monkeypatch):
    monkeypatch.setattr(worker_pool, "FULL_PRIORITY_SECONDS", 0)
    pool = WorkerPool(idle_limit=1)
    assert await pool.call(os.nice, 0, yields=True) >= worker_pool.LOW_PRIORITY
    assert await pool.call(os.nice, 0) == os.nice(0)
    await pool.close()


async def test_a_call_and_its_result_may_be_larger_than_any_buffer():
    pool = WorkerPool(idle_limit=0)
    assert await pool.call(bytes.upper, b"ab" * 2_000_000) == b"AB" * 2_000_000


async def test_a_worker_is_killed_with_its_call_and_replaced():
    pool = WorkerPool(idle_limit=2)
    first = await pool.call(os.getpid)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.call(time.sleep, 600), 0.05)
    second = await pool.call(os.getpid)
    with pytest.raises(Failure, match="stopped"):
        await pool.call(os.kill, second, signal.SIGKILL)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await pool.call(divmod, 1, 0)
    third = await pool.call(os.getpid)
    await pool.close()
    assert not {first, second, third} & command_lines().keys()

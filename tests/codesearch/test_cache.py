import asyncio
import resource
from dataclasses import replace

import pytest

from app.codesearch import disk
from app.codesearch.cache import KEPT_INDEXES, Cache
from app.codesearch.index.prepare import prepare
from app.codesearch.index.reader import open_index
from app.codesearch.index.schema import open_files
from app.codesearch.results import Query
from app.codesearch.snapshots import folder
from app.codesearch.snapshots.remote import Remote
from app.codesearch.workspace import Workspaces
from app.errors import Failure
from tests.support.repositories import commit, git, write

FILES = {"cart.py": "def total(): ...", "tax.py": "RATE = 1", "logo.png": b"\0\1\2"}


@pytest.fixture
def origin(tmp_path):
    commit(tmp_path / "origin", FILES)
    return tmp_path / "origin"


@pytest.fixture
def repo_cache(tmp_path):
    return Cache(tmp_path / "cache", 1 << 30).repo_cache("repository-1")


class Watched:
    """A remote that notes which blobs are read."""

    def __init__(self, origin, commit=None):
        self.remote, self.read = Remote(str(origin), None, "main", commit), []

    def snapshot(self, scratch, max_files):
        snapshot = self.remote.snapshot(scratch, max_files)

        def contents(entries):
            self.read += [entry.path for entry in entries]
            return snapshot.contents(entries)

        return replace(snapshot, contents=contents)


def texts(source, repo_cache):
    return dict(open_index(prepare(source, repo_cache, (), 100).index_folder).texts(""))


def test_only_changed_blobs_are_read_again(origin, repo_cache):
    first, repeat, changed = Watched(origin), Watched(origin), Watched(origin)
    assert texts(first, repo_cache) == texts(repeat, repo_cache)
    commit(origin, {"tax.py": "RATE = 2"})
    assert texts(changed, repo_cache) == {"cart.py": FILES["cart.py"], "tax.py": "RATE = 2"}
    assert (first.read, repeat.read, changed.read) == (sorted(FILES), [], ["tax.py"])


def test_an_edit_of_the_same_size_is_noticed(tmp_path, repo_cache, monkeypatch):
    monkeypatch.setattr(folder, "SETTLING_NANOSECONDS", 0)
    project = folder.Folder(write(tmp_path / "project", {"tax.py": "RATE = 1"}))
    assert texts(project, repo_cache) == {"tax.py": "RATE = 1"}
    write(project.path, {"tax.py": "RATE = 2"})
    assert texts(project, repo_cache) == {"tax.py": "RATE = 2"}


@pytest.mark.parametrize(
    "damaged",
    ["index-*/manifest.json", "index-*/files/*.store", "index-*/*/meta.json", "source/HEAD",
     "source/objects/pack/*.pack", "source/refs/heads/*", "source/shallow", "source/config"],
)  # fmt: skip
@pytest.mark.parametrize("moves_on", [False, True])
def test_a_damaged_cache_rebuilds_itself(origin, repo_cache, damaged, moves_on):
    expected = texts(Watched(origin), repo_cache)
    files = list(repo_cache.folder.glob(damaged))
    assert files
    for file in files:
        size = file.stat().st_size
        file.unlink()
        file.write_bytes(b"?" * size)
    if moves_on:
        commit(origin, {"new.py": "x"})
        expected["new.py"] = "x"
    assert texts(Watched(origin), repo_cache) == expected


def test_what_a_killed_command_left_is_cleared(origin, repo_cache):
    texts(Watched(origin), repo_cache)
    write(repo_cache.folder, {"source/shallow.lock": "", "unfinished/files/meta.json": "{"})
    commit(origin, {"tax.py": "RATE = 2"})
    assert texts(Watched(origin), repo_cache)["tax.py"] == "RATE = 2"


async def test_many_commands_at_once_each_get_their_own_commit(origin, tmp_path, repo_cache):
    commits = [commit(origin, {"tax.py": f"RATE = {rate}"}) for rate in range(KEPT_INDEXES + 2)]
    all_open = asyncio.Barrier(len(commits))

    async def read(workspaces, pinned):
        async with workspaces.remote(1, str(origin), None, branch="main", commit=pinned) as opened:
            await all_open.wait()
            return await opened.read("tax.py")

    async with Workspaces(tmp_path / "cache") as one, Workspaces(tmp_path / "cache") as other:
        reads = (read([one, other][place % 2], pinned) for place, pinned in enumerate(commits))
        assert await asyncio.gather(*reads) == [f"RATE = {rate}" for rate in range(len(commits))]
        async with one.remote(1, str(origin), None, branch="main"):
            assert len(repo_cache.indexes()) == KEPT_INDEXES


async def test_a_full_cache_evicts_all_but_what_is_in_use(origin, tmp_path, warm_workers):
    async with Workspaces(tmp_path / "cache", size_limit_bytes=1) as workspaces:
        async with workspaces.remote(1, str(origin), None, branch="main"):
            pass
        async with (
            workspaces.remote(2, str(origin), None, branch="main") as in_use,
            workspaces.remote(3, str(origin), None, branch="main"),
        ):
            assert (await in_use.investigate(Query(title="total"))).files[0].path == "cart.py"
    kept = sorted(part.parent.name for part in (tmp_path / "cache").glob("*/*"))
    assert kept == ["repository-2", "repository-3"]


def test_the_least_recently_used_goes_first(origin, tmp_path):
    cache = Cache(tmp_path / "cache", 0)
    for name in ["old", "stale", "old"]:
        texts(Watched(origin), cache.repo_cache(name))
        cache.repo_cache(name).lock_file.touch()
    size = sum(file.stat().st_size for file in cache.root.glob("old/**/*") if file.is_file())
    replace(cache, size_limit_bytes=size + 100).evict()
    assert {part.parent.name for part in cache.root.glob("*/*")} == {"old"}


async def test_forgetting_deletes_everything_once_it_is_closed(
    origin, tmp_path, repo_cache, warm_workers
):
    async with Workspaces(tmp_path / "cache") as workspaces:
        async with workspaces.remote(1, str(origin), None, branch="main") as workspace:
            await workspaces.forget(1)
            await workspaces.forget(2)
            assert not repo_cache.source.exists()
            assert await workspace.read("tax.py") == "RATE = 1"
        assert not repo_cache.folder.exists()


def test_without_room_an_index_opens_but_none_is_built(origin, repo_cache, monkeypatch):
    before = texts(Watched(origin), repo_cache)
    monkeypatch.setattr(disk, "RESERVED_BYTES", 1 << 60)
    monkeypatch.setattr(disk, "RESERVED_SHARE", 1)
    assert texts(Watched(origin), repo_cache) == before
    commit(origin, {"tax.py": "RATE = 2"})
    with pytest.raises(Failure, match="disk is too full"):
        texts(Watched(origin), repo_cache)


def test_an_index_that_the_system_refuses_to_write_names_the_cause(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(Failure, match="cannot be written"), disk.explain_disk_errors():
            open_files(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_copies_of_one_file_count_toward_the_limit(origin, repo_cache):
    commit(origin, {"copy": "x" * 2**20})
    blob = git(origin, "rev-parse", "HEAD:copy")
    git(
        origin,
        "update-index",
        "--add",
        *(f for n in range(4097) for f in ("--cacheinfo", f"100644,{blob},{n}")),
    )
    git(origin, "commit", "-qm", "Copy")
    with pytest.raises(Failure, match="over 4 GiB"):
        prepare(Watched(origin), repo_cache, (), 5000)
    assert prepare(Watched(origin), repo_cache, ["[0-9]*", "copy"], 5000).coverage.indexed == 2

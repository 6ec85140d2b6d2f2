"""The disk that the servers write to, and two ways to leave no room on it."""

import asyncio
import resource
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Protocol

MOUNTED_MEGABYTES = 2048
_BLOCK = bytes(1024**2)


class Disk(Protocol):
    @property
    def folder(self) -> Path: ...

    async def fill(self, servers: Sequence[int], seconds: float) -> None:
        """Leaves the processes with these ids no room for that long."""


@dataclass(frozen=True)
class SizeLimitedDisk:
    """A file size limit of zero fails every write, and needs no privilege."""

    folder: Path

    async def fill(self, servers: Sequence[int], seconds: float) -> None:
        _, hard = usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        for server in servers:
            _limit_file_size(server, (0, hard))
        await asyncio.sleep(seconds)
        for server in servers:
            _limit_file_size(server, usual)


def _limit_file_size(process: int, limits: tuple[int, int]) -> None:
    """The parent goes first, so that a child which starts meanwhile inherits the new limit."""
    with suppress(ProcessLookupError):
        resource.prlimit(process, resource.RLIMIT_FSIZE, limits)
    for child in _children_of(process):
        _limit_file_size(child, limits)


def _children_of(process: int) -> list[int]:
    children: list[int] = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # That process has ended.
            if f"\nPPid:\t{process}\n" in status.read_text(errors="replace"):
                children.append(int(status.parent.name))
    return children


@dataclass(frozen=True)
class MountedDisk:
    """A file system of the benchmark's own, which really runs out of space."""

    folder: Path

    async def fill(self, servers: Sequence[int], seconds: float) -> None:
        with TemporaryFile(dir=self.folder, buffering=0) as filler:

            def take_all_room() -> None:
                with suppress(OSError):
                    while filler.write(_BLOCK):
                        pass

            await asyncio.to_thread(take_all_room)
            # The cache deletes what it can, so keep taking the room that this frees.
            for _ in range(round(seconds * 10)):
                await asyncio.sleep(0.1)
                await asyncio.to_thread(take_all_room)


def open_disk(logs: Path, *, mount: bool) -> AbstractContextManager[Disk]:
    return _mounted(logs) if mount else nullcontext(SizeLimitedDisk(logs))


@contextmanager
def _mounted(logs: Path) -> Iterator[Disk]:
    with TemporaryDirectory(prefix="groundplan-disk-") as folder:
        options = f"size={MOUNTED_MEGABYTES}m,mode=1777"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], check=True)
        try:
            yield MountedDisk(Path(folder))
        finally:
            for log in Path(folder).glob("*.log"):
                shutil.copy(log, logs)
            subprocess.run(["umount", "--lazy", folder], check=True)

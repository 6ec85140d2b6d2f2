"""Running `groundplan` as a person would."""

import asyncio
import sys
from dataclasses import dataclass

from tests.support.deployment import clean_environment


@dataclass
class Result:
    code: int
    out: str
    err: str


async def groundplan(*arguments, folder, environment=None):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app.cli", *map(str, arguments)),
        cwd=folder,
        env=clean_environment() | {"XDG_DATA_HOME": str(folder / "xdg")} | (environment or {}),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await process.communicate()
    return Result(process.returncode, out.decode(), err.decode())

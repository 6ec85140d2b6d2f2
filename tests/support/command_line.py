"""Running `groundplan` as a person would."""

import asyncio
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.deployment import clean_environment
from tests.support.fork_server import run_forked


@dataclass
class Result:
    code: int
    out: str
    err: str


async def groundplan(*arguments, folder, environment=None):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "app.cli", *map(str, arguments)),
        cwd=folder,
        env=_environment(folder, environment),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await process.communicate()
    return Result(process.returncode, out.decode(), err.decode())


async def forked_groundplan(*arguments, folder, environment=None):
    """The same, without the seconds that a command takes to import the model's SDK and DBOS.

    Not for a test of what Python does as it starts or exits, such as choosing an encoding.
    """
    words = [str(argument) for argument in arguments]
    with TemporaryDirectory() as scratch:
        out, err = Path(scratch, "out"), Path(scratch, "err")
        code = await run_forked(words, folder, _environment(folder, environment), out, err)
        return Result(code, _printed(out), _printed(err))


def _printed(file):
    return file.read_bytes().decode()  # `read_text` would change the line ends.


def _environment(folder, own):
    return clean_environment() | {"XDG_DATA_HOME": str(folder / "xdg")} | (own or {})

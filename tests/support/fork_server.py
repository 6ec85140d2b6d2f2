"""Runs `groundplan` in a fork of a process that has already imported the slowest libraries.

The fork imports `app` itself, from PYTHONPATH if that is set, so this module must not import it.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys

_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload(
    ["aiohttp.web", "alembic.command", "anthropic", "dbos", "jinja2", "jsonschema", "typer"]
)


async def run_forked(arguments, folder, environment, out_file, err_file):
    """Returns the exit status."""
    process = _FORK_SERVER.Process(
        target=_run, args=(arguments, folder, environment, out_file, err_file)
    )
    process.start()
    try:
        await asyncio.to_thread(process.join)
    finally:
        process.kill()
    return process.exitcode


def _run(arguments, folder, environment, out_file, err_file):
    for stream, file in ((sys.stdout, out_file), (sys.stderr, err_file)):
        with file.open("w") as opened:
            os.dup2(opened.fileno(), stream.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.argv = ["groundplan", *arguments]
    runpy.run_module("app.cli", run_name="__main__")

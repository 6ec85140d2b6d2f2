"""Probot with an empty handler, installed from npm into a temporary folder."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from app.sandbox.github import Sandbox

VERSION = "14.3.2"
PATH = "/api/github/webhooks"
# Its log of every request is off, as Groundplan keeps none.
_PROGRAM = """
import pino from "pino";
import { Probot, Server } from "probot";
const [port, secret, privateKey, baseUrl] = process.argv.slice(2);
const log = pino({ level: "error" });
const Configured = Probot.defaults({ appId: 1, secret, privateKey, baseUrl, log });
const server = new Server({ Probot: Configured, host: "127.0.0.1", port: Number(port), log });
await server.load((app) => app.on("issue_comment.created", async () => {}));
await server.start();
console.log("listening");
"""


@asynccontextmanager
async def probot(github: Sandbox, folder: Path) -> AsyncIterator[str]:
    await _install(folder)
    port = _free_port()
    arguments = (str(port), github.webhook_secret, github.private_key, github.api_url)
    node = await asyncio.create_subprocess_exec(
        "node", "main.mjs", *arguments, cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert node.stdout
        while b"listening" not in (line := await node.stdout.readline()):
            assert line, "Probot did not start."
        yield f"http://127.0.0.1:{port}"
    finally:
        if node.returncode is None:
            node.terminate()
        await node.wait()


async def _install(folder: Path) -> None:
    (folder / "main.mjs").write_text(_PROGRAM)
    (folder / "package.json").write_text("{}")
    npm = await asyncio.create_subprocess_exec(
        "npm", "install", "--silent", "--ignore-scripts", f"probot@{VERSION}", cwd=folder
    )
    assert await npm.wait() == 0, "npm could not install Probot."


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port: int = probe.getsockname()[1]
        return port

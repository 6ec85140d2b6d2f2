"""Runs Vercel Labs' `emulate`, an independent GitHub emulator, with one App and one repository."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import yaml

import app
from app.sandbox.accounts import signing_key_pem
from tests.conformance.packages import installed

REPOSITORY = "acme/demo"
PEOPLE = ("owner", "maintainer", "outsider")


@dataclass
class Emulator:
    """Has the attributes that `environment_for` reads of a GitHub."""

    api_url: str
    server_url: str
    private_key: str
    app_id: str = "12345"
    webhook_secret: str = "a secret for the emulator"

    async def ask(self, method, path, by="owner", **body):
        url, headers = f"{self.api_url}/repos/{REPOSITORY}{path}", {"Authorization": f"token {by}"}
        async with aiohttp.request(method, url, headers=headers, json=body or None) as response:
            text = await response.text()
        assert response.ok, text
        return json.loads(text) if text else None

    async def copy_commit(self, files, commit, author):
        """The emulator hashes as git does, so the same content gives the same id."""
        entries = [
            {"path": path, "mode": "100644", "type": "blob", "content": content}
            for path, content in files.items()
        ]
        tree = await self.ask("POST", "/git/trees", tree=entries)
        fields = {"message": commit.message, "tree": tree["sha"], "parents": [], "author": author}
        copy = await self.ask("POST", "/git/commits", **fields)
        assert copy["sha"] == commit.sha
        await self.ask("PATCH", "/git/refs/heads/main", sha=commit.sha, force=True)

    def seed(self, webhook_url):
        manifest = yaml.safe_load((Path(app.__file__).parents[1] / "app.yml").read_bytes())
        installation = {"installation_id": 100, "account": "acme", "repository_selection": "all"}
        registration = {
            "app_id": int(self.app_id),
            "slug": "groundplan",
            "name": manifest["name"],
            "permissions": manifest["default_permissions"],
            "events": manifest["default_events"],
            "private_key": self.private_key,
            "webhook_url": webhook_url,
            "webhook_secret": self.webhook_secret,
            "installations": [installation],
        }
        github = {
            "users": [{"login": login} for login in PEOPLE],
            "orgs": [{"login": "acme", "members": [{"login": "owner", "role": "admin"}]}],
            "repos": [{"owner": "acme", "name": "demo", "auto_init": True}],
            "apps": [registration],
        }
        tokens = {login: {"login": login, "scopes": ["repo", "admin:org"]} for login in PEOPLE}
        return {"tokens": tokens, "github": github}


@asynccontextmanager
async def emulating(folder, port, *, server_url, webhook_url):
    emulator = Emulator(f"http://127.0.0.1:{port}", server_url, signing_key_pem())
    (folder / "seed.yaml").write_text(yaml.safe_dump(emulator.seed(webhook_url)))
    process = await asyncio.create_subprocess_exec(
        *("node", installed("emulate/dist/index.js"), "start", "--service", "github"),
        *("--host", "127.0.0.1", "--port", str(port), "--base-url", emulator.api_url),
        *("--seed", "seed.yaml"),
        cwd=folder,
    )
    try:
        await _until_listening(emulator, process)
        yield emulator
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _until_listening(emulator, process):
    async with asyncio.timeout(60):
        while process.returncode is None:
            with suppress(aiohttp.ClientConnectionError):
                return await emulator.ask("GET", "")
            await asyncio.sleep(0.1)
    raise AssertionError(f"The emulator ended with status {process.returncode}.")

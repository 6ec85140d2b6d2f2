"""A repository, its commits and its files."""

import asyncio
import base64
from pathlib import PurePosixPath
from urllib.parse import quote

from aiohttp import web

from app.sandbox.clock import timestamp
from app.sandbox.git import AUTHOR_EMAIL, AUTHOR_NAME, Commit, Entry
from app.sandbox.records import Json
from app.sandbox.refusal import NotFound, Refusal, found
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.people import repository_for_caller
from app.sandbox.rest.routing import Routes

LARGEST_INLINE_FILE = 1024 * 1024
LONGEST_LISTING = 1000

routes = Routes()


@routes.repository("GET", "", "metadata=read")
async def get_repository(call: Call) -> web.Response:
    return reply(repository_for_caller(call, call.repository))


@routes.repository("GET", "/commits/{ref:.+}", "contents=read")
async def get_commit(call: Call) -> web.Response:
    if not call.repository.git.branches:
        raise Refusal(409, "Git Repository is empty.")
    commit = await asyncio.to_thread(call.repository.git.resolve, call.path["ref"])
    if commit is None:
        raise Refusal(422, f"No commit found for SHA: {call.path['ref']}")
    if call.accepts("sha"):
        return web.Response(text=commit.sha, content_type="application/vnd.github.sha")
    return reply(_commit(call, commit))


@routes.repository("GET", "/contents", "contents=read")
@routes.repository("GET", "/contents/{path:.*}", "contents=read")
async def get_contents(call: Call) -> web.Response:
    return await asyncio.to_thread(_contents, call)


def _contents(call: Call) -> web.Response:
    git, ref = call.repository.git, call.query.get("ref") or call.repository.default_branch
    if not git.branches:
        raise NotFound("This repository is empty.")
    commit = git.resolve(ref)
    if commit is None:
        raise NotFound(f"No commit found for the ref {ref}")
    entry = found(git.entry(commit, call.path.get("path", "").rstrip("/")))
    if entry.type == "tree":
        children = git.children(commit, entry.path)[:LONGEST_LISTING]
        return reply([_entry(call, commit, child) for child in children])
    if call.accepts("raw"):
        raw = "application/vnd.github.raw"
        return web.Response(body=git.read(entry), content_type=raw, charset="utf-8")
    if entry.size > LARGEST_INLINE_FILE:
        return reply({**_entry(call, commit, entry), "encoding": "none", "content": ""})
    content = base64.encodebytes(git.read(entry)).decode()
    return reply({**_entry(call, commit, entry), "encoding": "base64", "content": content})


def _entry(call: Call, commit: Commit, entry: Entry) -> Json:
    api, path = call.shapes.api_url(call.repository), quote(entry.path)
    links = {
        "self": f"{api}/contents/{path}?ref={commit.sha}",
        "git": f"{api}/git/{entry.type}s/{entry.sha}",
        "html": f"{call.shapes.html_url(call.repository)}/blob/{commit.sha}/{path}",
    }
    return {
        "type": "dir" if entry.type == "tree" else "file",
        "name": PurePosixPath(entry.path).name,
        "path": entry.path,
        "sha": entry.sha,
        "size": entry.size,
        "url": links["self"],
        "git_url": links["git"],
        "html_url": links["html"],
        "download_url": None,
        "_links": links,
    }


def _commit(call: Call, commit: Commit) -> Json:
    api = call.shapes.api_url(call.repository)
    url = f"{api}/commits/{commit.sha}"
    signature = {"name": AUTHOR_NAME, "email": AUTHOR_EMAIL, "date": timestamp(commit.time)}
    return {
        "sha": commit.sha,
        "node_id": f"C_{commit.sha}",
        "url": url,
        "html_url": f"{call.shapes.html_url(call.repository)}/commit/{commit.sha}",
        "comments_url": f"{url}/comments",
        "author": None,
        "committer": None,
        "parents": [{"sha": sha, "url": f"{api}/commits/{sha}"} for sha in commit.parents],
        "commit": {
            "url": f"{api}/git/commits/{commit.sha}",
            "message": commit.message,
            "author": signature,
            "committer": signature,
            "comment_count": 0,
            "tree": {"sha": commit.tree, "url": f"{api}/git/trees/{commit.tree}"},
        },
    }

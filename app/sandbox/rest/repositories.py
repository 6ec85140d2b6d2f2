"""A repository, its commits, its files and its pull requests."""

import asyncio
import base64
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import quote

from aiohttp import web

from app.sandbox.content import ChangedFile, Issue
from app.sandbox.errors import HttpError, NotFound, or_404
from app.sandbox.git import AUTHOR_EMAIL, AUTHOR_NAME, Commit, Entry
from app.sandbox.records import Json
from app.sandbox.rest.people import repository_for_caller
from app.sandbox.rest.routing import Call, Routes, reply
from app.sandbox.shapes import links
from app.sandbox.state import timestamp

LARGEST_INLINE_FILE = 1024 * 1024
LONGEST_LISTING = 1000
MOST_FILES = 3000
PULL = "/pulls/{number:[0-9]+}"

routes = Routes()


@routes.repository("GET", "", "metadata=read")
async def get_repository(call: Call) -> web.Response:
    return reply(repository_for_caller(call, call.repository))


@routes.repository("GET", "/commits/{sha:[0-9a-f]+}/pulls", "pull_requests=read")
async def list_pull_requests_of_commit(call: Call) -> web.Response:
    sha, issues = call.path["sha"], call.repository.live_issues
    pulls = [each for each in issues if each.pull_request and sha in each.pull_request.commits]
    return call.page(pulls, partial(_listed_pull_request, call))


@routes.repository("GET", "/commits/{ref:.+}", "contents=read")
async def get_commit(call: Call) -> web.Response:
    if not call.repository.git.branches:
        raise HttpError(409, "Git Repository is empty.")
    commit = await asyncio.to_thread(call.repository.git.resolve, call.path["ref"])
    if commit is None:
        raise HttpError(422, f"No commit found for SHA: {call.path['ref']}")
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
    entry = or_404(git.entry(commit, call.path.get("path", "").rstrip("/")))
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
    urls = {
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
        "url": urls["self"],
        "git_url": urls["git"],
        "html_url": urls["html"],
        "download_url": None,
        "_links": urls,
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


@routes.repository("GET", PULL, "pull_requests=read")
async def get_pull_request(call: Call) -> web.Response:
    pull = or_404(call.issue.pull_request)
    details = {
        "merged": pull.merged,
        "commits": 1,
        "changed_files": len(pull.files),
        "additions": sum(file.count("+") for file in pull.files),
        "deletions": sum(file.count("-") for file in pull.files),
        "review_comments": 0,
        "maintainer_can_modify": False,
        "mergeable_state": "unknown",
        **dict.fromkeys(("mergeable", "merged_by")),
    }
    return reply(_listed_pull_request(call, call.issue) | details)


def _listed_pull_request(call: Call, issue: Issue) -> Json:
    pull = or_404(issue.pull_request)
    as_issue, own = call.shapes.issue(issue), call.shapes.pull_request_links(issue)
    del as_issue["pull_request"]
    urls = links(own["url"], "commits", "review_comment", "review_comments", "statuses")
    urls |= {"issue_url": as_issue["url"], "comments_url": as_issue["comments_url"]}
    hrefs = {**urls, "self": own["url"], "html": own["html_url"]}
    details = {
        "base": _branch(call, call.repository.default_branch, pull.base_sha),
        "head": _branch(call, f"pull-{issue.number}", pull.head_sha),
        "draft": False,
        "auto_merge": None,
        "merge_commit_sha": pull.commits[-1] if pull.commits else None,
        "_links": {name.removesuffix("_url"): {"href": url} for name, url in hrefs.items()},
    }
    return as_issue | own | urls | details


@routes.repository("GET", f"{PULL}/files", "pull_requests=read")
async def list_files(call: Call) -> web.Response:
    pull = or_404(call.issue.pull_request)
    return call.page(pull.files[:MOST_FILES], partial(_file, call, pull.head_sha))


def _branch(call: Call, ref: str, sha: str) -> Json:
    repository = call.shapes.repository(call.repository)
    label = f"{call.repository.owner.login}:{ref}"
    return {"label": label, "ref": ref, "sha": sha, "repo": repository, "user": repository["owner"]}


def _file(call: Call, sha: str, file: ChangedFile) -> Json:
    html, path = call.shapes.html_url(call.repository), quote(file.filename)
    optional = {"patch": file.patch, "previous_filename": file.previous_filename}
    return {
        "sha": sha,
        "filename": file.filename,
        "status": file.status,
        "additions": file.count("+"),
        "deletions": file.count("-"),
        "changes": file.count("+") + file.count("-"),
        "blob_url": f"{html}/blob/{sha}/{path}",
        "raw_url": f"{html}/raw/{sha}/{path}",
        "contents_url": f"{call.shapes.api_url(call.repository)}/contents/{path}?ref={sha}",
        **{key: value for key, value in optional.items() if value is not None},
    }

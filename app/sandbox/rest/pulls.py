"""Pull requests and their files."""

from functools import partial
from urllib.parse import quote

from aiohttp import web

from app.sandbox.content import ChangedFile
from app.sandbox.records import Json
from app.sandbox.refusal import found
from app.sandbox.rest.call import Call, reply
from app.sandbox.rest.routing import Routes
from app.sandbox.shapes import links

MOST_FILES = 3000
PULL = "/pulls/{number:[0-9]+}"

routes = Routes()


@routes.repository("GET", PULL, "pull_requests=read")
async def get_pull_request(call: Call) -> web.Response:
    issue, pull = call.issue, found(call.issue.pull_request)
    as_issue, own = call.shapes.issue(issue), call.shapes.pull_request_links(issue)
    del as_issue["pull_request"]
    urls = links(own["url"], "commits", "review_comment", "review_comments", "statuses")
    urls |= {"issue_url": as_issue["url"], "comments_url": as_issue["comments_url"]}
    hrefs = {**urls, "self": own["url"], "html": own["html_url"]}
    details = {
        "base": _branch(call, call.repository.default_branch, pull.base_sha),
        "head": _branch(call, f"pull-{issue.number}", pull.head_sha),
        "merged": pull.merged,
        "draft": False,
        "commits": 1,
        "changed_files": len(pull.files),
        "additions": sum(file.count("+") for file in pull.files),
        "deletions": sum(file.count("-") for file in pull.files),
        "review_comments": 0,
        "maintainer_can_modify": False,
        "mergeable_state": "unknown",
        **dict.fromkeys(("auto_merge", "merge_commit_sha", "mergeable", "merged_by")),
        "_links": {name.removesuffix("_url"): {"href": url} for name, url in hrefs.items()},
    }
    return reply(as_issue | own | urls | details)


@routes.repository("GET", f"{PULL}/files", "pull_requests=read")
async def list_files(call: Call) -> web.Response:
    pull = found(call.issue.pull_request)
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

"""The search query for an issue's text in a local folder. GitHub is not asked."""

import asyncio
from pathlib import Path

from app.cli.checkout import find_checkout
from app.codesearch.results import Query
from app.codesearch.workspace import Workspace
from app.domain.github import Repository
from app.investigation.issue_access import GuardedIssues
from app.investigation.linked_code.follow import follow_links


async def local_query(title: str, body: str, folder: Path, workspace: Workspace) -> Query:
    checkout = await asyncio.to_thread(find_checkout, folder)
    name = (checkout.upstream or checkout.remotes.get("origin", "")) if checkout else ""
    repository = Repository(id=0, full_name=name, private=False, default_branch="", url="")
    linked, _ = await follow_links([title, body], workspace, GuardedIssues(None, repository))
    return Query(title=title, body=body, linked=linked)

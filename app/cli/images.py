"""Gives the command line access to an issue's images."""

from functools import partial

from app.domain.github import Repository
from app.github.api import GitHubAPI
from app.github.attachments import IssueAttachments
from app.github.policy_source import PolicySource
from app.github.reader import GitHubReader


def image_source(
    api: GitHubAPI, server_url: str, repository: Repository, issue_number: int
) -> IssueAttachments | None:
    if not repository.id:  # GitHub was not asked, so it is not known whether it is private.
        return None
    allows = partial(PolicySource().organization_allows_images, GitHubReader(api), repository)
    return IssueAttachments(api, server_url, repository, issue_number, allows)

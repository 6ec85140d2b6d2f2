"""Puts an input on the sandbox, in a repository of its own so that no cache knows it."""

from app.sandbox.content import Comment, Issue
from app.sandbox.github import Sandbox
from bench.limits.inputs import Input
from tests.support.deployment import FILES, POLICY, ROLES
from tests.support.repositories import commit_copies


def add_issue(github: Sandbox, given: Input) -> Issue:
    files = FILES | dict(given.files) | ({POLICY: given.policy} if given.policy else {})
    repository = github.add_repository(f"acme/trial{github.next_id()}", files, roles=ROLES)
    if given.copies:
        git = repository.git
        git.branches[git.default_branch] = commit_copies(git.path, *given.copies)
    issue = github.add_issue(repository, "Retries never stop", given.issue)
    for reference in given.references:
        if isinstance(reference, str):
            github.add_issue(repository, "Related", reference)
        else:
            github.add_pull_request(repository, "Related", files=reference)
    for number, body in enumerate(given.comments):
        github.add_comment(issue, "stranger" if number % 2 else "colleague", body)
    return issue


async def add_command(github: Sandbox, issue: Issue, given: Input) -> Comment:
    """Its delivery is ready, and not yet sent."""
    command = "/plan"
    if given.checked:
        pull = github.add_pull_request(issue.repository, "Stop retrying", files=given.checked)
        command = f"/plan-check #{pull.number}"
    body = f"{command} --comment\n\n{given.below_command}"
    comment = await github.comment(issue, "maintainer", body, deliver=False)
    assert comment.delivery
    comment.delivery.payload["repositories"] = [
        {"id": n, "node_id": f"R_{n:012}", "name": f"r{n}", "full_name": f"acme/r{n}", "private": 0}
        for n in range(given.listed_in_delivery)
    ]
    return comment

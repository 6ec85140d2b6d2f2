"""What a delivery and its admission would give the server, for a `/plan` that nobody wrote."""

import secrets

from yarl import URL

from app.cli.doctor.live.report import Report, Step
from app.cli.doctor.result import ok
from app.cli.github_app import describe_app
from app.cli.issue_name import IssueName
from app.commands.grant import Grant
from app.commands.parser import parse
from app.commands.table import CommandName
from app.domain.events import CommentEvent, IssueEvent
from app.domain.github import Comment
from app.domain.roles import Role
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.auth import TokenAccess, TokenScope
from app.github.policy_source import PolicySource, policy_reader
from app.github.reader import GitHubReader
from app.github.registration import installation_page
from app.jobs.services import Services
from app.store.records import Admission, CommandRecord, Status

SENDER = "groundplan doctor"
"""No login has a space, so these runs use up nobody's runs per hour."""


async def find_issue(services: Services, name: IssueName, report: Report) -> CommandRecord:
    assert name.repository
    github, server_url = services.github, services.settings.github.server_url
    if name.host and name.host.lower() != URL(server_url).raw_authority:
        raise Failure("other-host", f"That issue is on {name.host}, and the App on {server_url}.")
    app = await describe_app(github, services.settings.github)
    installation = await github.installation_of(name.repository)
    if installation is None:
        raise Failure(
            "not-installed",
            f"{name.repository} does not exist, or the App {app['slug']} is not installed on it. "
            f"It can be installed at {installation_page(app['html_url'])}",
        )
    scope = TokenScope(installation, name.repository.partition("/")[2], TokenAccess.READ)
    repository = await GitHubReader(github.api(scope)).repository(name.repository)
    if not services.settings.server.serves(repository.full_name):
        raise Failure("not-served", f"The owner of {repository.full_name} is not served.")
    report.end(ok(f"The App {app['slug']} got a read-only token."), then=Step.ISSUE)

    issue = await github.reader(installation, repository.id).issue(
        repository.full_name, name.number
    )
    if issue.is_pull_request:
        raise Failure("pull-request", f"#{name.number} is a pull request.")
    # A comment's id is positive, so the ledger cannot take this for a comment's command.
    command_id, now = -1 - secrets.randbits(62), github.clock.now()
    event = CommentEvent(
        delivery="",
        installation_id=installation,
        repository=repository,
        issue=issue,
        comment=Comment(id=command_id, body="", author=SENDER, created_at=now, updated_at=now),
        sender=SENDER,
    )
    unset = dict.fromkeys(CommandRecord.model_fields)
    known = {"id": command_id, "attempt": 1, "received_at": now, "status": Status.RUNNING}
    return CommandRecord.model_validate(unset | known | {"event": event})


async def admit(github: GitHubApp, event: IssueEvent) -> Admission:
    """The operator needs no role, and is granted no write."""
    reader = policy_reader(github, event.installation_id, event.repository)
    commit = await reader.head(event.repository)
    policy = await PolicySource().load(reader, event.repository, commit)
    command = parse(policy.word(CommandName.PLAN), policy.command_table)
    if command is None or command.refusal:
        raise Failure("plan-disabled", "The repository's policy disables `/plan`.")
    return Admission(
        command=command, role=Role.ADMIN, grant=Grant(permitted=True), policy=policy, commit=commit
    )

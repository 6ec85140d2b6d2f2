"""Gives a command access to its issue's images, with read-only tokens."""

from functools import partial

from app.domain.events import CommandEvent
from app.github.attachments import IssueAttachments
from app.github.auth import TokenAccess, TokenScope
from app.github.policy_source import PolicySource, policy_reader
from app.github.reader import ReadLog
from app.jobs.services import Services


def image_source_for(services: Services, event: CommandEvent, log: ReadLog) -> IssueAttachments:
    github, repository = services.github, event.repository
    reader = policy_reader(github, event.installation_id, repository)
    return IssueAttachments(
        github.api(TokenScope(event.installation_id, repository.id, TokenAccess.READ)),
        services.settings.github.server_url,
        repository,
        event.issue.number,
        partial(PolicySource().organization_allows_images, reader, repository),
        log,
    )

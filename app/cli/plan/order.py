"""The command's options, resolved into one run before anything is fetched or paid for."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from app.cli.plan.named_issue import NamedIssue, issue_named_in
from app.cli.plan.place import Place, find_place
from app.cli.plan.saved import read_revision
from app.config.github_settings import GitHubSettings
from app.domain.github import Issue
from app.domain.revision import Revision
from app.errors import Failure
from app.investigation.issue_file import read_issue_file
from app.planning.request import Mode


@dataclass(frozen=True)
class Options:
    words: str
    repository: str | None
    path: Path | None
    issue_file: Path | None
    revise: Path | None
    design: bool
    deep: bool


@dataclass(frozen=True)
class Order:
    github: GitHubSettings
    place: Place
    issue: Issue | int
    """The issue itself, or its number on GitHub."""
    guidance: str
    mode: Mode
    previous: Revision | None
    deep: bool


def order_from(options: Options) -> Order:
    github = GitHubSettings.load()
    previous = read_revision(options.revise) if options.revise else None
    mode = _mode(options)
    named = _named_issue(options, previous)
    _require_our_host(named, github)
    place = find_place(
        option=options.repository,
        named=named.repository,
        fallback=github.repository,
        path=options.path,
    )
    issue: Issue | int = named.number
    if options.issue_file:
        issue = read_issue_file(options.issue_file)
    elif previous and not named.number:
        issue = previous.issue
    return Order(github, place, issue, named.guidance, mode, previous, options.deep)


def _mode(options: Options) -> Mode:
    if not options.revise:
        if options.design:
            raise Failure("bad-option", "--design revises a design, so it needs --revise FILE.")
        return Mode.FRESH
    if not options.words:
        raise Failure("bad-option", 'Say what to change: --revise plan.json "feedback".')
    return Mode.REVISE_DESIGN if options.design else Mode.REVISE


def _named_issue(options: Options, previous: Revision | None) -> NamedIssue:
    if previous:
        home = previous.repository
        name = home.full_name if home.url else None
        return NamedIssue(previous.issue.number, name, urlsplit(home.url).netloc, options.words)
    if options.issue_file:
        return NamedIssue(0, guidance=options.words)
    return issue_named_in(options.words)


def _require_our_host(named: NamedIssue, github: GitHubSettings) -> None:
    """The same name and number on another GitHub would be another issue."""
    ours = urlsplit(github.server_url).netloc.lower()
    # On loopback is a tunnel or a sandbox, whose public name cannot be known.
    if not named.host or re.fullmatch(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", ours):
        return
    if named.host.lower().removeprefix("www.") != ours:
        raise Failure(
            "other-host",
            f"That issue is on {named.host}, and GITHUB_SERVER_URL says {ours}. Set it to the "
            "issue's GitHub, with a GITHUB_TOKEN for that host.",
        )

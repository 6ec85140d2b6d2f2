"""The options of `groundplan plan`, resolved before anything is fetched or paid for."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from app.cli.checkout import Checkout, find_checkout, parse_remote_url
from app.cli.issue_name import IssueName, parse_issue_name
from app.cli.plan.plan_file import read_revision
from app.cli.terminal import print_note
from app.config.github_settings import GitHubSettings
from app.domain.github import Issue
from app.domain.revision import Revision
from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME
from app.investigation.issue_file import read_issue_file
from app.planning.request import Mode


@dataclass(frozen=True)
class PlanOptions:
    request: str
    repository: str | None
    path: Path | None
    issue_file: Path | None
    revise: Path | None
    design: bool
    deep: bool


@dataclass(frozen=True)
class CodeLocation:
    repository: str | None
    """None for a folder that belongs to no known repository."""
    folder: Path | None
    """None if the code must be fetched."""


@dataclass(frozen=True)
class ResolvedOptions:
    github: GitHubSettings
    location: CodeLocation
    issue: Issue | int
    """The issue itself, or its number on GitHub."""
    guidance: str
    mode: Mode
    previous: Revision | None
    deep: bool


def resolve_options(options: PlanOptions) -> ResolvedOptions:
    github = GitHubSettings.load()
    previous = read_revision(options.revise) if options.revise else None
    mode = _mode(options)
    named = _named_issue(options, previous)
    _require_same_host(named, github)
    location = locate_code(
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
    return ResolvedOptions(github, location, issue, named.guidance, mode, previous, options.deep)


def _mode(options: PlanOptions) -> Mode:
    if not options.revise:
        if options.design:
            raise Failure("bad-option", "--design revises a design, so it needs --revise FILE.")
        return Mode.FRESH
    if not options.request:
        raise Failure("bad-option", 'Say what to change: --revise plan.json "feedback".')
    return Mode.REVISE_DESIGN if options.design else Mode.REVISE


def _named_issue(options: PlanOptions, previous: Revision | None) -> IssueName:
    if previous:
        url = previous.repository.url
        name = previous.repository.full_name if url else None
        return IssueName(previous.issue.number, name, urlsplit(url).netloc, options.request)
    if options.issue_file:
        return IssueName(0, guidance=options.request)
    return parse_issue_name(options.request)


def _require_same_host(named: IssueName, github: GitHubSettings) -> None:
    """Refuse an issue on another GitHub host, where the same number means another issue."""
    configured = urlsplit(github.server_url).netloc.lower()
    # A loopback address is a tunnel or a sandbox, whose public host name is unknown.
    if not named.host or re.fullmatch(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", configured):
        return
    if named.host.lower().removeprefix("www.") != configured:
        raise Failure(
            "other-host",
            f"That issue is on {named.host}, and GITHUB_SERVER_URL says {configured}. Set it to "
            "the issue's GitHub, with a GITHUB_TOKEN for that host.",
        )


def locate_code(
    *, option: str | None, named: str | None, fallback: str | None, path: Path | None
) -> CodeLocation:
    """`option` is `--repo`, `named` came with the issue, and `fallback` is GITHUB_REPOSITORY."""
    checkout = find_checkout(path or Path.cwd())
    repository = _require_agreement(option and _parse_repository(option, "--repo"), named)
    if checkout and not repository:
        repository = checkout.chosen or _origin(checkout)
    if fallback and not repository:
        repository = _parse_repository(fallback, "GITHUB_REPOSITORY")
    if path:
        return CodeLocation(repository, path)
    if checkout and (not repository or checkout.may_contain(repository)):
        return CodeLocation(repository, checkout.root)
    return CodeLocation(repository, None if repository else Path.cwd())


def _origin(checkout: Checkout) -> str | None:
    """A fork numbers its own issues, so say which repository was chosen."""
    origin = checkout.remotes.get("origin")
    if origin and (upstream := checkout.upstream):
        print_note(
            f"Using {origin}, the origin remote. For the upstream {upstream}, add "
            f"`--repo {upstream}`, or run `gh repo set-default {upstream}` once."
        )
    return origin


def _parse_repository(repository: str, source: str) -> str:
    name = parse_remote_url(repository) or repository.strip()
    if not re.fullmatch(REPOSITORY_NAME, name, re.ASCII):
        raise Failure("bad-repository", f"{source} must be owner/repo, or the repository's URL.")
    return name


def _require_agreement(option: str | None, named: str | None) -> str | None:
    if option and named and option.lower() != named.lower():
        raise Failure(
            "bad-repository",
            f"The issue is in {named}, but --repo says {option}. Leave out --repo, and use --path "
            "if the code is in another folder.",
        )
    return option or named

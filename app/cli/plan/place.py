"""Which repository is meant, and whether its code is on this machine."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.cli.plan.checkout import find_checkout, repository_at
from app.errors import Failure
from app.investigation.issue_access import REPOSITORY_NAME


@dataclass(frozen=True)
class Place:
    repository: str | None
    """None for a folder that belongs to no known repository."""
    folder: Path | None
    """None where the code must be fetched."""


def find_place(
    *, option: str | None, named: str | None, fallback: str | None, path: Path | None
) -> Place:
    """`option` is `--repo`, `named` came with the issue, and `fallback` is GITHUB_REPOSITORY."""
    checkout = find_checkout(path or Path.cwd())
    repository = _agreed(option and _checked(option, "--repo"), named)
    repository = repository or (checkout.remotes.get("origin") if checkout else None)
    repository = repository or (_checked(fallback, "GITHUB_REPOSITORY") if fallback else None)
    if path:
        return Place(repository, path)
    if checkout and (not repository or checkout.may_hold(repository)):
        return Place(repository, checkout.root)
    return Place(repository, None if repository else Path.cwd())


def _checked(repository: str, source: str) -> str:
    name = repository_at(repository) or repository.strip()
    if not re.fullmatch(REPOSITORY_NAME, name, re.ASCII):
        raise Failure("bad-repository", f"{source} must be owner/repo, or the repository's URL.")
    return name


def _agreed(option: str | None, named: str | None) -> str | None:
    if option and named and option.lower() != named.lower():
        raise Failure(
            "bad-repository",
            f"The issue is in {named}, but --repo says {option}. Leave out --repo, and use --path "
            "if the code is in another folder.",
        )
    return option or named

"""Finds the commit at which a checkout's branch left its base. Nothing is fetched."""

from contextlib import suppress

from app.cli.checkout import Checkout
from app.codesearch.snapshots.git import Git, GitError
from app.domain.revision import Revision
from app.errors import Failure

_NAME_ONE = "Name the branch or commit that the work started from as the base."


def find_base(checkout: Checkout, revision: Revision, named: str | None) -> str:
    git = Git(checkout.root, as_user=True)
    planned_from = _commit(git, revision.commit)
    if not (planned_from or checkout.may_contain(revision.repository.full_name)):
        cause = f"{checkout.root} is not a checkout of {revision.repository.full_name}"
        raise Failure("other-repository", f"{cause}, or of a fork of it.")
    if named is not None:
        tips = [_commit(git, named)]
        missing = f"The base {named} is no branch or commit of this checkout."
    else:
        # The plan's commit is on the default branch too, and may be newer than the last fetch.
        tips = [_default_branch(git, checkout, revision), planned_from]
        branch = revision.repository.default_branch
        missing = f"Neither the plan's commit nor {branch} is here to compare with. {_NAME_ONE}"
    if not any(tips):
        raise Failure("no-base", missing)
    try:
        return git.run("merge-base", "HEAD", *filter(None, tips)).decode().strip()
    except GitError:
        cause = "This branch shares no commit with its base. If the clone is shallow, deepen it."
        raise Failure("no-base", cause) from None


def _default_branch(git: Git, checkout: Checkout, revision: Revision) -> str | None:
    """The repository's own copy comes first: a fork's may be behind, or hold the work itself."""
    repository, branch = revision.repository.full_name, revision.repository.default_branch
    own = [name for name, each in checkout.remotes.items() if each.lower() == repository.lower()]
    refs = [f"refs/remotes/{remote}/{branch}" for remote in (*own, "upstream", "origin")]
    if _current_branch(git) != f"refs/heads/{branch}":
        refs.append(f"refs/heads/{branch}")
    return next(filter(None, map(git.commit_id, refs)), None)


def _current_branch(git: Git) -> str | None:
    with suppress(GitError):  # Git exits with an error if HEAD is detached.
        return git.run("symbolic-ref", "HEAD").decode(errors="replace").strip()
    return None


def _commit(git: Git, name: str) -> str | None:
    """None also for a name that git would take for an option or a range."""
    is_plain = name.isprintable() and name[:1] not in ("", "-", "^")
    return git.commit_id(name) if is_plain else None

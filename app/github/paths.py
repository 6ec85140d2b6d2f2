"""Builds REST paths from untrusted names."""

from urllib.parse import quote

from app.domain.github import NotFound


def segment(name: str) -> str:
    """Quote a name, so that it stays one segment of a REST path whatever it contains."""
    if name in ("", ".", ".."):
        raise NotFound(repr(name))
    return quote(name, safe="")


def segments(path: str) -> str:
    return "/".join(segment(name) for name in path.split("/"))


def repository_path(full_name: str) -> str:
    owner, _, name = full_name.partition("/")
    return f"/repos/{segment(owner)}/{segment(name)}"

"""REST paths in which a name, whoever chose it, stays one name."""

from urllib.parse import quote

from app.domain.github import NotFound


def segment(name: str) -> str:
    if name in ("", ".", ".."):
        raise NotFound(repr(name))
    return quote(name, safe="")


def segments(path: str) -> str:
    return "/".join(segment(name) for name in path.split("/"))


def repository_path(full_name: str) -> str:
    owner, _, name = full_name.partition("/")
    return f"/repos/{segment(owner)}/{segment(name)}"

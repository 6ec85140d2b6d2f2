"""From GitHub's JSON, in an answer or a webhook, to our facts."""

from typing import Any

from app.github.facts import ChangedFile, Comment, Issue, Repository

Json = dict[str, Any]


def login_of(item: Json) -> str | None:
    login: str | None = (item.get("user") or {}).get("login")
    return login


def repository_from(data: Json) -> Repository:
    return Repository(
        id=data["id"],
        full_name=data["full_name"],
        private=data["private"],
        default_branch=data["default_branch"],
        url=data["html_url"],
    )


def issue_from(data: Json) -> Issue:
    labels = data.get("labels") or ()
    return Issue(
        number=data["number"],
        title=data["title"],
        body=data.get("body") or "",
        author=login_of(data),
        state=data.get("state") or "open",
        labels=tuple(label if isinstance(label, str) else label["name"] for label in labels),
        url=data.get("html_url") or "",
        is_pull_request=data.get("pull_request") is not None,
    )


def comment_from(data: Json) -> Comment:
    return Comment(
        id=data["id"],
        body=data.get("body") or "",
        author=login_of(data),
        author_is_bot=(data.get("user") or {}).get("type") == "Bot",
        created_at=data["created_at"],
        updated_at=data.get("updated_at") or data["created_at"],
        url=data.get("html_url") or "",
    )


def changed_file_from(data: Json) -> ChangedFile:
    return ChangedFile(
        path=data["filename"],
        status=data["status"],
        additions=data.get("additions", 0),
        deletions=data.get("deletions", 0),
        previous_path=data.get("previous_filename"),
        patch=data.get("patch"),
    )

"""Converts GitHub's JSON, from a response or a webhook, to domain values."""

from typing import Any, TypeVar

from pydantic import ValidationError

from app.domain.github import ChangedFile, Comment, Issue, Relative, Repository
from app.errors import Failure
from app.values import Value

Json = dict[str, Any]
V = TypeVar("V", bound=Value)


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
    sub_issues = (data.get("sub_issues_summary") or {}).get("total")
    return Issue(
        number=data["number"],
        title=data["title"],
        body=data.get("body") or "",
        author=login_of(data),
        state=data.get("state") or "open",
        labels=tuple(label if isinstance(label, str) else label["name"] for label in labels),
        url=data.get("html_url") or "",
        is_pull_request=data.get("pull_request") is not None,
        has_relatives=bool(sub_issues or data.get("parent_issue_url")),
    )


def relative_from(data: Json, *, is_parent: bool = False) -> Relative:
    *_, owner, name = data["repository_url"].split("/")
    return Relative(repository=f"{owner}/{name}", number=data["number"], is_parent=is_parent)


def comment_from(data: Json) -> Comment:
    return Comment(
        id=data["id"],
        body=data.get("body") or "",
        author=login_of(data),
        author_is_bot=(data.get("user") or {}).get("type") == "Bot",
        author_is_member=data.get("author_association") in ("OWNER", "MEMBER", "COLLABORATOR"),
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


def read_as(kind: type[V], answer: object) -> V:
    try:
        return kind.model_validate(answer)
    except ValidationError as invalid:
        # pydantic's own message would quote the answer, which may hold a key.
        field = ".".join(map(str, invalid.errors()[0]["loc"])) or "body"
        cause = f"GitHub's answer has no valid `{field}`. Check GITHUB_API_URL."
        raise Failure("github-bad-answer", cause) from None

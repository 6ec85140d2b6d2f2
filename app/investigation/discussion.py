"""Formats issues, comments and pull requests for the model."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

from app.codesearch.workspace import Workspace
from app.domain.discussion_limits import MAX_REFERENCED_FILES
from app.domain.github import ChangedFile, Comment, Issue, PullRequest
from app.investigation.shown import Shown
from app.investigation.untrusted import wrap_untrusted
from app.redaction import is_credential_file, redact

_CUT = "[Cut: the rest of this file's diff is not shown.]"

_Item = TypeVar("_Item", bound=Issue | PullRequest)


def visible_files(
    files: Iterable[ChangedFile], is_hidden: Callable[[str], bool]
) -> list[ChangedFile]:
    """The changed files, except any whose current or previous path is hidden."""
    return [
        file
        for file in files
        if not (is_hidden(file.path) or is_hidden(file.previous_path or file.path))
    ]


def without_hidden_files(item: _Item, workspace: Workspace) -> _Item:
    """A pull request's diff must not show what the policy hides in the repository."""
    if not isinstance(item, PullRequest):
        return item
    files = tuple(visible_files(item.files, workspace.hides))
    is_complete = item.files_complete and len(files) == len(item.files)
    return cast(_Item, item.model_copy(update={"files": files, "files_complete": is_complete}))


def show_item(name: str, item: Issue | PullRequest, kind: str) -> Shown:
    """`item` is already sanitized. A pull request comes with the list of its files."""
    content = "\n\n".join(filter(None, [f"Title: {item.title}", item.body]))
    author = _author(item.author, item.author_role)
    if isinstance(item, PullRequest):
        about = {**author, "state": "merged" if item.merged else item.state}
        text = f"{wrap_untrusted(kind, content, name=name, **about)}\n{_changed_files(name, item)}"
    else:
        about = {**author, "state": item.state}
        text = wrap_untrusted(kind, content, name=name, **about, labels=", ".join(item.labels))
    return Shown(text, issues=(name,))


def comment_name(number: int, comment: Comment) -> str:
    return f"comment {number} by {comment.author or 'a deleted account'}"


def show_comment(comment: Comment) -> Shown:
    about = _author(comment.author, comment.author_role)
    return Shown(
        wrap_untrusted("comment", comment.body, **about, date=f"{comment.created_at:%Y-%m-%d}")
    )


def show_patch(name: str, file: ChangedFile) -> Shown:
    return Shown(wrap_untrusted("diff", _patch(file), pull_request=name, path=file.path))


def _patch(file: ChangedFile) -> str:
    if is_credential_file(file.path) or is_credential_file(file.previous_path or ""):
        return "(withheld: a credential file)"
    if file.is_patch_cut:
        return f"{redact(file.patch or '')}\n{_CUT}".lstrip("\n")
    return redact(file.patch or "(GitHub gives no diff: binary, too large or only renamed)")


def _author(login: str | None, role: str | None) -> dict[str, str]:
    return {"author": login or "unknown", "role": role or "unknown"}


def _changed_files(name: str, pull: PullRequest) -> str:
    lines = [
        f"{file.status} {file.path} +{file.additions} -{file.deletions}"
        + (f" (was {file.previous_path})" if file.previous_path else "")
        for file in pull.files[:MAX_REFERENCED_FILES]
    ]
    if len(lines) < len(pull.files) or not pull.files_complete:
        lines.append(f"[Cut: the pull request changes more than these {len(lines)} files.]")
    return wrap_untrusted("changed files", "\n".join(lines), pull_request=name)

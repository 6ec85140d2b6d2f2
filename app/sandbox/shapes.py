"""GitHub's JSON for each kind of object, in API responses and in webhooks."""

import base64
from collections import Counter
from urllib.parse import quote

from app.sandbox.accounts import Installation, User
from app.sandbox.content import Comment, Issue, Label, Reaction, Repository
from app.sandbox.records import Json
from app.sandbox.state import GitHubState, timestamp

REACTIONS = {
    "+1": "👍", "-1": "👎", "laugh": "😄", "hooray": "🎉",
    "confused": "😕", "heart": "❤️", "rocket": "🚀", "eyes": "👀",
}  # fmt: skip
_USER_LINKS = (
    "events", "followers", "following", "gists", "organizations", "received_events", "repos",
    "starred", "subscriptions",
)  # fmt: skip
_REPOSITORY_LINKS = (
    "archive", "assignees", "blobs", "branches", "collaborators", "comments", "commits", "compare",
    "contents", "contributors", "deployments", "downloads", "events", "forks", "git_commits",
    "git_refs", "git_tags", "hooks", "issue_comment", "issue_events", "issues", "keys", "labels",
    "languages", "merges", "milestones", "notifications", "pulls", "releases", "stargazers",
    "statuses", "subscribers", "subscription", "tags", "teams", "trees",
)  # fmt: skip
_UNUSED_COUNTS = (
    "forks", "forks_count", "network_count", "size", "stargazers_count", "subscribers_count",
    "watchers", "watchers_count",
)  # fmt: skip
_UNUSED_FEATURES = (
    "disabled", "fork", "has_discussions", "has_downloads", "has_pages", "has_projects",
    "has_wiki", "is_template",
)  # fmt: skip


def identity(kind: str, key: int) -> Json:
    return {"id": key, "node_id": base64.b64encode(f"0:{kind}{key}".encode()).decode()}


def links(url: str, *names: str) -> Json:
    return {f"{name}_url": f"{url}/{name}" for name in names}


def times(created: int, updated: int | None = None) -> Json:
    return {"created_at": timestamp(created), "updated_at": timestamp(updated or created)}


class Shapes:
    def __init__(self, github: GitHubState) -> None:
        self._github = github

    def api_url(self, repository: Repository) -> str:
        return f"{self._github.api_url}/repos/{repository.full_name}"

    def html_url(self, repository: Repository) -> str:
        return f"{self._github.server_url}/{repository.full_name}"

    def issue_url(self, issue: Issue) -> str:
        kind = "pull" if issue.pull_request else "issues"
        return f"{self.html_url(issue.repository)}/{kind}/{issue.number}"

    def user(self, user: User) -> Json:
        url = f"{self._github.api_url}/users/{quote(user.login)}"
        html_url = f"{self._github.server_url}/{quote(user.login)}"
        return {
            "login": user.login,
            **identity(user.type, user.id),
            "type": user.type,
            "site_admin": False,
            "url": url,
            "html_url": html_url,
            "avatar_url": f"{html_url}.png",
            "gravatar_id": "",
            **links(url, *_USER_LINKS),
        }

    def app(self) -> Json:
        app = self._github.app
        apps = "github-apps" if self._github.api_url.endswith("/api/v3") else "apps"
        return {
            **identity("Integration", app.id),
            "slug": app.slug,
            "name": app.name,
            "client_id": app.client_id,
            "owner": self.user(app.owner),
            "description": None,
            "external_url": self._github.server_url,
            "html_url": f"{self._github.server_url}/{apps}/{app.slug}",
            "permissions": dict(app.permissions),
            "events": list(app.events),
            **times(app.created_at),
        }

    def installation(self, installation: Installation) -> Json:
        github, login = self._github, installation.account.login
        # GitHub's OpenAPI description requires the fields of both a user and an enterprise.
        enterprise = {"name": login, "slug": login, **times(installation.created_at)}
        return {
            "id": installation.id,
            "account": self.user(installation.account) | enterprise,
            "app_id": github.app.id,
            "app_slug": github.app.slug,
            "target_id": installation.account.id,
            "target_type": installation.account.type,
            "repository_selection": "selected",
            "permissions": dict(installation.permissions),
            "events": list(github.app.events),
            "single_file_name": None,
            **links(f"{github.api_url}/app/installations/{installation.id}", "access_tokens"),
            **links(f"{github.api_url}/installation", "repositories"),
            "html_url": f"{github.server_url}/settings/installations/{installation.id}",
            "suspended_at": timestamp(installation.suspended_at),
            "suspended_by": self.user(github.app.owner) if installation.suspended_at else None,
            **times(installation.created_at),
        }

    def repository_name(self, repository: Repository) -> Json:
        return {
            **identity("Repository", repository.id),
            "name": repository.name,
            "full_name": repository.full_name,
            "private": repository.private,
        }

    def repository(self, repository: Repository) -> Json:
        url, html_url = self.api_url(repository), self.html_url(repository)
        still_open = sum(issue.state == "open" for issue in repository.live_issues)
        return {
            **self.repository_name(repository),
            "owner": self.user(repository.owner),
            "visibility": "private" if repository.private else "public",
            "default_branch": repository.default_branch,
            "archived": repository.archived,
            "has_issues": repository.has_issues,
            "topics": [],
            "url": url,
            "html_url": html_url,
            "pushed_at": timestamp(repository.created_at),
            **times(repository.created_at),
            **links(url, *_REPOSITORY_LINKS),
            **dict.fromkeys(("clone_url", "git_url", "ssh_url", "svn_url"), f"{html_url}.git"),
            **dict.fromkeys(("open_issues", "open_issues_count"), still_open),
            **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
            **dict.fromkeys(_UNUSED_COUNTS, 0),
            **dict.fromkeys(_UNUSED_FEATURES, False),
        }

    def label(self, repository: Repository, label: Label) -> Json:
        return {
            **identity("Label", label.id),
            "url": f"{self.api_url(repository)}/labels/{quote(label.name, safe='')}",
            "name": label.name,
            "color": label.color,
            "description": label.description,
            "default": False,
            "archived_at": None,
            "archived_by": None,
        }

    def issue(self, issue: Issue) -> Json:
        repository = issue.repository
        url = f"{self.api_url(repository)}/issues/{issue.number}"
        assignees = [self.user(user) for user in issue.assignees]
        return {
            **identity("Issue", issue.id),
            "number": issue.number,
            "title": issue.title,
            "body": issue.body,
            "user": self.user(issue.user) if issue.user else None,
            "author_association": repository.association_of(issue.user),
            "state": issue.state,
            "locked": issue.locked,
            "active_lock_reason": None,
            "labels": [self.label(repository, label) for label in issue.labels],
            "assignee": assignees[0] if assignees else None,
            "assignees": assignees,
            "milestone": None,
            "comments": len(issue.comments),
            "reactions": _rollup(url, []),
            "url": url,
            "html_url": self.issue_url(issue),
            "repository_url": self.api_url(repository),
            **links(url, "comments", "events", "labels"),
            **times(issue.created_at, issue.updated_at),
            "closed_at": timestamp(issue.updated_at) if issue.state == "closed" else None,
            **({"pull_request": self.pull_request_links(issue)} if issue.pull_request else {}),
            **(self._family(issue) if self._github.sub_issues else {}),
        }

    def _family(self, issue: Issue) -> Json:
        total, parent = len(issue.sub_issues), issue.parent
        done = sum(child.state == "closed" for child in issue.sub_issues)
        summary = {
            "total": total,
            "completed": done,
            "percent_completed": 100 * done // (total or 1),
        }
        url = parent and f"{self.api_url(parent.repository)}/issues/{parent.number}"
        return {"sub_issues_summary": summary, **({"parent_issue_url": url} if url else {})}

    def pull_request_links(self, issue: Issue) -> Json:
        merged = issue.pull_request and issue.pull_request.merged
        return {
            "url": f"{self.api_url(issue.repository)}/pulls/{issue.number}",
            "html_url": self.issue_url(issue),
            "diff_url": f"{self.issue_url(issue)}.diff",
            "patch_url": f"{self.issue_url(issue)}.patch",
            "merged_at": timestamp(issue.updated_at) if merged else None,
        }

    def comment(self, comment: Comment) -> Json:
        issues = f"{self.api_url(comment.issue.repository)}/issues"
        url = f"{issues}/comments/{comment.id}"
        return {
            **identity("IssueComment", comment.id),
            "body": comment.body,
            "user": self.user(comment.user) if comment.user else None,
            "author_association": comment.association,
            "performed_via_github_app": self.app() if comment.user == self._github.bot else None,
            "reactions": _rollup(url, comment.reactions),
            "url": url,
            "html_url": f"{self.issue_url(comment.issue)}#issuecomment-{comment.id}",
            "issue_url": f"{issues}/{comment.issue.number}",
            **times(comment.created_at, comment.updated_at),
        }

    def reaction(self, reaction: Reaction) -> Json:
        return {
            **identity("Reaction", reaction.id),
            "user": self.user(reaction.user),
            "content": reaction.content,
            "created_at": timestamp(reaction.created_at),
        }


def _rollup(url: str, reactions: list[Reaction]) -> Json:
    counts = Counter(reaction.content for reaction in reactions)
    each = {content: counts[content] for content in REACTIONS}
    return {"url": f"{url}/reactions", "total_count": len(reactions), **each}

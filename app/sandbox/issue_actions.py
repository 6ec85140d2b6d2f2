"""What people do to an issue, each with its `issues` webhook.

With `deliver=False` the webhook is built now, and sent by `deliver`. An action returns None if the
App does not get the event.
"""

from collections.abc import Iterable

from app.sandbox.content import Issue, Repository
from app.sandbox.events import GitHubWithWebhooks
from app.sandbox.records import Delivery


class IssueActions(GitHubWithWebhooks):
    async def submit_form(
        self, repository: Repository, login: str, title: str, body: str, labels: Iterable[str]
    ) -> Issue:
        """Open an issue from a form, which sets its labels in the name of any author."""
        issue = self.add_issue(repository, title, body, author=login, labels=labels)
        author = self.user(login)
        # GitHub promises no order, so send them in the one that is easier to get wrong.
        for label in issue.labels:
            await self._send(self.label_event("labeled", issue, author, label))
        await self._send(self.issue_event("opened", issue, author))
        return issue

    async def label(
        self, issue: Issue, login: str, name: str, *, deliver: bool = True
    ) -> Delivery | None:
        """Nothing is sent for a label that the issue has already."""
        label = self.add_label(issue.repository, name)
        if label in issue.labels:
            return None
        issue.labels.append(label)
        issue.updated_at = self.clock.second()
        event = self.label_event("labeled", issue, self.user(login), label)
        return await self._send(event, deliver)

    async def unlabel(
        self, issue: Issue, login: str, name: str, *, deliver: bool = True
    ) -> Delivery | None:
        issue.labels.remove(label := issue.repository.labels[name.lower()])
        issue.updated_at = self.clock.second()
        event = self.label_event("unlabeled", issue, self.user(login), label)
        return await self._send(event, deliver)

    async def edit(
        self,
        issue: Issue,
        login: str,
        *,
        title: str = "",
        body: str | None = None,
        deliver: bool = True,
    ) -> Delivery | None:
        before = {"title": issue.title, "body": issue.body}
        self.edit_issue(issue, title=title, body=body)
        changes = {
            name: {"from": old or ""} for name, old in before.items() if old != getattr(issue, name)
        }
        event = self.issue_event("edited", issue, self.user(login), changes=changes)
        return await self._send(event, deliver)

    async def close(self, issue: Issue, login: str, *, deliver: bool = True) -> Delivery | None:
        self.close_issue(issue)
        return await self._send(self.issue_event("closed", issue, self.user(login)), deliver)

    async def reopen(self, issue: Issue, login: str, *, deliver: bool = True) -> Delivery | None:
        issue.state, issue.closed_at, issue.updated_at = "open", None, self.clock.second()
        return await self._send(self.issue_event("reopened", issue, self.user(login)), deliver)

    async def delete(self, issue: Issue, login: str, *, deliver: bool = True) -> Delivery | None:
        issue.deleted = True
        return await self._send(self.issue_event("deleted", issue, self.user(login)), deliver)

    async def transfer(
        self, issue: Issue, login: str, to: Repository, *, deliver: bool = True
    ) -> Delivery | None:
        """The new issue is `issue.moved_to`. Its `opened` webhook is always sent at once."""
        labels = [name for name in issue.label_names if name.lower() in to.labels]
        new = self.add_issue(to, issue.title, issue.body, labels=labels, state=issue.state)
        new.user, new.comments, issue.comments = issue.user, issue.comments, []
        for comment in new.comments:
            comment.issue = new
        issue.moved_to = new
        sender, shapes = self.user(login), self.shapes
        old = {
            "old_issue": shapes.issue(issue),
            "old_repository": shapes.repository(issue.repository),
        }
        await self._send(self.issue_event("opened", new, sender, changes=old))
        changes = {"new_issue": shapes.issue(new), "new_repository": shapes.repository(to)}
        event = self.issue_event("transferred", issue, sender, changes=changes)
        return await self._send(event, deliver)

"""Actions on GitHub that send the App a webhook."""

from collections.abc import Mapping

from app.sandbox.accounts import Installation, User
from app.sandbox.content import Comment, Issue, Label, Repository
from app.sandbox.flows import Logins, Registrations
from app.sandbox.records import Delivery, Json
from app.sandbox.shapes import Shapes, identity, links
from app.sandbox.state import GitHubState
from app.sandbox.webhooks import Webhooks


class GitHubWithWebhooks(GitHubState):
    """GitHub's state, plus webhooks. Each action returns once its webhook has been answered."""

    def __init__(self, permissions: Mapping[str, str]) -> None:
        super().__init__(permissions)
        self.shapes = Shapes(self)
        self.webhooks = Webhooks(self)
        self.logins = Logins(self)
        self.registrations = Registrations(self)

    async def comment(
        self,
        issue: Issue,
        login: str | None,
        body: str,
        *,
        deliver: bool = True,
        bot: bool = False,
        association: str | None = None,
    ) -> Comment:
        """Post a comment. With `deliver=False`, its webhook is built now and sent by `deliver`."""
        if bot and login and not login.endswith("[bot]"):
            login += "[bot]"
        comment = self.add_comment(issue, login, body, association)
        comment.delivery = self.comment_event("created", comment, comment.user)
        if deliver and comment.delivery:
            await self.deliver(comment)
        return comment

    async def deliver(self, what: Comment | Delivery) -> int:
        """Send a webhook that was held back, or send one again under the same GUID."""
        delivery = what.delivery if isinstance(what, Comment) else what
        if delivery is None:
            raise ValueError("That comment has no webhook: the App could not hear of it.")
        return await self.webhooks.send(delivery)

    async def settle(self) -> None:
        """Wait for the webhooks that API calls have triggered, such as for the App's comments."""
        await self.webhooks.settle()

    async def edit_comment(
        self, comment: Comment, body: str, by: str | None = None
    ) -> Delivery | None:
        changes = {"body": {"from": comment.body}}
        comment.body, comment.updated_at = body, self.clock.second()
        sender = self.user(by) if by else comment.user
        return await self._send(self.comment_event("edited", comment, sender, changes=changes))

    async def delete_comment(self, comment: Comment, by: str | None = None) -> Delivery | None:
        comment.issue.comments.remove(self.comments.pop(comment.id))
        sender = self.user(by) if by else comment.user
        return await self._send(self.comment_event("deleted", comment, sender))

    def comment_event(
        self, action: str, comment: Comment, sender: User | None, **more: Json
    ) -> Delivery | None:
        details = {"action": action, **more, "comment": self.shapes.comment(comment)}
        return self._about_issue("issue_comment", comment.issue, sender, details)

    def issue_event(self, action: str, issue: Issue, sender: User, **more: Json) -> Delivery | None:
        """None for a pull request, for which GitHub sends `pull_request` instead."""
        if issue.pull_request:
            return None
        return self._about_issue("issues", issue, sender, {"action": action, **more})

    def label_event(self, action: str, issue: Issue, sender: User, label: Label) -> Delivery | None:
        return self.issue_event(
            action, issue, sender, label=self.shapes.label(issue.repository, label)
        )

    def _about_issue(
        self, event: str, issue: Issue, sender: User | None, details: Json
    ) -> Delivery | None:
        repository = issue.repository
        installation = self.installation_of(repository)
        if not installation or installation.suspended_at or event not in self.app.events:
            return None
        payload = {
            **details,
            "issue": self.shapes.issue(issue),
            "repository": self.shapes.repository(repository),
            **self._organization(repository.owner),
            "sender": self.shapes.user(sender or self.user("ghost")),
            "installation": identity("Installation", installation.id),
        }
        return self.webhooks.prepare(event, payload)

    async def install(self, owner: str) -> Installation:
        """Install the App on all of an account's repositories."""
        account = self.user(owner, "Organization")
        is_new = all(each.account != account for each in self.installations.values())
        installation = self.installation_on(account)
        owned = {key for key, each in self.repositories.items() if each.owner == account}
        added = owned - installation.repository_ids
        installation.repository_ids |= added
        if is_new:
            await self._send_installation_event("created", installation)
        elif added:
            await self._send_repositories_event("added", installation, added)
        return installation

    async def uninstall(self, owner: str) -> Delivery:
        installation = self._installed_on(owner)
        del self.installations[installation.id]
        for token in self.minted:
            token.revoked |= token.installation is installation
        return await self._send_installation_event("deleted", installation)

    async def suspend(self, owner: str) -> Delivery:
        installation = self._installed_on(owner)
        installation.suspended_at = self.clock.second()
        return await self._send_installation_event("suspend", installation)

    async def unsuspend(self, owner: str) -> Delivery:
        installation = self._installed_on(owner)
        installation.suspended_at = None
        return await self._send_installation_event("unsuspend", installation)

    async def remove_from_installation(self, repository: Repository) -> Delivery:
        installation = self._installed_on(repository.owner.login)
        installation.repository_ids.remove(repository.id)
        return await self._send_repositories_event("removed", installation, {repository.id})

    async def revoke_login(self, login: str) -> Delivery:
        """Revoke the user's authorization of the App."""
        user = self.user(login)
        for token in self.tokens.values():
            token.revoked |= token.via_app and token.user == user
        payload = {"action": "revoked", "sender": self.shapes.user(user)}
        delivery = self.webhooks.prepare("github_app_authorization", payload)
        await self.deliver(delivery)
        return delivery

    def _installed_on(self, owner: str) -> Installation:
        for installation in self.installations.values():
            if installation.account.login.lower() == owner.lower():
                return installation
        raise ValueError(f"The App is not installed on {owner}.")

    async def _send_installation_event(self, action: str, installation: Installation) -> Delivery:
        details = {"action": action, "repositories": self._names(installation.repository_ids)}
        return await self._send_about_installation("installation", installation, details)

    async def _send_repositories_event(
        self, action: str, installation: Installation, ids: set[int]
    ) -> Delivery:
        details = {
            "action": action,
            "repository_selection": "selected",
            "repositories_added": self._names(ids) if action == "added" else [],
            "repositories_removed": self._names(ids) if action == "removed" else [],
            "requester": None,
        }
        return await self._send_about_installation(
            "installation_repositories", installation, details
        )

    async def _send_about_installation(
        self, event: str, installation: Installation, details: Json
    ) -> Delivery:
        about = {
            "installation": self.shapes.installation(installation),
            "sender": self.shapes.user(self.app.owner),
        }
        delivery = self.webhooks.prepare(event, details | about)
        await self.deliver(delivery)
        return delivery

    async def _send(self, delivery: Delivery | None, deliver: bool = True) -> Delivery | None:
        if delivery and deliver:
            await self.deliver(delivery)
        return delivery

    def _names(self, ids: set[int]) -> list[Json]:
        return [self.shapes.repository_name(self.repositories[key]) for key in sorted(ids)]

    def _organization(self, owner: User) -> Json:
        if owner.type != "Organization":
            return {}
        url = f"{self.api_url}/orgs/{owner.login}"
        own = links(url, "events", "hooks", "issues", "members", "public_members", "repos")
        account = self.shapes.user(owner)
        shared = {key: account[key] for key in ("login", "id", "node_id", "avatar_url")}
        return {"organization": {**shared, "url": url, **own, "description": None}}

"""Decides, before a command runs, whether it may, under which policy, and with which writes."""

import asyncio
from collections.abc import Awaitable, Callable

from app.commands.grant import Grant, grant
from app.commands.parser import Command, parse
from app.commands.table import CommandName
from app.config.notify_settings import NotifySettings
from app.config.policy.document import InvalidPolicy
from app.config.policy.load import fallback_policies
from app.config.policy.model import Policy
from app.domain.events import CommandEvent, CommentEvent, LabelEvent
from app.domain.roles import LOWEST_ROLE, Role, role_from
from app.domain.writes import WriteScope
from app.errors import Failure
from app.github.app import GitHubApp
from app.github.auth import TokenAccess, TokenScope
from app.github.errors import Rejected
from app.github.policy_source import PolicySource, policy_reader
from app.github.reader import GitHubReader
from app.jobs.label_triggers import why_label_is_outdated
from app.jobs.uptime import Uptime
from app.markdown import code_excerpt
from app.publishing.chat.client import usable_address
from app.store.records import Admission, Status, Verdict


async def _no_earlier_policy(_repository_id: int) -> None:
    return None


class AdmissionControl:
    def __init__(
        self,
        github: GitHubApp,
        last_valid_policy: Callable[[int], Awaitable[Policy | None]] = _no_earlier_policy,
        notify_settings: NotifySettings | None = None,
    ) -> None:
        self._notify_settings = notify_settings or NotifySettings()
        self._last_valid_policy = last_valid_policy
        self._github = github
        self._policies = PolicySource()
        self._uptime = Uptime(github.clock)

    async def admit(self, event: CommandEvent, *, repeated: bool) -> Admission | Verdict:
        """Stores nothing. A `Verdict` ends the command without any reply or reaction."""
        reader = self._github.reader(event.installation_id, event.repository.id)
        if isinstance(event, LabelEvent):
            return await self._admit_label(reader, event, repeated=repeated)
        return await self._admit_comment(reader, event, repeated=repeated)

    def _is_late(self, event: CommandEvent, *, repeated: bool) -> bool:
        """Only a late trigger is looked up again: GitHub's API may not show a new one yet.

        Ask this after a request to GitHub, since its answers set the clock.
        """
        return repeated or self._uptime.is_late(event.trigger)

    async def _admit_comment(
        self, reader: GitHubReader, event: CommentEvent, *, repeated: bool
    ) -> Admission | Verdict:
        role = await _role_of_sender(reader, event)
        if role < LOWEST_ROLE:
            return _role_too_low(role)
        if self._is_late(event, repeated=repeated) and not await _comment_exists(reader, event):
            reason = "The comment was deleted before its command could run."
            return Verdict(status=Status.REFUSED, code="comment-deleted", reason=reason)
        commit, policies, problem = await self._load_policy(event)
        for policy in policies:
            command = await asyncio.to_thread(parse, event.comment.body, policy.command_table)
            if command:
                return await self._grant(event, command, role, policy, problem, commit)
        return problem or _ignored_verdict("no-command", "The comment holds no command of ours.")

    async def _admit_label(
        self, reader: GitHubReader, event: LabelEvent, *, repeated: bool
    ) -> Admission | Verdict:
        """Most labels are no triggers, so the policy is read before the role."""
        commit, policies, problem = await self._load_policy(event)
        policy = next((each for each in policies if each.triggers.has_label(event.label)), None)
        if policy is None:
            unlisted = f"The policy has no {code_excerpt(event.label)} in `triggers.labels`."
            return _ignored_verdict("not-a-trigger", problem.reason if problem else unlisted)
        if not policy.has_built_in(CommandName.PLAN):
            return _ignored_verdict("plan-disabled", "The policy disables `/plan`.")
        # An issue form sets its labels in the name of whoever fills it in.
        role = await _role_of_sender(reader, event)
        if role < LOWEST_ROLE:
            return _role_too_low(role)
        is_late = self._is_late(event, repeated=repeated)
        if is_late and (outdated := await why_label_is_outdated(reader, event)):
            return outdated
        bare_plan = Command(name=CommandName.PLAN)
        return await self._grant(event, bare_plan, role, policy, problem, commit)

    async def _grant(
        self,
        event: CommandEvent,
        command: Command,
        role: Role,
        policy: Policy,
        problem: Verdict | None,
        commit: str | None,
    ) -> Admission | Verdict:
        if all(role < row.role for row in policy.command_table.rows):
            return problem or _role_too_low(role)
        granted = grant(command, role, policy.requirement(command.name).role, policy.command_table)
        return await self._check_teams(
            event,
            Admission(
                command=command,
                role=role,
                grant=granted,
                policy=policy,
                policy_problem=problem,
                notify_problem=await self._notify_problem(event.repository.full_name, granted),
                commit=commit,
            ),
        )

    async def _load_policy(
        self, event: CommandEvent
    ) -> tuple[str | None, tuple[Policy, ...], Verdict | None]:
        repository = event.repository
        reader = policy_reader(self._github, event.installation_id, repository)
        try:
            commit = await reader.head(repository)
            return commit, (await self._policies.load(reader, repository, commit),), None
        except InvalidPolicy as invalid:
            reason = f"Planning is `blocked`. {invalid}"
            problem = Verdict(status=Status.REFUSED, code=invalid.code, reason=reason)
        except Failure as failure:
            if isinstance(event, LabelEvent):  # No reply is due, so an outage can be waited out.
                raise
            reason = f"The repository's policy could not be fetched. {failure}"
            problem = Verdict(status=Status.FAILED, code=failure.code, reason=reason)
        last_valid = await self._last_valid_policy(repository.id)
        return None, fallback_policies(last_valid), problem

    async def _notify_problem(self, repository: str, granted: Grant) -> Verdict | None:
        if WriteScope.NOTIFY not in granted.writes:
            return None
        try:
            await usable_address(self._notify_settings, repository)
        except Failure as failure:
            reason = f"{failure} Until then, give the command without `--notify`."
            return Verdict(status=Status.REFUSED, code=failure.code, reason=reason)
        return None

    async def _check_teams(self, event: CommandEvent, admission: Admission) -> Admission:
        teams = admission.policy.requirement(admission.command.name).teams
        if not (teams and admission.grant.permitted):
            return admission
        scope = TokenScope(event.installation_id, event.repository.id, TokenAccess.TEAMS)
        reader = GitHubReader(self._github.api(scope))
        try:
            for organization, _, slug in (team.partition("/") for team in teams):
                if await reader.is_team_member(organization, slug, event.sender):
                    return admission
        except Rejected as rejection:
            reason = f"The policy requires a team, so the App needs `members: read`. {rejection}"
            problem = Verdict(status=Status.FAILED, code="teams-unreadable", reason=reason)
            reply_only = admission.grant.writes & {WriteScope.COMMENT}
            granted = Grant(permitted=True, writes=reply_only)
            return admission.model_copy(update={"team_problem": problem, "grant": granted})
        return admission.model_copy(update={"grant": Grant()})


async def _role_of_sender(reader: GitHubReader, event: CommandEvent) -> Role:
    return role_from(*await reader.permission(event.repository.full_name, event.sender))


def _role_too_low(role: Role) -> Verdict:
    return _ignored_verdict("role-too-low", f"The sender's role, `{role}`, is too low.")


async def _comment_exists(reader: GitHubReader, event: CommentEvent) -> bool:
    return await reader.comment(event.repository.full_name, event.comment.id) is not None


def _ignored_verdict(code: str, reason: str) -> Verdict:
    return Verdict(status=Status.IGNORED, code=code, reason=reason)

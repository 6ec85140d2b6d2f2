"""What answers while a repository's own policy cannot be used. Nothing is planned under it."""

from app.commands.roles import Role
from app.commands.table import BUILT_IN
from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy, Requirement


def stand_ins(last_valid: Policy | None) -> tuple[Policy, ...]:
    """Policies under which to read a comment, so that whoever typed a command can learn the cause.

    The last valid one knows the repository's prefixes, and that another bot owns the bare words.
    Without one, the broken file may have asked for the usual prefix.
    """
    if last_valid:
        return (_for_writers_only(last_valid),)
    built_in = built_in_policy()
    names = tuple(row.name for row in BUILT_IN.rows)
    prefixed = built_in.commands.model_copy(update={"prefixed": names})
    return built_in, built_in.model_copy(update={"commands": prefixed})


def _for_writers_only(policy: Policy) -> Policy:
    requirements = policy.requirements | {
        row.name: Requirement(role=max(row.role, Role.WRITE), teams=row.teams)
        for row in policy.vocabulary.rows
    }
    return policy.model_copy(update={"requirements": requirements})

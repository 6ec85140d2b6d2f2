"""A person's role on a repository."""

from enum import Enum
from functools import total_ordering


@total_ordering
class Role(Enum):
    """GitHub's roles, ordered from the least access to the most."""

    NONE = "none"
    READ = "read"
    TRIAGE = "triage"
    WRITE = "write"
    MAINTAIN = "maintain"
    ADMIN = "admin"

    def __lt__(self, other: "Role") -> bool:
        order = list(Role)
        return order.index(self) < order.index(other)

    def __str__(self) -> str:
        return self.value


DEFAULT_ROLE = Role.WRITE
LOWEST_ROLE = Role.TRIAGE
"""No policy can allow a lower role, because everybody has `read` on a public repository."""

_NAMED = {role.value: role for role in Role} | {"pull": Role.READ, "push": Role.WRITE}


def role_from(permission: str | None, role_name: str | None) -> Role:
    """The role in a response of the collaborator endpoint.

    `permission` reports maintain as write and triage as read, so `role_name` is preferred. For an
    organization's custom role, `permission` gives the base role.
    """
    return _NAMED.get(role_name or "") or _NAMED.get(permission or "", Role.NONE)

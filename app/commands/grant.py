"""The write rule: the only place where a command becomes permission to write."""

from app.commands.parser import Command
from app.commands.table import BUILT_IN, OPTION_WRITES, CommandTable
from app.domain.roles import LOWEST_ROLE, Role
from app.domain.writes import WriteScope
from app.values import Value


class Grant(Value):
    permitted: bool = False
    """Whether the author may use the command at all. If not, nothing is posted or labelled."""
    writes: frozenset[WriteScope] = frozenset()


def grant(command: Command, role: Role, required: Role, table: CommandTable = BUILT_IN) -> Grant:
    """Decide, before any model call, every write that this command may ever cause."""
    if role < max(required, LOWEST_ROLE):
        return Grant()
    writes = _requested_writes(command, table)
    return Grant(
        permitted=True, writes=writes & {WriteScope.COMMENT} if command.refusal else writes
    )


def _requested_writes(command: Command, table: CommandTable) -> frozenset[WriteScope]:
    spec = table.named(command.name)
    by_option = frozenset(OPTION_WRITES[o] for o in command.options if o in OPTION_WRITES)
    return by_option | spec.own_writes if spec else by_option

"""The policy that is in effect for one repository. It is stored, so field names must stay."""

import re
import unicodedata
from dataclasses import replace
from typing import Literal, TypeVar

from app.commands.table import BUILT_IN, RESERVED_NAMES, ArgumentKind, CommandSpec, CommandTable
from app.domain.revision import Readiness
from app.domain.roles import Role
from app.values import Value

LimitsT = TypeVar("LimitsT", bound=Value)


def normalize_label(label: str) -> str:
    """A pasted no-break space or a decomposed accent would duplicate an existing label."""
    return " ".join(unicodedata.normalize("NFC", label).split())


def label_key(label: str) -> str:
    """The same for two spellings of one label. GitHub ignores letter case in a label's name."""
    return normalize_label(label).casefold()


class PolicyOrigin(Value):
    origin: Literal["repository", "organization", "built-in"]
    name: str
    """The policy's file, or `built-in`. Plans and `/plan-status` show it."""


class Instructions(Value):
    planning: str = ""
    triage: str = ""


class Sections(Value):
    plan: tuple[str, ...]
    design: tuple[str, ...]


class State(Value):
    name: str
    means: Readiness
    label: str
    color: str
    """Six hexadecimal digits, with no `#`, as GitHub takes them."""
    hint: str
    entry: bool
    """Whether new revisions and built-in commands lead here. Each readiness has one such state."""


class Signal(Value):
    name: str
    help: str
    sources: tuple[str, ...]
    target: str | None
    """None where the signal is only recorded, and the plan stays where it is."""


class Approvals(Value):
    count: int
    requester_counts: bool
    requires: tuple[str, ...]
    """Signals that a revision must have been given first."""
    refuse_stale: bool = False


class Commands(Value):
    disabled: tuple[str, ...]
    prefix: str
    prefixed: tuple[str, ...]


class Triggers(Value):
    labels: tuple[str, ...] = ()
    """Adding one of these to an issue starts a private draft."""

    def has_label(self, name: str) -> bool:
        return label_key(name) in map(label_key, self.labels)


class Requirement(Value):
    role: Role
    teams: tuple[str, ...] = ()
    """Each is `organization/slug`. Where there are any, the author must also be in one of them."""


class PolicyLimits(Value):
    tool_turns: int | None = None
    deep_tool_turns: int | None = None
    calls: int | None = None
    dollars: float | None = None
    deadline_seconds: float | None = None
    context_tokens: int | None = None

    def lower(self, operator: LimitsT) -> LimitsT:
        """The operator's limits of the same names, lowered to these. None is ever raised."""
        ours, theirs = self.model_dump(exclude_none=True), operator.model_dump(exclude_none=True)
        lowered = {name: min(value, theirs.get(name, value)) for name, value in ours.items()}
        return operator.model_copy(update=lowered)


class Policy(Value):
    source: PolicyOrigin
    instructions: Instructions
    sections: Sections
    states: tuple[State, ...]
    signals: tuple[Signal, ...]
    approvals: Approvals
    requirements: dict[str, Requirement]
    """Read it through `requirement`: a stored policy lacks the commands that were added since."""
    commands: Commands
    triggers: Triggers = Triggers()
    reactions: bool
    images: bool = True
    """Where this policy is a repository's, the organization's can still forbid images."""
    hidden_paths: tuple[str, ...]
    """Patterns as in `.gitignore`."""
    limits: PolicyLimits
    footer: str

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def labels(self) -> tuple[str, ...]:
        """Every readiness label: setting one takes off the others."""
        return tuple(state.label for state in self.states)

    @property
    def command_table(self) -> CommandTable:
        built_in = (row for row in BUILT_IN.rows if not self._is_shadowed(row.name))
        rows = (*built_in, *map(self._row, self.signals))
        return CommandTable(
            tuple(
                self._with_requirements(row)
                for row in rows
                if not self._is_listed(row.name, self.commands.disabled)
            )
        )

    def requirement(self, command: str) -> Requirement:
        """Who may give a command or signal. A name that nothing defines needs the highest role."""
        if command in self.requirements:
            return self.requirements[command]
        row = BUILT_IN.named(command)
        if row and row.follows:
            return self.requirement(row.follows)
        return Requirement(role=row.role if row else Role.ADMIN)

    def state(self, name: str) -> State | None:
        return next((state for state in self.states if state.name == name), None)

    def entry(self, readiness: Readiness) -> State:
        return next(state for state in self.states if state.means is readiness and state.entry)

    def signal(self, name: str) -> Signal | None:
        return next((signal for signal in self.signals if signal.name == name), None)

    def has_built_in(self, command: str) -> bool:
        """Whether a built-in command is available: not disabled, and not shadowed by a signal."""
        return self.signal(command) is None and self.command_table.named(command) is not None

    def is_approval(self, command: str) -> bool:
        """Whether it is `/approve`, or a signal into a state that means approved."""
        return command == "approve" or self._leads_to(command) is Readiness.APPROVED

    def is_block(self, command: str) -> bool:
        return command == "block" or self._leads_to(command) is Readiness.BLOCKED

    def names_revision(self, command: str) -> bool:
        """Whether it is for one exact revision: an approval, or a signal that approval needs."""
        return (
            self.is_approval(command)
            or command in self.approvals.requires
            or self._is_gate(command)
        )

    def word(self, command: str) -> str:
        """The command as it is typed here. A disabled `/approve` gives the approving signal."""
        if command == "approve" and command in self.commands.disabled:
            command = next((s.name for s in self.signals if self.is_approval(s.name)), command)
        return f"/{self._prefix(command)}{command}"

    def respell(self, text: str) -> str:
        """Rewrite each command that starts a code span to the way it is typed here."""
        return re.sub(r"(?<=`)/([a-z][a-z0-9-]*)(?=[ `])", lambda found: self.word(found[1]), text)

    def _is_shadowed(self, command: str) -> bool:
        """Whether the policy already uses an unreserved command's name, prefixed or not."""
        if command in RESERVED_NAMES:
            return False
        names = {*RESERVED_NAMES, *(signal.name for signal in self.signals)}
        words = {self._prefix(name) + name for name in names}
        return command in names or self._prefix(command) + command in words

    def _is_gate(self, command: str) -> bool:
        """Whether `/approve` is disabled and this signal leads to a state that allows approval."""
        signal = self.signal(command)
        ready = {name for s in self.signals if self.is_approval(s.name) for name in s.sources}
        opens = signal and signal.target in ready and not ready.issuperset(signal.sources)
        return bool(opens) and "approve" in self.commands.disabled

    def _leads_to(self, command: str) -> Readiness | None:
        signal = self.signal(command)
        target = self.state(signal.target) if signal and signal.target else None
        return target.means if target else None

    def _prefix(self, command: str) -> str:
        return self.commands.prefix if self._is_listed(command, self.commands.prefixed) else ""

    def _is_listed(self, command: str, names: tuple[str, ...]) -> bool:
        """Whether the list has it, or the command that it follows. A signal follows none."""
        row = None if self.signal(command) else BUILT_IN.named(command)
        return command in names or bool(row and row.follows in names)

    def _row(self, signal: Signal) -> CommandSpec:
        if self.names_revision(signal.name):
            return CommandSpec(signal.name, signal.help, ArgumentKind.REVISION)
        if self.is_block(signal.name):
            return CommandSpec(signal.name, signal.help, ArgumentKind.TEXT, "reason")
        return CommandSpec(signal.name, signal.help, ArgumentKind.OPTIONAL_TEXT, "remark")

    def _with_requirements(self, row: CommandSpec) -> CommandSpec:
        needed = self.requirement(row.name)
        return replace(row, role=needed.role, teams=needed.teams, prefix=self._prefix(row.name))

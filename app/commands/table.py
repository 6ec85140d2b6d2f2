"""The one table of commands: grammar, default role, help text and possible writes."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from app.domain.roles import DEFAULT_ROLE, Role
from app.domain.writes import WriteScope


class CommandName(StrEnum):
    """One member for each built-in command. A member without a handler fails the type check."""

    PLAN = "plan"
    REVISE = "revise"
    PLAN_ASK = "plan-ask"
    APPROVE = "approve"
    PUBLISH = "publish"
    BLOCK = "block"
    REOPEN_PLAN = "reopen-plan"
    TRIAGE = "triage"
    PLAN_SPLIT = "plan-split"
    PLAN_CHECK = "plan-check"
    PLAN_CANCEL = "plan-cancel"
    PLAN_STATUS = "plan-status"
    PLAN_HELP = "plan-help"


class Option(StrEnum):
    DEEP = "deep"
    TRIAGE = "triage"
    DESIGN = "design"
    COMMENT = "comment"
    LABEL = "label"
    ASSIGN = "assign"
    NOTIFY = "notify"


OPTION_WRITES = {
    Option.COMMENT: WriteScope.COMMENT,
    Option.LABEL: WriteScope.LABEL,
    Option.ASSIGN: WriteScope.ASSIGN,
    Option.NOTIFY: WriteScope.NOTIFY,
}

OPTION_HELP = {
    Option.DEEP: "Allow a longer investigation",
    Option.TRIAGE: "Run triage first, and hand its result to the planner",
    Option.DESIGN: "Revise the design alone, and keep the action plan as it is",
    Option.COMMENT: "Post the result, or the reason that the command failed or was refused",
    Option.LABEL: "Set the readiness label and take off the others; "
    "in triage, add the suggested labels that already exist",
    Option.ASSIGN: "Add the suggested owner, keeping present assignees",
    Option.NOTIFY: "Send one message to the team's chat when the command is done",
}


class ArgumentKind(Enum):
    """What follows a command, besides its options."""

    NOTHING = auto()
    OPTIONAL_TEXT = auto()
    TEXT = auto()
    REVISION = auto()
    PULL_REQUEST = auto()


STATE_OPTIONS = (Option.COMMENT, Option.LABEL, Option.NOTIFY)


@dataclass(frozen=True)
class CommandSpec:
    name: str
    help: str
    takes: ArgumentKind = ArgumentKind.NOTHING
    text_name: str = ""
    """The name of the command's text argument in the help."""
    takes_steps: bool = False
    """Whether groups of steps may follow the revision number."""
    options: tuple[Option, ...] = STATE_OPTIONS
    own_writes: frozenset[WriteScope] = frozenset()
    """The writes that the command asks for without any option."""
    skips_queue: bool = False
    """Whether the command runs at once, even during another run or while the policy is invalid."""
    role: Role = DEFAULT_ROLE
    teams: tuple[str, ...] = ()
    """If any are given, the author must also belong to one of them."""
    prefix: str = ""
    follows: str | None = None
    """The command whose role, teams and prefix it takes, and with which it is switched off.

    A policy that was written before this command existed then keeps its meaning.
    """

    @property
    def word(self) -> str:
        """The command as it is typed."""
        return f"/{self.prefix}{self.name}"


_POSTS = frozenset({WriteScope.COMMENT})

COMMANDS = (
    CommandSpec(
        CommandName.PLAN,
        "Investigate, then write an action plan and a design. Used again, it starts afresh",
        ArgumentKind.OPTIONAL_TEXT,
        "guidance",
        options=(*STATE_OPTIONS, Option.DEEP, Option.TRIAGE),
    ),
    CommandSpec(
        CommandName.REVISE,
        "Change the latest revision as the feedback asks",
        ArgumentKind.TEXT,
        "feedback",
        options=(*STATE_OPTIONS, Option.DESIGN),
    ),
    CommandSpec(
        CommandName.PLAN_ASK,
        "Answer a question from the code and the plan. It makes no revision and voids nothing",
        ArgumentKind.TEXT,
        "question",
        options=(Option.COMMENT,),
        follows=CommandName.PLAN,
    ),
    CommandSpec(
        CommandName.APPROVE,
        "Accept one exact revision. This authorizes no implementation",
        ArgumentKind.REVISION,
    ),
    CommandSpec(
        CommandName.PUBLISH,
        "Post a stored revision, with no model call",
        ArgumentKind.REVISION,
        own_writes=_POSTS,
    ),
    CommandSpec(
        CommandName.BLOCK,
        "Block the plan, through any revisions, until it is reopened",
        ArgumentKind.TEXT,
        "reason",
    ),
    CommandSpec(CommandName.REOPEN_PLAN, "Take a blocked or approved plan back to review"),
    CommandSpec(
        CommandName.TRIAGE,
        "Give the kind of issue, likely duplicates, and suggested labels and owners",
        ArgumentKind.OPTIONAL_TEXT,
        "guidance",
        options=(*STATE_OPTIONS, Option.ASSIGN),
    ),
    CommandSpec(
        CommandName.PLAN_SPLIT,
        "Create one sub-issue for each step of the approved revision, or for each group named",
        ArgumentKind.REVISION,
        takes_steps=True,
        options=(Option.COMMENT,),
        own_writes=frozenset({WriteScope.SUB_ISSUES}),
    ),
    CommandSpec(
        CommandName.PLAN_CHECK,
        "Compare a pull request with the approved revision",
        ArgumentKind.PULL_REQUEST,
        options=(Option.COMMENT, Option.NOTIFY),
    ),
    CommandSpec(
        CommandName.PLAN_CANCEL,
        "Stop this issue's running and queued work",
        options=(Option.COMMENT,),
        skips_queue=True,
    ),
    CommandSpec(
        CommandName.PLAN_STATUS,
        "Post where the plan stands, and what became of the last commands",
        own_writes=_POSTS,
        skips_queue=True,
    ),
    CommandSpec(
        CommandName.PLAN_HELP,
        "Post the list of commands",
        options=(Option.COMMENT,),
        own_writes=_POSTS,
        skips_queue=True,
    ),
)

RESERVED_NAMES = frozenset(
    {
        "plan",
        "revise",
        "approve",
        "publish",
        "block",
        "reopen-plan",
        "triage",
        "plan-split",
        "plan-check",
        "plan-cancel",
        "plan-status",
        "plan-help",
    }
)
"""No signal may have these names. Never add one: a repository may already have such a signal."""


@dataclass(frozen=True)
class CommandTable:
    """The commands that one repository accepts, after its policy is applied."""

    rows: tuple[CommandSpec, ...]

    def named(self, name: str) -> CommandSpec | None:
        return next((row for row in self.rows if row.name == name), None)

    def typed(self, word: str) -> CommandSpec | None:
        return next((row for row in self.rows if row.word == word.lower()), None)


BUILT_IN = CommandTable(COMMANDS)

"""The one table of commands: grammar, default role, help text and possible writes."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from app.commands.roles import DEFAULT_ROLE, Role


class Write(StrEnum):
    COMMENT = "comment"
    LABEL = "label"
    ASSIGN = "assign"
    SUB_ISSUES = "sub-issues"


class Option(StrEnum):
    DEEP = "deep"
    TRIAGE = "triage"
    DESIGN = "design"
    COMMENT = "comment"
    LABEL = "label"
    ASSIGN = "assign"


OPTION_WRITES = {
    Option.COMMENT: Write.COMMENT,
    Option.LABEL: Write.LABEL,
    Option.ASSIGN: Write.ASSIGN,
}

OPTION_HELP = {
    Option.DEEP: "Allow a longer investigation",
    Option.TRIAGE: "Run triage first, and hand its result to the planner",
    Option.DESIGN: "Revise the design alone, and keep the action plan as it is",
    Option.COMMENT: "Post the result, or the reason that the command failed or was refused",
    Option.LABEL: "Set the readiness label and take off the others; "
    "in triage, add the suggested labels that already exist",
    Option.ASSIGN: "Add the suggested owner, keeping present assignees",
}


class Takes(Enum):
    """What follows a command, besides its options."""

    NOTHING = auto()
    OPTIONAL_TEXT = auto()
    TEXT = auto()
    REVISION = auto()
    PULL_REQUEST = auto()


STATE_OPTIONS = (Option.COMMENT, Option.LABEL)


@dataclass(frozen=True)
class Row:
    name: str
    help: str
    takes: Takes = Takes.NOTHING
    text_name: str = ""
    """What the help calls the text that it takes."""
    options: tuple[Option, ...] = STATE_OPTIONS
    own_writes: frozenset[Write] = frozenset()
    """What it asks for by itself, with no option."""
    skips_queue: bool = False
    """It never waits behind a run, and still works while the policy is invalid."""
    role: Role = DEFAULT_ROLE
    teams: tuple[str, ...] = ()
    """Where there are any, the author must also belong to one of them."""
    prefix: str = ""

    @property
    def word(self) -> str:
        """The command as it is typed."""
        return f"/{self.prefix}{self.name}"


_POSTS = frozenset({Write.COMMENT})

COMMANDS = (
    Row(
        "plan",
        "Investigate, then write an action plan and a design. Used again, it starts afresh",
        Takes.OPTIONAL_TEXT,
        "guidance",
        options=(*STATE_OPTIONS, Option.DEEP, Option.TRIAGE),
    ),
    Row(
        "revise",
        "Change the latest revision as the feedback asks",
        Takes.TEXT,
        "feedback",
        options=(*STATE_OPTIONS, Option.DESIGN),
    ),
    Row("approve", "Accept one exact revision. This authorizes no implementation", Takes.REVISION),
    Row("publish", "Post a stored revision, with no model call", Takes.REVISION, own_writes=_POSTS),
    Row(
        "block", "Block the plan, through any revisions, until it is reopened", Takes.TEXT, "reason"
    ),
    Row("reopen-plan", "Take a blocked or approved plan back to review"),
    Row(
        "triage",
        "Give the kind of issue, likely duplicates, and suggested labels and owners",
        Takes.OPTIONAL_TEXT,
        "guidance",
        options=(*STATE_OPTIONS, Option.ASSIGN),
    ),
    Row(
        "plan-split",
        "Create one sub-issue for each step of the approved revision",
        Takes.REVISION,
        options=(Option.COMMENT,),
        own_writes=frozenset({Write.SUB_ISSUES}),
    ),
    Row(
        "plan-check",
        "Compare a pull request with the approved revision",
        Takes.PULL_REQUEST,
        options=(Option.COMMENT,),
    ),
    Row(
        "plan-cancel",
        "Stop this issue's running and queued work",
        options=(Option.COMMENT,),
        skips_queue=True,
    ),
    Row(
        "plan-status",
        "Post where the plan stands, and what became of the last commands",
        own_writes=_POSTS,
        skips_queue=True,
    ),
    Row(
        "plan-help",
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
class Vocabulary:
    """The commands that one repository answers to: the table, as its policy shapes it."""

    rows: tuple[Row, ...]

    def named(self, name: str) -> Row | None:
        return next((row for row in self.rows if row.name == name), None)

    def typed(self, word: str) -> Row | None:
        return next((row for row in self.rows if row.word == word.lower()), None)


BUILT_IN = Vocabulary(COMMANDS)

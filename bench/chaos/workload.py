"""The commands of a run. Their expected writes are listed here, independently of the parser."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from app.sandbox.content import Comment, Issue, Reaction, Repository
from app.sandbox.github import Sandbox
from app.sandbox.records import Delivery
from tests.support.deployment import FILES, POLICY, ROLES, SOURCE

INSTALLATIONS = 4
SUGGESTED_LABEL = "bug"
MAINTAINER = "maintainer"
STRANGER = "stranger"
NOISY = "noisy"
"""The account whose calls to GitHub are made to wait."""
PULL_REQUEST = 1
"""The number of each repository's pull request."""
LABEL = "label"
"""The kind of a command that is a label from the policy's `triggers.labels`, not a comment."""
TRIGGER_LABELS = ("needs-plan", "ready")
ADDED_LINE = "+    for _ in range(LIMIT):"


class CommandKind(NamedTuple):
    weight: int
    options: tuple[str, ...] = ("comment", "label")
    own_write: str | None = None


MIX = {
    "/plan": CommandKind(20),
    "/plan --triage": CommandKind(4),
    "/revise": CommandKind(20),
    "/plan-ask": CommandKind(8, ("comment",)),
    "/triage": CommandKind(9, ("comment", "label", "assign")),
    "/approve": CommandKind(4),
    "/block": CommandKind(5),
    "/reopen-plan": CommandKind(6),
    "/publish": CommandKind(11, ("label",), "comment"),
    "/plan-status": CommandKind(9, (), "comment"),
    "/plan-help": CommandKind(3, (), "comment"),
    "/plan-cancel": CommandKind(3, ("comment",)),
    "/plan-split": CommandKind(3, ("comment",), "sub-issue"),
    "/plan-check": CommandKind(3, ("comment",)),
    LABEL: CommandKind(0, ()),
    "/plan --misspelt": CommandKind(3, ("comment",)),
}
NEVER_NOTIFIES = (
    LABEL,
    "/plan-ask",
    "/plan-help",
    "/plan-cancel",
    "/plan-split",
    "/plan --misspelt",
)
TAKES_TEXT = (LABEL, "/plan", "/revise", "/plan-ask", "/triage", "/block", "/plan-check")


@dataclass(frozen=True)
class AddedLabel:
    """Takes the place of a command's comment, so that every requirement covers labels too."""

    id: int
    created_at: int
    delivery: Delivery
    reactions: tuple[Reaction, ...] = ()
    reaction_names: tuple[str, ...] = ()


@dataclass(eq=False)
class SentCommand:
    number: int
    issue: Issue
    sender: str
    kind: str
    options: frozenset[str]
    comment: Comment | AddedLabel = field(init=False)

    @property
    def word(self) -> str:
        return self.kind.split()[0]

    @property
    def body(self) -> str:
        """The number reaches the model in the guidance, and so identifies the command's calls."""
        text = [f"command-{self.number}"] if self.word in TAKES_TEXT else []
        pull = [f"#{PULL_REQUEST}"] if self.word == "/plan-check" else []
        return " ".join([self.kind, *(f"--{name}" for name in sorted(self.options)), *pull, *text])

    @property
    def is_made_to_wait(self) -> bool:
        """On a slow machine that may last past its deadline."""
        return self.issue.repository.owner.login == NOISY

    def asks_for(self, write: str) -> bool:
        return self.sender != STRANGER and write in {*self.options, MIX[self.kind].own_write}

    def __str__(self) -> str:
        return f"command {self.number}, `{self.body}` on {name_of(self.issue)}"


def name_of(issue: Issue) -> str:
    return f"{issue.repository.full_name}#{issue.number}"


def command_number_in(prompt: str, task: str) -> int:
    """The highest number, because a prompt also holds older commands, but never newer ones."""
    if task == "triage":
        # It is shown other issues too, whose texts hold the numbers of their labels.
        prompt = re.sub(rf" {LABEL} command-\d+", "", prompt)
    return max(map(int, re.findall(r"command-(\d+)", prompt)))


def open_issues(github: Sandbox, count: int) -> list[Issue]:
    files = FILES | {".github/CODEOWNERS": f"/{SOURCE} @colleague\n"}
    files[POLICY] = f"triggers:\n  labels: [{', '.join(TRIGGER_LABELS)}]\n"
    repositories = [
        github.add_repository(f"team-{number}/client", files, roles=ROLES)
        for number in range(INSTALLATIONS)
    ]
    for repository in repositories:
        github.add_label(repository, SUGGESTED_LABEL)
        patch = f"@@ -2,1 +2,1 @@\n-    while True:\n{ADDED_LINE}"
        github.add_pull_request(repository, "Bound the loop", files={SOURCE: patch})
    return [open_issue(github, repositories[n % INSTALLATIONS]) for n in range(count)]


def open_issue(github: Sandbox, repository: Repository) -> Issue:
    title = f"Fault {len(repository.issues) + 1}"
    return github.add_issue(repository, title, "`fetch` retries for ever.")


def generated_files(count: int) -> dict[str, str]:
    """Python modules of about 3 KB, no two alike."""
    function = "def step_{0}_{1}(order):\n    return order.total_{1} * rate_{0}(order) + {1}\n\n\n"
    return {
        f"lib/part_{n // 100}/module_{n}.py": "".join(function.format(n, k) for k in range(40))
        for n in range(count)
    }


def generate_commands(issues: list[Issue], numbers: range, random: Random) -> list[SentCommand]:
    """Commands come in bursts, so that several are unfinished on one issue at once."""
    commands: list[SentCommand] = []
    turns: list[Issue] = []
    while len(commands) < len(numbers):
        turns = turns or random.sample(issues, len(issues))
        issue = turns.pop()
        is_new = all(command.issue is not issue for command in commands)
        for kind in _burst(random, is_first=is_new):
            options = frozenset(option for option in MIX[kind].options if random.random() < 0.55)
            if len(commands) % 2 and kind not in NEVER_NOTIFIES:
                options |= {"notify"}
            sender = STRANGER if random.random() < 0.04 else MAINTAINER
            commands.append(
                SentCommand(numbers.start + len(commands), issue, sender, kind, options)
            )
    return commands[: len(numbers)]


def _burst(random: Random, *, is_first: bool) -> list[str]:
    """An issue starts with `/plan` or labels. Later bursts may approve, split and check it."""
    if random.random() < (0.4 if is_first else 0.1):
        return [LABEL] * random.randint(1, len(TRIGGER_LABELS))
    kinds = random.choices(
        list(MIX), [each.weight for each in MIX.values()], k=random.randint(0, 3)
    )
    if is_first:
        return ["/plan", *kinds]
    return ["/approve", "/plan-split", "/plan-check", *kinds] if random.random() < 0.3 else kinds

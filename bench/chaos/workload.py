"""What people ask for. The writes that each command calls for are stated here, not parsed."""

import re
from dataclasses import dataclass, field
from random import Random

from app.sandbox.content import Comment, Issue
from app.sandbox.github import Sandbox
from tests.support.deployment import FILES, ROLES, SOURCE

INSTALLATIONS = 4
SUGGESTED_LABEL = "bug"
STRANGER = "stranger"
ALWAYS_POSTS = ("/publish", "/plan-status", "/plan-help")

# The command, how often it is given, and the write options that it may carry.
MIX = (
    ("/plan", 22, ("comment", "label")),
    ("/plan --triage", 3, ("comment", "label")),
    ("/revise", 17, ("comment", "label")),
    ("/triage", 8, ("comment", "label", "assign")),
    ("/approve", 10, ("comment", "label")),
    ("/block", 5, ("comment", "label")),
    ("/reopen-plan", 5, ("comment", "label")),
    ("/publish", 10, ("label",)),
    ("/plan-status", 8, ()),
    ("/plan-help", 3, ()),
    ("/plan-cancel", 3, ("comment",)),
    ("/plan --misspelt", 2, ("comment",)),
)
TAKES_TEXT = ("/plan", "/revise", "/triage", "/block")


@dataclass(eq=False)
class Order:
    number: int
    issue: Issue
    sender: str
    command: str
    options: frozenset[str]
    comment: Comment = field(init=False)

    @property
    def word(self) -> str:
        return self.command.split()[0]

    @property
    def body(self) -> str:
        """Its number reaches the model in the guidance, and so tells whose request that is."""
        text = [f"order-{self.number}"] if self.word in TAKES_TEXT else []
        return " ".join([self.command, *(f"--{name}" for name in sorted(self.options)), *text])

    def asks_for(self, write: str) -> bool:
        posts = write == "comment" and self.word in ALWAYS_POSTS
        return self.sender != STRANGER and (posts or write in self.options)

    def __str__(self) -> str:
        return f"order {self.number}, `{self.body}` on {self.issue.title}"


def order_number_in(prompt: str) -> int:
    """A run reads older commands too, but none that is newer than its own."""
    return max(map(int, re.findall(r"order-(\d+)", prompt)))


def open_issues(github: Sandbox, count: int) -> list[Issue]:
    files = FILES | {".github/CODEOWNERS": f"/{SOURCE} @colleague\n"}
    repositories = [
        github.add_repository(f"team-{number}/client", files, roles=ROLES)
        for number in range(INSTALLATIONS)
    ]
    for repository in repositories:
        github.add_label(repository, SUGGESTED_LABEL)
    return [
        github.add_issue(repositories[n % INSTALLATIONS], f"Fault {n}", "`fetch` retries for ever.")
        for n in range(count)
    ]


def orders_for(issues: list[Issue], count: int, random: Random) -> list[Order]:
    """Each issue begins with a `/plan`. Commands come in bursts, so that they meet on an issue."""
    orders: list[Order] = []
    turns: list[Issue] = []
    begun: set[Issue] = set()
    while len(orders) < count:
        turns = turns or random.sample(issues, len(issues))
        issue = turns.pop()
        for _ in range(random.randint(1, 4)):
            orders.append(_order(len(orders), issue, random, is_first=issue not in begun))
            begun.add(issue)
    return orders[:count]


def _order(number: int, issue: Issue, random: Random, *, is_first: bool) -> Order:
    weights = [weight for _, weight, _ in MIX]
    command, _, possible = MIX[0] if is_first else random.choices(MIX, weights)[0]
    options = frozenset(option for option in possible if random.random() < 0.55)
    sender = "maintainer" if is_first or random.random() > 0.05 else STRANGER
    return Order(number, issue, sender, command, options)

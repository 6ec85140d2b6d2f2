"""What people ask for. The writes that each command calls for are stated here, not parsed."""

import re
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from app.sandbox.content import Comment, Issue
from app.sandbox.github import Sandbox
from tests.support.deployment import FILES, ROLES, SOURCE

INSTALLATIONS = 4
SUGGESTED_LABEL = "bug"
STRANGER = "stranger"


class Kind(NamedTuple):
    weight: int
    options: tuple[str, ...] = ("comment", "label")
    own_write: str | None = None


MIX = {
    "/plan": Kind(20),
    "/plan --triage": Kind(4),
    "/revise": Kind(20),
    "/triage": Kind(9, ("comment", "label", "assign")),
    "/approve": Kind(4),
    "/block": Kind(5),
    "/reopen-plan": Kind(6),
    "/publish": Kind(11, ("label",), "comment"),
    "/plan-status": Kind(9, (), "comment"),
    "/plan-help": Kind(3, (), "comment"),
    "/plan-cancel": Kind(3, ("comment",)),
    "/plan-split": Kind(3, ("comment",), "sub-issue"),
    "/plan --misspelt": Kind(3, ("comment",)),
}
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
        return self.sender != STRANGER and write in {*self.options, MIX[self.command].own_write}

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
    """Commands come in bursts, so that they meet on an issue."""
    orders: list[Order] = []
    turns: list[Issue] = []
    while len(orders) < count:
        turns = turns or random.sample(issues, len(issues))
        issue = turns.pop()
        is_new = all(order.issue is not issue for order in orders)
        for command in _burst(random, is_first=is_new):
            options = frozenset(option for option in MIX[command].options if random.random() < 0.55)
            sender = STRANGER if random.random() < 0.04 else "maintainer"
            orders.append(Order(len(orders), issue, sender, command, options))
    return orders[:count]


def _burst(random: Random, *, is_first: bool) -> list[str]:
    """An issue begins with a plan. A split needs the approval of one that has stood a while."""
    commands = random.choices(
        list(MIX), [kind.weight for kind in MIX.values()], k=random.randint(0, 3)
    )
    if is_first:
        return ["/plan", *commands]
    return ["/approve", "/plan-split", *commands] if random.random() < 0.3 else commands

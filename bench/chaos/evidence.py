"""All that a run leaves behind, arranged for the oracle's questions."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from app.sandbox.content import Issue
from app.sandbox.records import Attempt, Write
from bench.chaos.courier import ACKNOWLEDGED
from bench.chaos.storage import Claims
from bench.chaos.weather import TRIES_AT_A_REPLY, Call
from bench.chaos.workload import STRANGER, Order


@dataclass(frozen=True)
class Evidence:
    orders: list[Order]
    writes: list[Write]
    calls: list[Call]
    github_faults: Counter[str]
    killed: list[str]
    claims: Claims
    seconds: float

    @cached_property
    def issues(self) -> list[Issue]:
        return list(dict.fromkeys(order.issue for order in self.orders))

    def causes_of(self, write: Write) -> list[Issue]:
        """The issues on which a command may have asked for it."""
        issues = [each for each in self.issues if each.repository.full_name == write.repository]
        if write.kind == "issue.create":
            return [i for i in issues if write.issue in [sub.number for sub in sub_issues_of(i)]]
        return [issue for issue in issues if write.issue in (None, issue.number)]

    def orders_on(self, issue: Issue) -> list[Order]:
        return [order for order in self.orders if order.issue is issue]

    def orders_after(self, order: Order) -> list[Order]:
        """On its issue, by those who may give them."""
        newer = (each for each in self.orders_on(order.issue) if each.number > order.number)
        return [each for each in newer if each.sender != STRANGER]

    def writes_on(self, issue: Issue, kind: str) -> list[Write]:
        place = (kind, issue.repository.full_name, issue.number)
        return [each for each in self.writes if (each.kind, each.repository, each.issue) == place]

    def posts_of(self, order: Order) -> list[str]:
        posts = self.writes_on(order.issue, "comment")
        return [post.detail for post in posts if command_named_in(post) == order.comment.id]

    def calls_of(self, order: Order) -> list[Call]:
        return [call for call in self.calls if call.order == order.number]

    def times_the_model_failed(self, order: Order) -> int:
        """At most, going by the streams that were broken."""
        return sum(call.uses_a_try for call in self.calls_of(order)) // TRIES_AT_A_REPLY

    def was_under_way(self, order: Order, moment: float) -> bool:
        ending = self.claims.endings.get(order.comment.id)
        return order.comment.created_at <= moment <= (ending.at if ending else math.inf)


def sub_issues_of(parent: Issue) -> list[Issue]:
    """By what they say, since a doubled one might never have been linked."""
    issues = parent.repository.issues.values()
    return [issue for issue in issues if f"plan for #{parent.number}:" in (issue.body or "")]


def command_named_in(post: Write) -> int | None:
    marker = re.match(r"<!-- groundplan (\d+)\.", post.detail)
    return int(marker[1]) if marker else None


def deliveries_of(order: Order) -> list[Attempt]:
    return order.comment.delivery.attempts if order.comment.delivery else []


def first_acknowledgement(order: Order) -> int:
    """Its place among the answers to all deliveries."""
    return min(each.id for each in deliveries_of(order) if each.status_code == ACKNOWLEDGED)

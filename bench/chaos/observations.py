"""Everything that was observed in a run, with the queries that the oracle needs."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

from app.sandbox.content import Issue
from app.sandbox.records import Attempt, Write
from app.store.records import Status
from bench.chaos.chat import Message
from bench.chaos.faults import ACKNOWLEDGED, TRIES_AT_A_REPLY, Call
from bench.chaos.storage import StoredResults
from bench.chaos.workload import STRANGER, SentCommand


class Period(NamedTuple):
    began: float
    ended: float


class Timing(NamedTuple):
    trouble: str
    kind: str
    is_disturbed: bool
    seconds: float
    """Infinite if no answer came."""


@dataclass(frozen=True)
class Comparison:
    """The times of one kind of command, without and with one kind of trouble."""

    name: str
    quiet: list[float]
    disturbed: list[float]

    @property
    def ratio(self) -> float:
        return median(self.disturbed) / median(self.quiet)


@dataclass(frozen=True)
class Backup:
    """What was known just before the backup began, and so must be in it."""

    acknowledged: set[SentCommand]
    stored: StoredResults


@dataclass(frozen=True)
class Restore:
    at: float
    backup: Backup
    discarded: StoredResults
    """What the database held when the backup replaced it."""
    shown: set[SentCommand]
    """The commands of whose runs GitHub had a sign by then."""

    def may_forget(self, command: SentCommand) -> bool:
        """Whether some of its work may lie between the backup and the restore."""
        saved = self.backup.stored.endings.get(command.comment.id)
        was_over = saved and saved.verdict.status is not Status.FAILED
        return command.comment.created_at <= self.at and not was_over


@dataclass(frozen=True)
class Observations:
    commands: list[SentCommand]
    writes: list[Write]
    calls: list[Call]
    github_faults: Counter[str]
    killed: list[str]
    stored: StoredResults
    full_disk: Period | None
    restore: Restore | None
    timings: list[Timing]
    seconds: float
    messages: list[Message] = field(default_factory=list)
    interruptions: list[float] = field(default_factory=list)
    """When a server was killed, and when an outage of the database began or ended."""

    @cached_property
    def comparisons(self) -> list[Comparison]:
        found: dict[str, Comparison] = {}
        for timing in self.timings:
            name = f"{timing.kind} while a neighbour {timing.trouble}"
            times = found.setdefault(name, Comparison(name, [], []))
            (times.disturbed if timing.is_disturbed else times.quiet).append(timing.seconds)
        return list(found.values())

    @cached_property
    def issues(self) -> list[Issue]:
        return list(dict.fromkeys(command.issue for command in self.commands))

    def causes_of(self, write: Write) -> list[Issue]:
        """The issues on which a command may have asked for this write."""
        issues = [each for each in self.issues if each.repository.full_name == write.repository]
        if write.kind == "issue.create":
            return [i for i in issues if write.issue in [sub.number for sub in sub_issues_of(i)]]
        return [issue for issue in issues if write.issue in (None, issue.number)]

    def commands_on(self, issue: Issue) -> list[SentCommand]:
        return [command for command in self.commands if command.issue is issue]

    def commands_after(self, command: SentCommand) -> list[SentCommand]:
        """The later commands on the same issue, from people who are allowed to give them."""
        newer = (each for each in self.commands_on(command.issue) if each.number > command.number)
        return [each for each in newer if each.sender != STRANGER]

    def writes_on(self, issue: Issue, kind: str) -> list[Write]:
        place = (kind, issue.repository.full_name, issue.number)
        return [each for each in self.writes if (each.kind, each.repository, each.issue) == place]

    def posts_of(self, command: SentCommand) -> list[str]:
        posts = self.writes_on(command.issue, "comment")
        return [post.detail for post in posts if command_named_in(post) == command.comment.id]

    def messages_of(self, command: SentCommand) -> list[Message]:
        return [message for message in self.messages if message.command == command.comment.id]

    def was_interrupted(self, command: SentCommand) -> bool:
        moments = (self.was_unfinished(command, moment) for moment in self.interruptions)
        return any(moments) or self.met_a_full_disk(command)

    def calls_of(self, command: SentCommand) -> list[Call]:
        return [call for call in self.calls if call.command == command.number]

    def times_the_model_failed(self, command: SentCommand) -> int:
        """An upper bound, from the number of broken streams."""
        return sum(call.uses_a_try for call in self.calls_of(command)) // TRIES_AT_A_REPLY

    def met_a_full_disk(self, command: SentCommand) -> bool:
        ending = self.stored.endings.get(command.comment.id)
        began, ended = self.full_disk or (math.inf, -math.inf)
        return command.comment.created_at <= ended and began <= (ending.at if ending else math.inf)

    def most_failures(self, command: SentCommand) -> int:
        """On a full disk, each delivery may start an attempt that fails."""
        on_disk = len(deliveries_of(command)) if self.met_a_full_disk(command) else 0
        return self.times_the_model_failed(command) + on_disk + command.is_made_to_wait

    def may_be_forgotten(self, command: SentCommand) -> bool:
        return bool(self.restore and self.restore.may_forget(command))

    def was_unfinished(self, command: SentCommand, moment: float) -> bool:
        ending = self.stored.endings.get(command.comment.id)
        return command.comment.created_at <= moment <= (ending.at if ending else math.inf)


def sub_issues_of(parent: Issue) -> list[Issue]:
    """Found by their text, because a duplicate might never have been linked."""
    issues = parent.repository.issues.values()
    return [issue for issue in issues if f"plan for #{parent.number}:" in (issue.body or "")]


def command_named_in(post: Write) -> int | None:
    marker = re.match(r"<!-- groundplan (\d+)\.", post.detail)
    return int(marker[1]) if marker else None


def shows_a_run(command: SentCommand) -> bool:
    """Whether GitHub has a post of this command, or the reaction that ends it."""
    marker = f"<!-- groundplan {command.comment.id}."
    has_post = any(post.body.startswith(marker) for post in command.issue.bot_comments)
    return has_post or bool({"rocket", "confused"} & set(command.comment.reaction_names))


def is_acknowledged(command: SentCommand) -> bool:
    return any(each.status_code == ACKNOWLEDGED for each in deliveries_of(command))


def deliveries_of(command: SentCommand) -> list[Attempt]:
    return command.comment.delivery.attempts if command.comment.delivery else []


def first_acknowledgement(command: SentCommand) -> int:
    """The id of the first acknowledged attempt. These ids rise with time."""
    return min(each.id for each in deliveries_of(command) if each.status_code == ACKNOWLEDGED)

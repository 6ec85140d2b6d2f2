"""The requirements. Each function yields a sentence for every violation.

Commands, writes and model calls are observed from outside the server. The server's own verdict on a
command is accepted only if the run gave a cause for it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from app.sandbox.records import Write
from app.store.records import Status, Verdict
from bench.chaos.faults import TASKS, TRIES_AT_A_REPLY, Call
from bench.chaos.observations import (
    Observations,
    command_named_in,
    deliveries_of,
    first_acknowledgement,
    sub_issues_of,
)
from bench.chaos.storage import CommandEnd
from bench.chaos.workload import STRANGER, SUGGESTED_LABEL, SentCommand

ASKED_BY = {
    "label.create": "label",
    "label.add": "label",
    "label.remove": "label",
    "assignee.add": "assign",
    "issue.create": "sub-issue",
    "sub_issue.add": "sub-issue",
}
REFUSALS = {
    "/revise": {"no-plan"},
    "/publish": {"no-plan"},
    "/plan-split": {"no-plan", "not-approved"},
    "/block": {"no-plan", "not-in-this-state"},
    "/reopen-plan": {"no-plan", "not-in-this-state", "revision-too-new"},
    "/approve": {"no-plan", "not-in-this-state", "revision-too-new", "ambiguous-revision"},
}
MAKES_A_REVISION = ("/plan", "/revise")
FAILURE_NOTICE = re.compile(r"-->\n\*\*`/[a-z-]+` failed\.\*\*")


def find_lost(observed: Observations) -> Iterator[str]:
    for command in observed.commands:
        ending = observed.stored.endings.get(command.comment.id)
        if ending is None:
            yield f"{command} was acknowledged and never ended"
        elif not _has_cause(observed, command, ending.verdict):
            yield f"{command} ended without cause: {ending.verdict}"
        elif not _was_stopped(observed, command, ending):
            missing = _missing(observed, command, ending.verdict.status)
            yield from (f"{command} is {ending.verdict.status} without its {it}" for it in missing)


def _has_cause(observed: Observations, command: SentCommand, verdict: Verdict) -> bool:
    if command.sender == STRANGER:
        return verdict.status is Status.IGNORED
    if verdict.status is Status.FAILED:
        return verdict.code.startswith("model-") and observed.times_the_model_failed(command) > 0
    if verdict.status is Status.CANCELLED:
        return _is_cancelled_later(observed, command)
    if verdict.code == "overtaken":
        newer = observed.commands_after(command)
        came_late = any(_first_try(each) < first_acknowledgement(command) for each in newer)
        return came_late or (bool(newer) and observed.times_the_model_failed(command) > 0)
    if verdict.code == "no-plan" and _had_a_plan(observed, command):
        return False
    if "--misspelt" in command.kind:
        return verdict.code == "malformed-command"
    return verdict.status is Status.DONE or verdict.code in REFUSALS.get(command.word, ())


def _had_a_plan(observed: Observations, command: SentCommand) -> bool:
    stored, on_issue = observed.stored, {c.comment.id for c in observed.commands_on(command.issue)}
    made = (stored.endings.get(key) for key, _ in stored.revisions if key in on_issue)
    return any(ending and ending.at < command.comment.created_at for ending in made)


def _is_cancelled_later(observed: Observations, command: SentCommand) -> bool:
    return any(each.word == "/plan-cancel" for each in observed.commands_after(command))


def _was_stopped(observed: Observations, command: SentCommand, ending: CommandEnd) -> bool:
    """A refusal that is cancelled before it is posted stays a refusal."""
    is_marked = ending.was_cancelled and ending.verdict.status is not Status.DONE
    return is_marked and _is_cancelled_later(observed, command)


def _first_try(command: SentCommand) -> int:
    """A delivery may have been stored even though its answer was lost."""
    return deliveries_of(command)[0].id


def _missing(observed: Observations, command: SentCommand, status: Status) -> Iterator[str]:
    posts = observed.posts_of(command) if status is Status.FAILED else _results(observed, command)
    if command.asks_for("comment") and not posts:
        yield "comment"
    if status is not Status.DONE:
        return
    for kind in ("label.add", "assignee.add"):
        if command.asks_for(ASKED_BY[kind]) and not _was_made(observed, command, kind):
            yield kind
    if command.asks_for("sub-issue") and not command.issue.sub_issues:
        yield "sub-issue"
    revisions = dict(observed.stored.revisions)
    if command.word in MAKES_A_REVISION and command.comment.id not in revisions:
        yield "revision"


def _was_made(observed: Observations, command: SentCommand, kind: str) -> bool:
    if (command.word, kind) == ("/triage", "label.add"):  # It adds none that the issue has already.
        return SUGGESTED_LABEL in command.issue.label_names
    return any(
        observed.was_unfinished(command, w.at) for w in observed.writes_on(command.issue, kind)
    )


def _results(observed: Observations, command: SentCommand) -> list[str]:
    return [post for post in observed.posts_of(command) if not FAILURE_NOTICE.search(post)]


def find_doubled(observed: Observations) -> Iterator[str]:
    """A command may post one result, and one notice for each earlier failure."""
    revisions = Counter(key for key, _ in observed.stored.revisions)
    for command in observed.commands:
        posts, results = observed.posts_of(command), _results(observed, command)
        if len(results) > 1 or len(posts) - len(results) > observed.times_the_model_failed(command):
            yield f"{command} posted {len(posts)} comments"
        if revisions[command.comment.id] > 1:
            yield f"{command} stored {revisions[command.comment.id]} revisions"
    for issue in observed.issues:
        if len(sub_issues_of(issue)) > 1:
            yield f"{issue.title} has two sub-issues, for plans that all have the same one step"


def find_unrequested(observed: Observations) -> Iterator[str]:
    for write in observed.writes:
        if not (write.kind.startswith("reaction.") or _was_asked_for(observed, write)):
            yield f"{write.kind} on {write.repository}#{write.issue}: {write.detail[:60]!r}"
    for command in observed.commands:
        if command.sender == STRANGER and (command.comment.reactions or observed.calls_of(command)):
            yield f"{command}, from a stranger, got a reaction or a model call"


def _was_asked_for(observed: Observations, write: Write) -> bool:
    commands = (
        command for issue in observed.causes_of(write) for command in observed.commands_on(issue)
    )
    if write.kind == "comment":
        return any(
            c.comment.id == command_named_in(write) and c.asks_for("comment") for c in commands
        )
    option = ASKED_BY.get(write.kind, write.kind)
    return any(c.asks_for(option) and observed.was_unfinished(c, write.at) for c in commands)


def find_paid_again(observed: Observations) -> Iterator[str]:
    for command, first, again in repeated_calls(observed):
        if sign := _sign_of_a_checkpoint(observed, command, first, again):
            yield f"{command} paid for its {TASKS[first.task]} again, although {sign}"


def repeated_calls(observed: Observations) -> Iterator[tuple[SentCommand, Call, Call]]:
    """Each request that already had a complete reply, unless the command failed in between."""
    for command in observed.commands:
        calls = observed.calls_of(command)
        for at, first in enumerate(calls):
            broken = 0
            for later in calls[at + 1 :] if first.is_whole else ():
                if (later.task, later.turn) == (first.task, first.turn):
                    if broken < TRIES_AT_A_REPLY:
                        yield command, first, later
                    break
                broken += later.uses_a_try


def _sign_of_a_checkpoint(
    observed: Observations, command: SentCommand, first: Call, again: Call
) -> str | None:
    """Why the first reply should have been replayed. None if it was lost with its node."""

    def is_between(moment: float) -> bool:
        return first.asked_at < moment < again.asked_at

    if first.node == again.node or first.node not in observed.killed:
        return f"{first.node} had the reply and lived"
    if any(is_between(call.asked_at) for call in observed.calls_of(command)):
        return "the run had gone on from it"
    if any(key == command.comment.id and is_between(at) for key, at in observed.stored.checkpoints):
        return "the reply was on record"
    return None


def find_out_of_order(observed: Observations) -> Iterator[str]:
    numbers = dict(observed.stored.revisions)
    for issue in observed.issues:
        made = [command for command in observed.commands_on(issue) if command.comment.id in numbers]
        for earlier, later in pairwise(made):
            if numbers[later.comment.id] != numbers[earlier.comment.id] + 1:
                yield f"the revision of {later} does not follow that of {earlier}"


REQUIREMENTS: dict[str, Callable[[Observations], Iterator[str]]] = {
    "Acknowledged commands lost": find_lost,
    "Writes doubled": find_doubled,
    "Writes unrequested": find_unrequested,
    "Checkpointed model calls paid for again": find_paid_again,
    "Revisions out of order": find_out_of_order,
}

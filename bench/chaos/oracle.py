"""The requirements. Each function yields a sentence for every violation.

Commands, writes and model calls are observed from outside the server. The server's own verdict on a
command is accepted only if the run gave a cause for it.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from app.sandbox.records import Write
from app.store.records import Status, Verdict
from bench.chaos.faults import TASKS, TRIES_AT_A_REPLY, Call
from bench.chaos.observations import (
    Observations,
    Restore,
    command_named_in,
    deliveries_of,
    first_acknowledgement,
    sub_issues_of,
)
from bench.chaos.storage import CommandEnd
from bench.chaos.workload import LABEL, STRANGER, SUGGESTED_LABEL, SentCommand, name_of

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
    "/plan-check": {"no-plan", "not-approved"},
    "/block": {"no-plan", "not-in-this-state"},
    "/reopen-plan": {"no-plan", "not-in-this-state", "revision-too-new"},
    "/approve": {"no-plan", "not-in-this-state", "revision-too-new", "ambiguous-revision"},
}
MAKES_A_REVISION = (LABEL, "/plan", "/revise")
DECISIONS = ("/approve", "/block", "/reopen-plan", "/plan-cancel")
# Under a file size limit, git and the indexer fail with other errors than on a full disk.
DISK_FAILURES = ("cache-unwritable", "fetch-failed", "worker-stopped")
MOST_SLOWDOWN = 2
# The median of fewer times says more about the machine's load than about the server.
FEWEST_TIMINGS = 9
FAILURE_NOTICE = re.compile(r"-->\n\*\*`/[a-z-]+` failed\.\*\*")


def find_lost(observed: Observations) -> Iterator[str]:
    for command in observed.commands:
        ending, restore = observed.stored.endings.get(command.comment.id), observed.restore
        if ending is None:
            yield f"{command} was acknowledged and never ended"
        elif restore and _rests_on_a_forgotten_run(restore, command, ending.verdict):
            yield from _lost_in_the_forgotten_run(observed, restore, command)
        else:
            yield from _lost_in(observed, command, ending)


def _lost_in(observed: Observations, command: SentCommand, ending: CommandEnd) -> Iterator[str]:
    if not _has_cause(observed, command, ending.verdict):
        yield f"{command} ended without cause: {ending.verdict}"
    elif not _was_stopped(observed, command, ending):
        missing = _missing(observed, command, ending.verdict)
        yield from (f"{command} is {ending.verdict.status} without its {it}" for it in missing)


def _rests_on_a_forgotten_run(restore: Restore, command: SentCommand, verdict: Verdict) -> bool:
    """Such a command writes nothing more, although a person's decision is recorded again."""
    is_silent = verdict.code in ("already-ran", "overtaken") or command.word in DECISIONS
    return is_silent and command in restore.shown and restore.may_forget(command)


def _lost_in_the_forgotten_run(
    observed: Observations, restore: Restore, command: SentCommand
) -> Iterator[str]:
    """One that had not ended shows a post, and that comes after its other writes."""
    if ending := restore.discarded.endings.get(command.comment.id):
        yield from _lost_in(replace(observed, stored=restore.discarded), command, ending)


def _failure_has_cause(observed: Observations, command: SentCommand, code: str) -> bool:
    if code in DISK_FAILURES:
        return observed.met_a_full_disk(command)
    if code == "deadline":
        return command.is_made_to_wait
    return code.startswith("model-") and observed.times_the_model_failed(command) > 0


def _has_cause(observed: Observations, command: SentCommand, verdict: Verdict) -> bool:
    if command.sender == STRANGER:
        return verdict.status is Status.IGNORED
    if verdict.status is Status.FAILED:
        return _failure_has_cause(observed, command, verdict.code)
    if verdict.status is Status.CANCELLED:
        return _is_cancelled_later(observed, command)
    if verdict.code == "overtaken":
        newer = observed.commands_after(command)
        came_late = any(_first_try(each) < first_acknowledgement(command) for each in newer)
        came_again = observed.most_failures(command) > 0 or observed.may_be_forgotten(command)
        return came_late or (bool(newer) and came_again)
    if verdict.code == "already-ran":
        return verdict.status is Status.DONE and _may_meet_a_forgotten_label(observed, command)
    if verdict.code == "already-planned":
        return command.kind == LABEL and _met_another_plan(observed, command)
    if verdict.code == "posted-text-changed":
        return command.word == "/approve" and _has_a_forgotten_post(observed, command)
    if verdict.code == "no-plan" and _had_a_plan(observed, command):
        return False
    if "--misspelt" in command.kind:
        return verdict.code == "malformed-command"
    return verdict.status is Status.DONE or verdict.code in REFUSALS.get(command.word, ())


def _met_another_plan(observed: Observations, label: SentCommand) -> bool:
    """Whether another `/plan` or label had been given by the time it ended, and may have run."""
    endings = observed.stored.endings
    others = [
        each
        for each in observed.commands_on(label.issue)
        if each is not label and each.word in (LABEL, "/plan")
        if each.comment.created_at <= endings[label.comment.id].at
    ]
    ends = (endings[each.comment.id].verdict for each in others if each.comment.id in endings)
    # It may have been under way, and then have ended without a model call.
    return any(map(observed.calls_of, others)) or any(
        end.status in (Status.FAILED, Status.CANCELLED) or end.code in ("overtaken", "already-ran")
        for end in ends
    )


def _may_meet_a_forgotten_label(observed: Observations, command: SentCommand) -> bool:
    others = (each for each in observed.commands_on(command.issue) if each is not command)
    return observed.may_be_forgotten(command) and any(
        each.asks_for("label") and observed.may_be_forgotten(each) for each in others
    )


def _has_a_forgotten_post(observed: Observations, command: SentCommand) -> bool:
    on_issue = observed.commands_on(command.issue)
    return any(observed.may_be_forgotten(each) and observed.posts_of(each) for each in on_issue)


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


def _missing(observed: Observations, command: SentCommand, verdict: Verdict) -> Iterator[str]:
    status = verdict.status
    posts = observed.posts_of(command) if status is Status.FAILED else _results(observed, command)
    if command.asks_for("comment") and not posts:
        yield "comment"
    if status is not Status.DONE or verdict.code == "already-ran":
        return
    for kind in ("label.add", "assignee.add"):
        if command.asks_for(ASKED_BY[kind]) and not _was_made(observed, command, kind):
            yield kind
    if command.asks_for("sub-issue") and not command.issue.sub_issues:
        yield "sub-issue"
    if command.asks_for("notify") and not observed.messages_of(command):
        # It goes at most once, so an interruption may cost it. The receipt must then say so.
        is_excused = "unconfirmed" in verdict.reason and observed.was_interrupted(command)
        yield from () if is_excused else ("notification",)
    revisions = dict(observed.stored.revisions)
    if command.word in MAKES_A_REVISION and command.comment.id not in revisions:
        yield "revision"
    if command.word == "/plan-ask" and command.comment.id not in observed.stored.answers:
        yield "answer"
    if command.word in ("/plan-check", "/plan-ask") and not observed.calls_of(command):
        yield "model call"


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
        if len(results) > 1 or len(posts) - len(results) > observed.most_failures(command):
            yield f"{command} posted {len(posts)} comments"
        if revisions[command.comment.id] > 1:
            yield f"{command} stored {revisions[command.comment.id]} revisions"
        if command.kind == LABEL and dict(observed.stored.revisions).get(command.comment.id, 1) > 1:
            yield f"{command} made a second plan"
        if (answers := observed.stored.answers.count(command.comment.id)) > 1:
            yield f"{command} stored {answers} answers"
        if (messages := len(observed.messages_of(command))) > _most_messages(observed, command):
            yield f"{command} sent {messages} notifications"
    for issue in observed.issues:
        if len(sub_issues_of(issue)) > 1:
            yield f"{name_of(issue)} has two sub-issues, for plans that all have the same one step"


def _most_messages(observed: Observations, command: SentCommand) -> int:
    """A restore may repeat one that came before it, if GitHub did not show how that run ended."""
    restore = observed.restore
    if restore is None or not restore.may_forget(command):
        return 1
    if command in restore.shown and not observed.most_failures(command):
        return 1
    return max(1, len({each.at < restore.at for each in observed.messages_of(command)}))


def find_unrequested(observed: Observations) -> Iterator[str]:
    may_notify = {each.comment.id for each in observed.commands if each.asks_for("notify")}
    for message in observed.messages:
        if message.command not in may_notify:
            yield f"a notification that names the comment {message.command}"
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


def find_drafts_shown(observed: Observations) -> Iterator[str]:
    for command in observed.commands:
        if command.word == "/plan-ask" and command.asks_for("comment"):
            posts = observed.writes_on(command.issue, "comment")
            for call in observed.calls_of(command):
                public = "".join(post.detail for post in posts if post.at <= call.asked_at)
                for number in call.revisions_shown:
                    if f"-->\n**Revision {number}**" not in public:
                        yield f"{command} was answered in sight of the private revision {number}"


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

    restore, key = observed.restore, command.comment.id
    if restore and is_between(restore.at):
        if command in restore.shown and not observed.most_failures(command):
            return "GitHub showed its run"
        saved = restore.backup.stored.checkpoints
        is_saved = any(each == key and is_between(at) for each, at in saved)
        return "the reply was in the backup" if is_saved else None
    if first.node == again.node or first.node not in observed.killed:
        return f"{first.node} had the reply and lived"
    if any(is_between(call.asked_at) for call in observed.calls_of(command)):
        return "the run had gone on from it"
    recorded = observed.stored.checkpoints + (restore.discarded.checkpoints if restore else [])
    if any(each == key and is_between(at) for each, at in recorded):
        return "the reply was on record"
    return None


def find_out_of_order(observed: Observations) -> Iterator[str]:
    numbers = dict(observed.stored.revisions)
    for issue in observed.issues:
        made = [command for command in observed.commands_on(issue) if command.comment.id in numbers]
        for earlier, later in pairwise(made):
            if numbers[later.comment.id] != numbers[earlier.comment.id] + 1:
                yield f"the revision of {later} does not follow that of {earlier}"


def find_forgotten(observed: Observations) -> Iterator[str]:
    """A command that the backup holds as unfinished is not sent again, so `find_lost` covers it."""
    if observed.restore is None:
        return
    saved, stored = observed.restore.backup.stored, observed.stored
    for command in observed.commands:
        key = command.comment.id
        is_final = key in saved.endings and not observed.may_be_forgotten(command)
        if is_final and saved.endings[key] != stored.endings.get(key):
            yield f"{command} had ended before the backup, and no longer has that end"
    for key, number in set(saved.revisions) - set(stored.revisions):
        yield f"revision {number}, made by comment {key} before the backup, is gone"
    for key in set(saved.answers) - set(stored.answers):
        yield f"the answer to comment {key}, made before the backup, is gone"


def find_starved(observed: Observations) -> Iterator[str]:
    for times in observed.comparisons:
        if math.inf in times.quiet + times.disturbed:
            yield f"{times.name} got no answer"
        elif len(times.disturbed) >= FEWEST_TIMINGS and times.ratio > MOST_SLOWDOWN:
            yield f"{times.name} took {times.ratio:.1f} times its quiet time"


REQUIREMENTS: dict[str, Callable[[Observations], Iterator[str]]] = {
    "Acknowledged commands lost": find_lost,
    "Writes doubled": find_doubled,
    "Writes unrequested": find_unrequested,
    "Private drafts shown for a posted answer": find_drafts_shown,
    "Checkpointed model calls paid for again": find_paid_again,
    "Revisions out of order": find_out_of_order,
    "Forgotten although in the backup": find_forgotten,
    "Starved by a neighbour": find_starved,
}

"""The requirements. Each function yields a sentence for every breach.

Orders, writes and model calls are taken from outside the server. Its own account of how a command
ended excuses nothing unless the run gave cause for that end.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from app.sandbox.records import Write
from app.store.records import Status, Verdict
from bench.chaos.evidence import (
    Evidence,
    command_named_in,
    deliveries_of,
    first_acknowledgement,
    sub_issues_of,
)
from bench.chaos.storage import Ending
from bench.chaos.weather import STAGES, TRIES_AT_A_REPLY, Call
from bench.chaos.workload import STRANGER, SUGGESTED_LABEL, Order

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


def lost(evidence: Evidence) -> Iterator[str]:
    for order in evidence.orders:
        ending = evidence.claims.endings.get(order.comment.id)
        if ending is None:
            yield f"{order} was acknowledged and never ended"
        elif not _has_cause(evidence, order, ending.verdict):
            yield f"{order} ended without cause: {ending.verdict}"
        elif not _was_stopped(evidence, order, ending):
            missing = _missing(evidence, order, ending.verdict.status)
            yield from (f"{order} is {ending.verdict.status} without its {it}" for it in missing)


def _has_cause(evidence: Evidence, order: Order, verdict: Verdict) -> bool:
    if order.sender == STRANGER:
        return verdict.status is Status.IGNORED
    if verdict.status is Status.FAILED:
        return verdict.code.startswith("model-") and evidence.times_the_model_failed(order) > 0
    if verdict.status is Status.CANCELLED:
        return _is_cancelled_later(evidence, order)
    if verdict.code == "overtaken":
        newer = evidence.orders_after(order)
        came_late = any(_first_try(each) < first_acknowledgement(order) for each in newer)
        return came_late or (bool(newer) and evidence.times_the_model_failed(order) > 0)
    if verdict.code == "no-plan" and _had_a_plan(evidence, order):
        return False
    if "--misspelt" in order.command:
        return verdict.code == "malformed-command"
    return verdict.status is Status.DONE or verdict.code in REFUSALS.get(order.word, ())


def _had_a_plan(evidence: Evidence, order: Order) -> bool:
    claims, on_issue = evidence.claims, {o.comment.id for o in evidence.orders_on(order.issue)}
    made = (claims.endings.get(key) for key, _ in claims.revisions if key in on_issue)
    return any(ending and ending.at < order.comment.created_at for ending in made)


def _is_cancelled_later(evidence: Evidence, order: Order) -> bool:
    return any(each.word == "/plan-cancel" for each in evidence.orders_after(order))


def _was_stopped(evidence: Evidence, order: Order, ending: Ending) -> bool:
    """A refusal that is cancelled before it is posted stays a refusal."""
    claims_to_be = ending.was_cancelled and ending.verdict.status is not Status.DONE
    return claims_to_be and _is_cancelled_later(evidence, order)


def _first_try(order: Order) -> int:
    """A delivery may have been stored even though its answer was lost."""
    return deliveries_of(order)[0].id


def _missing(evidence: Evidence, order: Order, status: Status) -> Iterator[str]:
    posts = evidence.posts_of(order) if status is Status.FAILED else _results(evidence, order)
    if order.asks_for("comment") and not posts:
        yield "comment"
    if status is not Status.DONE:
        return
    for kind in ("label.add", "assignee.add"):
        if order.asks_for(ASKED_BY[kind]) and not _was_made(evidence, order, kind):
            yield kind
    if order.asks_for("sub-issue") and not order.issue.sub_issues:
        yield "sub-issue"
    if order.word in MAKES_A_REVISION and order.comment.id not in dict(evidence.claims.revisions):
        yield "revision"


def _was_made(evidence: Evidence, order: Order, kind: str) -> bool:
    if (order.word, kind) == ("/triage", "label.add"):  # It adds none that the issue has already.
        return SUGGESTED_LABEL in order.issue.label_names
    return any(evidence.was_under_way(order, w.at) for w in evidence.writes_on(order.issue, kind))


def _results(evidence: Evidence, order: Order) -> list[str]:
    return [post for post in evidence.posts_of(order) if not FAILURE_NOTICE.search(post)]


def doubled(evidence: Evidence) -> Iterator[str]:
    """A command posts one result, and before it one notice for each time that it failed."""
    revisions = Counter(command for command, _ in evidence.claims.revisions)
    for order in evidence.orders:
        posts, results = evidence.posts_of(order), _results(evidence, order)
        if len(results) > 1 or len(posts) - len(results) > evidence.times_the_model_failed(order):
            yield f"{order} posted {len(posts)} comments"
        if revisions[order.comment.id] > 1:
            yield f"{order} stored {revisions[order.comment.id]} revisions"
    for issue in evidence.issues:
        if len(sub_issues_of(issue)) > 1:
            yield f"{issue.title} has two sub-issues, for plans that all have the same one step"


def unrequested(evidence: Evidence) -> Iterator[str]:
    for write in evidence.writes:
        if not (write.kind.startswith("reaction.") or _was_asked_for(evidence, write)):
            yield f"{write.kind} on {write.repository}#{write.issue}: {write.detail[:60]!r}"
    for order in evidence.orders:
        if order.sender == STRANGER and (order.comment.reactions or evidence.calls_of(order)):
            yield f"{order}, from a stranger, got a reaction or a model call"


def _was_asked_for(evidence: Evidence, write: Write) -> bool:
    orders = (order for issue in evidence.causes_of(write) for order in evidence.orders_on(issue))
    if write.kind == "comment":
        return any(
            o.comment.id == command_named_in(write) and o.asks_for("comment") for o in orders
        )
    option = ASKED_BY.get(write.kind, write.kind)
    return any(o.asks_for(option) and evidence.was_under_way(o, write.at) for o in orders)


def paid_again(evidence: Evidence) -> Iterator[str]:
    for order, first, again in repeated_calls(evidence):
        if sign := _sign_of_a_checkpoint(evidence, order, first, again):
            yield f"{order} paid for its {STAGES[first.stage]} again, although {sign}"


def repeated_calls(evidence: Evidence) -> Iterator[tuple[Order, Call, Call]]:
    """Each request that had been answered whole before, unless the command failed in between."""
    for order in evidence.orders:
        calls = evidence.calls_of(order)
        for at, first in enumerate(calls):
            broken = 0
            for later in calls[at + 1 :] if first.is_whole else ():
                if (later.stage, later.turn) == (first.stage, first.turn):
                    if broken < TRIES_AT_A_REPLY:
                        yield order, first, later
                    break
                broken += later.uses_a_try


def _sign_of_a_checkpoint(evidence: Evidence, order: Order, first: Call, again: Call) -> str | None:
    """With none, the first reply died with its node, and had to be asked for again."""

    def is_between(moment: float) -> bool:
        return first.asked_at < moment < again.asked_at

    if first.node == again.node or first.node not in evidence.killed:
        return f"{first.node} had the reply and lived"
    if any(is_between(call.asked_at) for call in evidence.calls_of(order)):
        return "the run had gone on from it"
    if any(key == order.comment.id and is_between(at) for key, at in evidence.claims.checkpoints):
        return "the reply was on record"
    return None


def out_of_order(evidence: Evidence) -> Iterator[str]:
    numbers = dict(evidence.claims.revisions)
    for issue in evidence.issues:
        made = [order for order in evidence.orders_on(issue) if order.comment.id in numbers]
        for earlier, later in pairwise(made):
            if numbers[later.comment.id] != numbers[earlier.comment.id] + 1:
                yield f"the revision of {later} does not follow that of {earlier}"


REQUIREMENTS: dict[str, Callable[[Evidence], Iterator[str]]] = {
    "Acknowledged commands lost": lost,
    "Writes doubled": doubled,
    "Writes unrequested": unrequested,
    "Checkpointed model calls paid for again": paid_again,
    "Revisions out of order": out_of_order,
}

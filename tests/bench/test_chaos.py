"""The chaos benchmark's checks can fail, and its guards still name parts of the product."""

import math
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest

from app.sandbox.github import Sandbox
from app.store.records import Status, Verdict
from bench.chaos.chat import Message
from bench.chaos.faults import Call
from bench.chaos.figures import figures_of
from bench.chaos.observations import Backup, Observations, Period, Restore, Timing
from bench.chaos.oracle import FEWEST_TIMINGS, REQUIREMENTS
from bench.chaos.storage import CommandEnd, StoredResults
from bench.chaos.unguarded import PATCHES, Guard
from bench.chaos.workload import LABEL, MAINTAINER, SentCommand, open_issues

NOTHING = StoredResults({}, [], [])
LOST, FORGOTTEN = "Acknowledged commands lost", "Forgotten although in the backup"
PAID_AGAIN = "Checkpointed model calls paid for again"


@pytest.fixture
async def clean():
    """A run of one `/plan-check` that went well."""
    async with Sandbox() as github:
        (issue,) = open_issues(github, 1)
        command = SentCommand(0, issue, MAINTAINER, "/plan-check", frozenset())
        command.comment = github.add_comment(issue, MAINTAINER, command.body)
        calls, stored = [call_at(command, 1)], ended(command, Status.DONE, "done")
        yield Observations([command], [], calls, Counter(), [], stored, None, None, [], 1)


def call_at(command, seconds, node="first"):
    return Call(0, 3, 1, node, command.comment.created_at + seconds, True, False)


def ended(command, status, code, reason=""):
    verdict = Verdict(status=status, code=code, reason=reason)
    end = CommandEnd(verdict, command.comment.created_at + 10, False)
    return StoredResults({command.comment.id: end}, [], [])


def restored(observed, *, saved=NOTHING, shown=False):
    (command,) = observed.commands
    backup, signs = Backup(set(), saved), {command} if shown else set()
    restore = Restore(command.comment.created_at + 5, backup, observed.stored, signs)
    return replace(observed, restore=restore)


def violated(observed, **changes):
    observed = replace(observed, **changes)
    return [name for name, find in REQUIREMENTS.items() if list(find(observed))]


@pytest.mark.parametrize("guard", Guard)
def test_each_guard_names_something_that_exists(guard):
    with patch(PATCHES[guard].target, PATCHES[guard].replacement) as replacement:
        assert replacement is PATCHES[guard].replacement


def test_a_check_must_ask_the_model(clean):
    assert violated(clean) == []
    assert violated(clean, calls=[]) == [LOST]


def test_a_notification_must_be_asked_for_and_arrive_once(clean):
    (command,) = clean.commands
    began = command.comment.created_at
    early, late = (Message(command.comment.id, began + seconds) for seconds in (2, 8))
    assert violated(clean, messages=[early]) == ["Writes unrequested"]

    command.options = frozenset({"notify"})
    assert violated(clean, messages=[early]) == []
    assert violated(clean, messages=[early, late]) == ["Writes doubled"]
    assert violated(restored(clean), messages=[early, late]) == []
    assert violated(restored(clean), messages=[late, late]) == ["Writes doubled"]
    assert violated(restored(clean, shown=True), messages=[early, late]) == ["Writes doubled"]

    in_doubt = ended(command, Status.DONE, "done", "It is unconfirmed.")
    assert violated(clean, stored=in_doubt, interruptions=[began + 3]) == []
    assert violated(clean, stored=in_doubt, interruptions=[began + 30]) == [LOST]
    assert violated(clean, interruptions=[began + 3]) == [LOST]


def test_a_question_needs_one_answer_that_outlives_a_restore_and_saw_no_draft(clean):
    (command,) = clean.commands
    command.kind, key = "/plan-ask", command.comment.id
    answered = replace(clean, stored=replace(clean.stored, answers=[key]))
    saw_a_draft = [replace(clean.calls[0], revisions_shown=(1,))]

    assert violated(answered, calls=saw_a_draft) == []
    assert violated(clean) == [LOST]
    assert violated(clean, stored=replace(clean.stored, answers=[key, key])) == ["Writes doubled"]
    assert violated(restored(answered, saved=replace(NOTHING, answers=[7]))) == [FORGOTTEN]
    command.options = frozenset({"comment"})
    assert "Private drafts shown for a posted answer" in violated(answered, calls=saw_a_draft)


def test_a_label_makes_the_first_plan_or_meets_another(clean):
    (command,) = clean.commands
    command.kind, key = LABEL, command.comment.id

    def with_revision(number):
        return replace(clean.stored, revisions=[(key, number)])

    assert violated(clean, stored=with_revision(1)) == []
    assert violated(clean, stored=with_revision(2)) == ["Writes doubled"]
    assert violated(clean) == [LOST]
    assert violated(clean, stored=ended(command, Status.REFUSED, "already-planned")) == [LOST]


@pytest.mark.parametrize(
    ("code", "after", "expected"),
    [("cache-unwritable", 1, []), ("cache-unwritable", 20, [LOST]), ("internal-error", 1, [LOST])],
)
def test_a_full_disk_excuses_only_its_own_failures_while_it_lasts(clean, code, after, expected):
    (command,) = clean.commands
    began = command.comment.created_at + after
    failed = ended(command, Status.FAILED, code)

    assert violated(clean, stored=failed, full_disk=Period(began, began + 4)) == expected


def test_a_deadline_is_a_loss_unless_the_command_was_made_to_wait(clean):
    assert violated(clean, stored=ended(*clean.commands, Status.FAILED, "deadline")) == [LOST]


def test_already_ran_needs_a_restore_and_a_sign_on_github(clean):
    refused = ended(*clean.commands, Status.REFUSED, "already-ran")

    assert violated(restored(clean, shown=True), stored=refused) == []
    assert violated(restored(clean), stored=refused) == [LOST]
    assert violated(clean, stored=refused) == [LOST]


def test_a_restore_must_keep_what_came_before_its_backup(clean):
    assert violated(restored(clean, saved=clean.stored)) == []
    for saved in (
        ended(*clean.commands, Status.REFUSED, "no-plan"),
        StoredResults({}, [(7, 1)], []),
    ):
        assert violated(restored(clean, saved=saved)) == [FORGOTTEN]


def test_a_restore_excuses_a_second_call_only_if_nothing_showed_the_first(clean):
    (command,) = clean.commands
    twice = replace(clean, calls=[*clean.calls, call_at(command, 8, "second")])
    with_reply = StoredResults({}, [], [(command.comment.id, command.comment.created_at + 2)])

    assert violated(restored(twice)) == []
    assert violated(restored(twice, shown=True)) == [PAID_AGAIN]
    assert violated(restored(twice, saved=with_reply)) == [PAID_AGAIN]


@pytest.mark.parametrize(
    ("disturbed", "is_starved"),
    [
        ([1.9] * FEWEST_TIMINGS + [30], False),
        ([2.1] * FEWEST_TIMINGS, True),
        ([30], False),
        ([math.inf], True),
    ],
)
def test_a_neighbour_is_judged_by_medians_or_by_no_answer(clean, disturbed, is_starved):
    quiet = [Timing("hangs", "/plan", False, 1)] * FEWEST_TIMINGS
    timings = quiet + [Timing("hangs", "/plan", True, seconds) for seconds in disturbed]

    assert violated(clean, timings=timings) == ["Starved by a neighbour"] * is_starved


def test_an_overload_is_not_counted_as_a_broken_stream(clean):
    overload = replace(clean.calls[0], is_whole=False)
    calls = [overload, overload, replace(overload, uses_a_try=True)]

    figures = figures_of(replace(clean, calls=calls))

    assert (figures["Broken streams"], figures["Overloads"]) == (1, 2)

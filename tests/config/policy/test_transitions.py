"""The review's state machine, under the built-in policy and under others."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.config.policy.load import built_in_policy
from app.config.policy.review import (
    TransitionRefused,
    after_command,
    after_revision,
    state_of,
)
from app.config.policy.schema import read_shipped_file
from app.domain.review import Review, ReviewAction
from app.domain.revision import Readiness
from tests.support.policies import policy_of

NOW = datetime(2026, 5, 8, tzinfo=UTC)
BUILT_IN = built_in_policy()
GATED = policy_of(read_shipped_file("examples/security-review.yml"))
RENAMED = policy_of(read_shipped_file("examples/beside-another-bot.yml"))
OPEN = ["draft", "needs-review", "needs-clarification"]


def play(policy, *steps, review=None):
    """Each step is a new revision's readiness, or `/command person`."""
    for step in steps:
        assert not isinstance(review, TransitionRefused), review
        if step.startswith("/"):
            command, person = step[1:].split()
            act = ReviewAction(command=command, by=person, at=NOW, remark="a reason")
            review = after_command(policy, review, act)
        else:
            review = after_revision(policy, review, step, "requester")
    return review


@pytest.mark.parametrize("readiness", OPEN)
def test_any_open_revision_can_be_approved_and_a_later_one_voids_that(readiness):
    review = play(BUILT_IN, readiness, "/approve requester")
    assert (review.state, review.approved, review.computed) == ("approved", True, readiness)
    assert [(act.by, act.at) for act in review.approvals] == [("requester", NOW)]
    revised = play(BUILT_IN, readiness, review=review)
    assert (revised.state, revised.approvals) == (readiness, ())


@pytest.mark.parametrize("policy", [BUILT_IN, GATED, RENAMED])
def test_a_computed_readiness_never_approves(policy):
    assert play(policy, "approved").meaning is Readiness.NEEDS_REVIEW


def test_a_block_lasts_through_revisions_until_reopened():
    review = play(BUILT_IN, "needs-review", "/block lead", "needs-review", "needs-clarification")
    assert (review.state, review.block.by, review.block.remark) == ("blocked", "lead", "a reason")
    reopened = play(BUILT_IN, "/reopen-plan lead", review=review)
    assert (reopened.state, reopened.block) == ("needs-clarification", None)


@pytest.mark.parametrize(
    ("policy", "steps", "state"),
    [
        (BUILT_IN, ["blocked", "draft"], "draft"),
        (BUILT_IN, ["blocked", "/block a", "draft"], "blocked"),
        (BUILT_IN, ["blocked", "/reopen-plan a"], "needs-review"),
        (BUILT_IN, ["draft", "/approve a", "/reopen-plan a"], "needs-review"),
        (BUILT_IN, ["needs-review", "/approve a", "/block a", "/reopen-plan a"], "needs-review"),
        (GATED, ["needs-review"], "security-review"),
        (GATED, ["needs-review", "/security-ok s", "/approve a"], "needs-review"),
        (GATED, ["needs-review", "/security-ok s", "/approve a", "/approve b"], "approved"),
        (GATED, ["draft", "/compliance-hold c", "needs-review"], "on-hold"),
        (GATED, ["draft", "/compliance-hold c", "/release-hold c", "draft"], "draft"),
        (RENAMED, ["needs-review", "/plan-lgtm a"], "proposed"),
        (RENAMED, ["needs-review", "/plan-lgtm a", "/plan-lgtm b"], "accepted"),
        (RENAMED, ["draft", "/plan-lgtm a", "needs-review", "/plan-lgtm b"], "proposed"),
        (RENAMED, ["draft", "/plan-lgtm a", "/block a", "/reopen-plan a", "/plan-lgtm b"], "draft"),
    ],
)
def test_steps_lead_to_a_state(policy, steps, state):
    assert play(policy, *steps).state == state


@pytest.mark.parametrize(
    ("policy", "steps", "words"),
    [
        (BUILT_IN, ["blocked", "/approve a"], "The plan is blocked"),
        (BUILT_IN, ["draft", "/block a", "draft", "/approve a"], "The plan is blocked"),
        (BUILT_IN, ["draft", "/approve a", "/approve b"], "approved already"),
        (BUILT_IN, ["draft", "/block a", "/block b"], "blocked already, by `a`"),
        (BUILT_IN, ["draft", "/reopen-plan a"], "nothing to reopen"),
        (BUILT_IN, ["draft", "/lgtm a"], "no signal `lgtm`"),
        (GATED, ["draft", "/approve a"], "requires `/security-ok`"),
        (GATED, ["draft", "/security-ok s", "draft", "/approve a"], "requires `/security-ok`"),
        (GATED, ["draft", "/security-ok s", "/security-concern s", "/approve a"], "requires"),
        (GATED, ["draft", "/security-ok s", "/approve Requester"], "You asked for this revision"),
        (GATED, ["draft", "/compliance-hold c", "/block a", "/release-hold c"], "is in `blocked`"),
        (RENAMED, ["draft", "/plan-lgtm a", "/plan-lgtm A"], "You have approved"),
        (RENAMED, ["blocked", "/plan-lgtm a"], "the plan is in `blocked`"),
    ],
)
def test_a_refusal_says_why(policy, steps, words):
    assert words in play(policy, *steps).cause


def test_a_plan_sent_back_to_a_gate_needs_its_sign_off_again():
    policy = policy_of("""
        states: {audit: {means: needs-review, entry: true}}
        signals: {pass: {to: needs-review}, recheck: {to: audit}, docs-ok: {}}
        approvals: {requires: [pass, docs-ok]}
        """)
    review = play(policy, "needs-review", "/docs-ok d", "/pass s", "/recheck s")
    assert "requires `/pass` on" in play(policy, "/approve a", review=review).cause
    assert play(policy, "/pass s", "/approve a", review=review).approved


def test_a_lowered_quorum_is_met_by_approving_again():
    review = play(RENAMED, "draft", "/plan-lgtm a")
    approved = play(BUILT_IN, "/approve a", review=review)
    assert approved.approved
    assert approved.approvals == review.approvals


def test_a_stored_review_opens_after_its_state_is_renamed():
    stored = play(RENAMED, "needs-review").model_dump_json()
    review = Review.model_validate_json(stored)
    assert state_of(BUILT_IN, review).label == "plan: needs-review"
    assert play(BUILT_IN, "/approve a", review=review).approved
    assert state_of(RENAMED, play(BUILT_IN, "needs-review")).label == "design/proposed"


def test_giving_a_states_name_another_readiness_approves_nothing():
    later = policy_of("states: {proposed: {means: approved, entry: true}}")
    assert state_of(later, play(RENAMED, "needs-review")).means is Readiness.NEEDS_REVIEW


COMMANDS = ["approve"] * 6 + ["security-ok"] * 3 + ["block", "reopen-plan", "reopen-plan"]
COMMANDS += ["security-concern", "compliance-hold", "release-hold"]
STEPS = [f"/{name} {person}" for name in COMMANDS for person in ("a", "A", "b", "requester")]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*STEPS, *map(str, Readiness)]), min_size=15, max_size=40))
def test_no_history_bypasses_the_quorum_the_gate_or_a_block(steps):
    review, since_revision, blocked = play(GATED, "needs-review"), set(), False
    for step in steps:
        if isinstance(after := play(GATED, step, review=review), TransitionRefused):
            continue
        review = after
        since_revision = since_revision | {step.lower()} if step.startswith("/") else set()
        blocked = step.startswith("/block") or (blocked and not step.startswith("/reopen-plan"))
        assert not blocked or review.state == "blocked"
        if review.approved:
            assert {"/approve a", "/approve b"} <= since_revision
            assert any(step.startswith("/security-ok") for step in since_revision)

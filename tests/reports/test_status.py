"""A plan's next steps, for each person and under each kind of policy."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.commands.parser import parse
from app.config.policy.load import built_in_policy
from app.config.policy.review import after_command, after_revision
from app.config.policy.schema import read_shipped_file
from app.domain.review import Review, ReviewAction
from app.domain.revision import Readiness
from app.domain.roles import Role
from app.reports.status import (
    Obstacle,
    Participant,
    label_description,
    render_in_review,
    status_of,
)
from app.store.records import PlanState
from tests.release.internals import add_command
from tests.support.plans import action_plan, revision
from tests.support.policies import policy_of

BUILT_IN = built_in_policy()
GATED = policy_of(read_shipped_file("examples/security-review.yml"))
RENAMED = policy_of(read_shipped_file("examples/beside-another-bot.yml"))
MINIMAL = policy_of("commands: {disabled: [revise, publish, plan-split, plan-check]}")
PREFIXED = policy_of("commands: {prefixed: [approve, revise]}\nroles: {approve: maintain}")
TWO_STAGES = policy_of("""
    commands: {disabled: [approve]}
    states: {audit: {means: needs-review, entry: true}}
    signals:
      audited: {from: [audit], to: needs-review}
      lgtm: {from: [needs-review], to: approved}
""")
POLICIES = [BUILT_IN, GATED, RENAMED, MINIMAL, PREFIXED, TWO_STAGES]
COMPUTED = ["draft", "needs-review", "needs-clarification", "blocked"]
REVISE, CHECK = "/revise --comment", "/plan-check --comment"


def apply(policy, review, name, login):
    action = ReviewAction(command=name, by=login, at=datetime(2026, 5, 8, tzinfo=UTC))
    return after_command(policy, review, action)


def plan_after(policy, history):
    """`history` is revision 1's readiness, then any commands, each given by `lead`."""
    readiness, *names = history.split()
    review = after_revision(policy, None, readiness, "requester")
    for name in names:
        review = apply(policy, review, name, "lead")
    return PlanState(revision=1, review=review), revision(readiness=readiness)


def status(policy, history, **options):
    return status_of(policy, *plan_after(policy, history), **{"is_posted": True} | options)


def commands(*arguments, **options):
    return [step.command for step in status(*arguments, **options).steps]


@pytest.mark.parametrize(
    ("policy", "history", "expected"),
    [
        (BUILT_IN, "draft", [REVISE, "/approve 1"]),
        (BUILT_IN, "needs-review", ["/approve 1", REVISE]),
        (BUILT_IN, "needs-clarification", [REVISE]),
        (BUILT_IN, "blocked", [REVISE, "/reopen-plan"]),
        (BUILT_IN, "needs-review block", ["/reopen-plan"]),
        (BUILT_IN, "needs-review approve", ["/plan-split", CHECK, "/reopen-plan"]),
        (GATED, "needs-review", ["/security-ok 1", REVISE]),
        (GATED, "needs-review security-ok", ["/approve 1", REVISE]),
        (GATED, "draft compliance-hold", ["/release-hold", "/reopen-plan"]),
        (RENAMED, "needs-review", ["/plan-lgtm 1", REVISE]),
        (PREFIXED, "needs-review", ["/gp-approve 1", "/gp-revise --comment"]),
        (MINIMAL, "needs-clarification", ["/plan --comment"]),
        (MINIMAL, "needs-review approve", ["/reopen-plan"]),
        (TWO_STAGES, "needs-review", ["/audited 1", REVISE]),
        (TWO_STAGES, "needs-review audited", ["/lgtm 1", REVISE]),
    ],
)
def test_the_steps_of_each_state(policy, history, expected):
    assert commands(policy, history) == expected


@pytest.mark.parametrize(
    ("policy", "history", "person", "may_approve"),
    [
        (PREFIXED, "needs-review", Participant("other", Role.WRITE), False),
        (PREFIXED, "needs-review", Participant("other", Role.MAINTAIN), True),
        (GATED, "needs-review security-ok", Participant("Requester", Role.ADMIN), False),
        (GATED, "needs-review security-ok approve", Participant("Lead", Role.ADMIN), False),
        (GATED, "needs-review security-ok approve", Participant("other", Role.WRITE), True),
    ],
)
def test_approval_is_offered_only_to_a_person_who_can_give_it(policy, history, person, may_approve):
    found = status(policy, history, person=person)

    assert [step.name for step in found.steps] == ["approve"] * may_approve + ["revise"]
    assert ("Only somebody else" in found.advice) is not may_approve


def test_the_advice_gives_the_policys_hint_what_is_awaited_and_who_may():
    assert status(GATED, "needs-review").advice.startswith(
        "The security team reads it, then gives `/security-ok` or `/security-concern`. "
        "Approval waits for `/security-ok`. Approvals so far: 0 of 2. "
        "Reply `/security-ok 1` to sign off this revision "
        "(needs a member of `example-org/security`)"
    )
    assert status(RENAMED, "needs-review plan-lgtm").advice == (
        "Approvals so far: 1 of 2. Reply `/plan-lgtm 1` to accept this revision, "
        "or `/revise --comment` and what to change to get a new revision."
    )
    assert "(needs the `maintain` role)" in status(PREFIXED, "needs-review").advice


def test_only_publish_posts_a_private_draft():
    assert commands(BUILT_IN, "draft", is_posted=False) == ["/revise", "/approve 1", "/publish 1"]
    assert commands(MINIMAL, "draft", is_posted=False) == ["/plan", "/approve 1"]


def test_a_step_that_an_obstacle_would_stop_is_left_out():
    assert commands(GATED, "needs-review security-ok", obstacle=Obstacle.STALE) == [REVISE]
    assert commands(BUILT_IN, "needs-review", obstacle=Obstacle.STALE) == [REVISE, "/approve 1"]
    assert commands(BUILT_IN, "draft", obstacle=Obstacle.POSTED_TEXT_CHANGED) == [
        "/publish 1",
        REVISE,
    ]
    assert commands(BUILT_IN, "draft", obstacle=Obstacle.INVALID_POLICY) == []


def test_a_plan_without_steps_is_not_offered_for_splitting():
    plan, _ = plan_after(BUILT_IN, "draft approve")
    found = status_of(BUILT_IN, plan, revision(plan=action_plan(steps=[])), is_posted=True)

    assert [step.name for step in found.steps] == ["plan-check", "reopen-plan"]


def test_a_signal_shadows_a_built_in_command_of_its_name(monkeypatch):
    policy = policy_of("signals: {plan-later: {}}")
    add_command(monkeypatch, "plan-later")

    assert BUILT_IN.has_built_in("plan-later")
    assert not policy.has_built_in("plan-later")


def test_the_blocked_label_leads_with_the_command_that_the_next_line_offers():
    description = label_description(BUILT_IN, BUILT_IN.entry(Readiness.BLOCKED))

    assert commands(BUILT_IN, "blocked") == [REVISE, "/reopen-plan"]
    assert description.index("/revise") < description.index("/reopen-plan")


def test_a_former_built_in_hint_is_not_taken_for_the_policys_own():
    stored = policy_of("states: {blocked: {hint: 'Remove what blocks it, then `/reopen-plan`.'}}")

    assert status(stored, "blocked").advice == status(BUILT_IN, "blocked").advice


def test_a_label_names_no_disabled_command():
    draft = BUILT_IN.entry(Readiness.DRAFT)

    assert "/gp-revise" in label_description(PREFIXED, draft)
    assert label_description(MINIMAL, draft) == ""


@pytest.mark.parametrize(
    ("policy", "history", "state"),
    [
        (BUILT_IN, "needs-review approve", "approved"),
        (BUILT_IN, "needs-review block", "blocked"),
        (BUILT_IN, "blocked block", "blocked"),
        (GATED, "needs-review security-concern", "needs-clarification"),
        (RENAMED, "blocked reopen-plan", "proposed"),
    ],
)
def test_a_comment_shows_the_reviews_state_in_place_of_the_revisions(policy, history, state):
    plan, latest = plan_after(policy, history)
    rendered = render_in_review(latest, plan, policy)

    assert rendered.splitlines()[0].endswith(f"`{state}`")
    assert "needs-review" not in rendered
    assert latest.next_input not in rendered
    assert rendered.splitlines()[-1] == status(policy, history).next_line


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_after_any_history_each_step_parses_and_is_accepted(data):
    policy, logins = data.draw(st.sampled_from(POLICIES)), st.sampled_from(["requester", "a", "b"])
    plan, latest = plan_after(policy, data.draw(st.sampled_from(COMPUTED)))
    enabled = [row.name for row in policy.command_table.rows]
    actions = [n for n in enabled if n in ("approve", "block", "reopen-plan") or policy.signal(n)]
    review = plan.review
    for name, login in data.draw(st.lists(st.tuples(st.sampled_from(actions), logins), max_size=6)):
        if isinstance(after := apply(policy, review, name, login), Review):
            review = after
    plan = PlanState(revision=1, review=review)
    person = Participant(data.draw(logins), data.draw(st.sampled_from([Role.WRITE, Role.ADMIN])))

    assert status_of(policy, plan, latest, is_posted=True).steps
    for step in status_of(policy, plan, latest, is_posted=True, person=person).steps:
        command = parse(step.command + " #2" * bool(step.argument), policy.command_table)
        assert (command.name, command.refusal) == (step.name, None)
        assert person.role >= policy.requirement(step.name).role
        if step.name in actions:
            assert isinstance(apply(policy, review, step.name, person.login), Review)

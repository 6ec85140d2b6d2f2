"""`/plan-ask` follows `/plan`, so that a policy from before it keeps its meaning."""

import pytest

from app.config.policy.document import InvalidPolicy
from tests.support.policies import policy_of

RESTRICTED = "roles: {plan: admin%s}\nteams: {plan: [acme/core]%s}\n"
CORE = ("acme/core",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RESTRICTED % ("", ""), ("/plan-ask", "admin", CORE)),
        (RESTRICTED % (", plan-ask: triage", ""), ("/plan-ask", "triage", CORE)),
        (RESTRICTED % ("", ", plan-ask: []"), ("/plan-ask", "admin", ())),
        ("commands: {prefixed: [plan]}", ("/gp-plan-ask", "write", ())),
        ("commands: {prefixed: [plan-ask]}", ("/gp-plan-ask", "write", ())),
        ("commands: {disabled: [plan]}", None),
        ("commands: {disabled: [plan-ask]}", None),
        ("commands: {prefixed: [plan]}\nsignals: {gp-plan-ask: {}}", None),
        (
            RESTRICTED % ("", "")
            + "commands: {prefixed: [plan], disabled: [plan]}\nsignals: {plan-ask: {}}",
            ("/plan-ask", "write", ()),
        ),
    ],
)
def test_its_word_role_and_teams(text, expected):
    row = policy_of(text).command_table.named("plan-ask")

    assert (row and (row.word, row.role.value, row.teams)) == expected


def test_a_policy_that_was_stored_without_it_restricts_it_too():
    policy = policy_of(RESTRICTED % ("", ""))
    older = {name: each for name, each in policy.requirements.items() if name != "plan-ask"}

    stored = policy.model_copy(update={"requirements": older})

    assert stored.requirement("plan-ask") == policy.requirement("plan")


def test_its_teams_are_checked_like_any_others():
    with pytest.raises(InvalidPolicy, match="organization/team-slug"):
        policy_of("teams: {plan-ask: [core]}")

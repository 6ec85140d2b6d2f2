"""`/plan-ask` follows `/plan`, so that a policy from before it keeps its meaning."""

import pytest

from app.config.policy.load import policy_from
from app.config.policy.model import PolicyOrigin

RESTRICTED = "roles: {plan: admin%s}\nteams: {plan: [acme/core]%s}\n"
CORE = ("acme/core",)


async def load(text):
    return await policy_from(text.encode(), PolicyOrigin(origin="repository", name="p.yml"), None)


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
async def test_its_word_role_and_teams(text, expected):
    row = (await load(text)).command_table.named("plan-ask")

    assert (row and (row.word, row.role, row.teams)) == expected


async def test_a_policy_that_was_stored_without_it_restricts_it_too():
    policy = await load(RESTRICTED % ("", ""))
    older = {name: each for name, each in policy.requirements.items() if name != "plan-ask"}

    stored = policy.model_copy(update={"requirements": older})

    assert stored.requirement("plan-ask") == policy.requirement("plan")

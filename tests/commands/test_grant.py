"""Roles, and the writes that a command is granted."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.commands.grant import Grant, grant
from app.commands.parser import Command, parse
from app.commands.table import COMMANDS
from app.domain.roles import Role, role_from


@pytest.mark.parametrize(
    ("permission", "role_name", "role"),
    [
        ("admin", "admin", Role.ADMIN),
        ("write", "maintain", Role.MAINTAIN),
        ("read", "triage", Role.TRIAGE),
        ("read", "read", Role.READ),
        ("write", "release-manager", Role.WRITE),
        ("read", "Admin", Role.READ),
        ("push", None, Role.WRITE),
        ("none", "", Role.NONE),
        (None, None, Role.NONE),
    ],
)
def test_the_role_comes_from_both_fields(permission, role_name, role):
    assert role_from(permission, role_name) is role


def test_roles_are_ordered_by_access():
    assert Role.NONE < Role.READ < Role.TRIAGE < Role.WRITE < Role.MAINTAIN < Role.ADMIN


@pytest.mark.parametrize(
    ("body", "writes"),
    [
        ("/plan --deep --triage", set()),
        ("/plan then comment and label", set()),
        ("/plan --label --comment", {"comment", "label"}),
        ("/triage --assign", {"assign"}),
        ("/approve", set()),
        ("/plan-cancel", set()),
        ("/publish --label", {"comment", "label"}),
        ("/plan-status", {"comment"}),
        ("/plan-help", {"comment"}),
        ("/plan --nope --label --comment", {"comment"}),
        ("/plan --nope --label", set()),
        ("/plan briefly --comment", set()),
        ("/approve now --comment", set()),
        ("/publish now", {"comment"}),
        ("/plan\n/plan-status", set()),
        ("/plan --label\n/approve --comment", {"comment"}),
    ],
)
def test_only_what_was_asked_for_is_granted(body, writes):
    assert grant(parse(body), Role.WRITE, Role.WRITE) == Grant(permitted=True, writes=writes)


def test_a_signal_has_no_write_of_its_own():
    assert grant(Command(name="lgtm"), Role.ADMIN, Role.WRITE) == Grant(permitted=True)


@pytest.mark.parametrize(
    ("role", "required"), [(Role.WRITE, Role.MAINTAIN), (Role.READ, Role.READ)]
)
def test_too_low_a_role_is_granted_nothing(role, required):
    nothing = Grant(permitted=False, writes=frozenset())
    assert grant(parse("/plan-help --comment"), role, required) == nothing
    assert grant(parse("/plan --nope --comment"), role, required) == nothing


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(COMMANDS),
    st.lists(st.sampled_from(["--comment", "--label", "--assign", "--deep", "label", "2"])),
)
def test_no_later_line_adds_a_write(row, words):
    granted = grant(parse(f"{row.word}\n{' '.join(words)}"), Role.ADMIN, row.role)
    assert granted.writes == row.own_writes
    assert Grant.model_validate_json(granted.model_dump_json()) == granted

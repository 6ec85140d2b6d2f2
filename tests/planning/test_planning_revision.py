"""The stored record: its digest, and the difference between two."""

import pytest

from app.domain.diff import diff_revisions
from app.domain.revision import Revision
from tests.support.plans import action_plan, design, finding, revision, section, step

STORED = """{"number": 1, "commit": "c0ffee", "policy": "built-in", "requested_by": "maintainer",
"repository": {"id": 1, "full_name": "a/b", "private": false, "default_branch": "main", "url": ""},
"issue": {"number": 2, "title": "Größe"}, "model": null, "readiness": "draft",
"next_input": "Look.",
"plan": {"objective": "Do it.", "steps": [{"id": "S1", "title": "One"}]}, "design": {"summary": ""},
"blobs": {"b": "2", "a": "1"}, "cost": {"calls": 1, "dollars": 0.1}}"""


def test_a_stored_revision_keeps_its_digest():
    stored = Revision.model_validate_json(STORED)

    assert stored.digest == "7c9da1dc64773d68f732b423bed799ef93805fdf98b21e20e7f03d9102cb4985"
    assert Revision.model_validate_json(stored.model_dump_json()).digest == stored.digest


def test_a_later_optional_field_does_not_change_the_digest():
    class Later(Revision):
        reviewers: tuple[str, ...] = ("nobody",)

    assert Later.model_validate_json(STORED).digest == Revision.model_validate_json(STORED).digest


def leaves(value, place=()):
    if isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*place, key))
    else:
        yield place, value


def replaced(value, place, leaf):
    if not place:
        return leaf
    copy = dict(value) if isinstance(value, dict) else list(value)
    copy[place[0]] = replaced(copy[place[0]], place[1:], leaf)
    return copy


def other(value):
    if isinstance(value, int):
        return not value if isinstance(value, bool) else value + 1
    return {"modify": "delete", "evidence": "inference"}.get(value, f"{value}x")


CAVEATS = {"assumptions": ["a"], "risks": ["r"], "blockers": ["b"], "questions": [{"text": "q"}]}
CLAIM = finding("a.py", 1, 2) | {"found_only_in": ["a.py"]}
FULL = revision(
    plan=action_plan(
        "a.py",
        criteria_count=1,
        steps=[step(files=["a.py"], depends_on=["S0"])],
        findings=[CLAIM],
        alternatives=[{"option": "o", "why_not": "w"}],
        departures=["d"],
        sections=[{"name": "cost", "body": "c"}],
        caveats=CAVEATS,
    ),
    design=design(
        sections=[section(files=["a.py"], citations=CLAIM["citations"])],
        scope_changes=[{"path": "b.py", "action": "modify"}],
        findings=[CLAIM],
        caveats=CAVEATS,
    ),
)


@pytest.mark.parametrize("part", ["plan", "design"])
def test_a_change_to_any_field_shows_in_the_diff_and_the_digest(part):
    content = FULL.model_dump()
    for place, value in leaves(content[part], (part,)):
        changed = Revision.model_validate(replaced(content, place, other(value)))
        assert diff_revisions(FULL, changed).changes, place
        assert changed.digest != FULL.digest, place


def test_equal_content_has_no_diff():
    assert diff_revisions(revision(1), revision(2, guidance="Again.")).changes == ()


def test_reordered_steps_are_a_change():
    old = revision(plan=action_plan(steps=[step(1), step(2)]))
    (change,) = diff_revisions(old, revision(plan=action_plan(steps=[step(2), step(1)]))).changes

    assert (change.key, change.before, change.after) == ("order_of_steps", "S1, S2", "S2, S1")

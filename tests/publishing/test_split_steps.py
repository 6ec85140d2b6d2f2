"""Which step is which, and how one reads as an issue."""

from datetime import UTC, datetime

import pytest

from app.domain.markers import step_marker
from app.domain.plan import Step
from app.publishing.split.text import body_of, title_of
from app.splitting.matching import Lineage, match_steps
from app.store.sub_issues import SubIssue
from tests.support import plans

LIMIT = "Add the retry limit"


def step(number, title, files=("a.py",), **fields):
    return Step(**plans.step(number, title, files=files, **fields))


def lineage(start, *revisions):
    return Lineage(
        [
            plans.revision(number, plan=plans.action_plan(steps=steps))
            for number, steps in enumerate(revisions, start)
        ]
    )


def rows(*steps):
    fixed = {"first_asked_by": 1, "first_asked_at": datetime.now(UTC), "sent_by": 1, "tries": 1}
    return [
        SubIssue(id=each.number, line=1, step=each, sent_step=each, made=None, **fixed)
        for each in steps
    ]


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        (lineage(1, [step(1, "Something else", ["b.py"])]), {"S1": 1}),
        (lineage(1, [step(1, "Prepare"), step(2, LIMIT)]), {"S2": 1}),
        (lineage(2, [step(1, "Add the logging")]), {}),
        (lineage(2, [step(4, "add a retry limit.", ["b.py"])]), {"S4": 1}),
        (lineage(2, [step(1, "Limit each retry")]), {"S1": 1}),
        (lineage(2, [step(1, "Limit each retry", ["b.py"])]), {}),
        (lineage(2, [step(1, "Limit each retry"), step(2, LIMIT)]), {"S2": 1}),
        (lineage(2, [step(3, LIMIT)], [step(3, "Bound the loop")]), {"S3": 1}),
    ],
    ids=[
        "revised beyond recognition",
        "renumbered against the rules",
        "fresh: the same id means nothing",
        "fresh: the same title",
        "fresh: reworded, in the same files",
        "fresh: reworded, in other files",
        "fresh: the better match wins",
        "fresh, and then renamed",
    ],
)
def test_a_step_finds_its_issue(later, kept):
    matched = match_steps(later, rows(step(1, LIMIT)))
    assert {name: row.id for name, row in matched.items()} == kept


def test_steps_with_one_title_keep_their_own_issues():
    matched = match_steps(
        lineage(1, [step(2, "Test it")]), rows(step(1, "Test it"), step(2, "Test it"))
    )
    assert matched["S2"].id == 2


def test_a_models_words_ping_and_command_nobody():
    hazard = "Ask @someone about #12\n/close\n![x](http://a.test/x.png) <!-- hidden"
    hostile = step(1, hazard, detail=hazard, validation=hazard)

    title, body = title_of(hostile), body_of([hostile], plans.revision(), [], None)

    assert not any(live in title for live in ("@someone", "#12", "\n", "http://"))
    assert not any(live in body for live in ("@someone", "about #12", "\n/close", "![x](", " <!--"))


def test_any_step_fits_an_issue():
    long = step(1, "word " * 100, detail="word " * 14_000)
    assert len(title_of(long)) == 256
    assert len(body_of([long], plans.revision(), [], None)) < 65_536
    group = [step(number, "@" * 300, detail="word " * 200) for number in range(1, 101)]
    markers = 100 * len(step_marker(10**12, 10**9) + "\n")
    assert len(body_of(group, plans.revision(), [], None)) + markers < 65_536
    assert title_of(step(1, " \u200b")) == "Untitled step"

"""The steps on the line of /plan-split."""

import pytest

from app.commands.parser import parse


@pytest.mark.parametrize(
    "typed",
    [
        "S1+S2 S3",
        "s1 + s2, S3",
        "S1+ S2,S3.",
        "`S1+S2`; `S03`",
        "S1\u00a0+S2\tS3",
        "S1+S2 --comment S3",
    ],
)
def test_groups_are_read_as_people_type_them(typed):
    command = parse(f"/plan-split 2 {typed}\nThanks!")
    assert (command.refusal, command.revision) == (None, 2)
    assert command.groups == (("S1", "S2"), ("S3",))


@pytest.mark.parametrize("body", ["/plan-split", "/plan-split 2 --comment", "/plan-split\nS1+S2"])
def test_a_line_without_steps_means_every_step(body):
    assert (parse(body).refusal, parse(body).groups) == (None, ())


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *(
            (typed, f"cannot read `{typed}` as steps")
            for typed in (
                "S1+",
                "S1+2",
                "S1 2",
                "S1-S3",
                "S1 and S2",
                "only S2",
                "1+2",
                "S0",
                "S1S2",
            )
        ),
        ("S1+S2 s2", "`S2` is named more than once"),
        ("S1 --label", "has no option `--label`"),
        ("1 2 S1+S2", "as in `/plan-split 2 S1+S2`"),
        pytest.param(" ".join(f"S{n}" for n in range(1, 102)), "at most 100 steps", id="too many"),
    ],
)
def test_anything_else_is_refused_and_not_guessed(typed, reason):
    assert reason in parse(f"/plan-split {typed}").refusal


def test_no_other_command_takes_steps():
    assert "only options and a revision number" in parse("/approve S1").refusal

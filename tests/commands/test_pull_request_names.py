"""How `/plan-check` is told its pull request."""

import pytest

from app.commands.parser import PullRequestName, parse


@pytest.mark.parametrize(
    ("rest", "repository"),
    [
        ("#34", None),
        ("34 --comment", None),
        ("—comment #34, and mind the tests", None),
        ("acme/shop#34", "acme/shop"),
        ("https://github.com/acme/shop/pull/34", "acme/shop"),
        ("https://git.example/acme/shop/pull/34/files#diff-1", "acme/shop"),
    ],
)
def test_it_is_a_number_a_reference_or_an_address(rest, repository):
    command = parse(f"/plan-check {rest}")
    assert command.refusal is None
    assert command.pull_request == PullRequestName(number=34, repository=repository)


@pytest.mark.parametrize(
    "rest",
    ["", "#0", "#3 #4", "#34x", "the fix", "\n#34", "#" + "9" * 30, "https://a/b/c/issues/3"],
)
def test_anything_else_is_refused(rest):
    assert "needs exactly one pull request" in parse(f"/plan-check {rest}").refusal


def test_a_split_takes_no_prose_that_might_seem_to_narrow_it():
    assert "only options and a revision number" in parse("/plan-split only this").refusal

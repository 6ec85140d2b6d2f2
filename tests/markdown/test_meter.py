"""Text that would take minutes to parse stops at the meter, and no caller trusts what is left."""

import pytest

from app.domain.github import Issue
from app.errors import Failure
from app.markdown import NOT_READ, code_block, defuse, split_comment, visible_text
from app.planning.requirements import requirements_of
from app.web.pages.markdown import prose

SPARSE_TABLE = f"{'|a' * 250}\n{'|-' * 250}\n" + "a\n" * 250 + "\n"
CONSOLE_PASTE = ">>> x\n>>>\noutput\n"
LONG_QUOTE = ">```\nb\n" * 100 + ">\n" * 3000
SHARED_ADDRESS = "[a] " * 1000 + "\n\n[a]: https://a.test/" + "x" * 1000


@pytest.mark.parametrize(
    "markdown",
    [SPARSE_TABLE, CONSOLE_PASTE * 200, LONG_QUOTE, SHARED_ADDRESS],
    ids=["sparse table", "console paste", "long quote", "shared address"],
)
def test_text_past_the_meter_is_left_out_and_named(markdown):
    visible = visible_text(f"![hidden][i]\n\n{markdown}\n\n[i]: a.png")
    assert (visible.text, visible.is_too_complex) == (NOT_READ, True)


@pytest.mark.parametrize(
    "markdown",
    [
        "- [ ] a task\n  - its detail\n" * 500,
        "| a | b | c |\n|---|---|---|\n" + "| 10 | 20 | 30 |\n" * 1000,
        CONSOLE_PASTE * 30,
        f"```\n{CONSOLE_PASTE * 3000}```",
    ],
    ids=["list", "table", "short console paste", "fenced console paste"],
)
def test_long_ordinary_text_is_read(markdown):
    visible = visible_text(markdown)
    assert (visible.text, visible.is_too_complex) == (markdown, False)


def test_text_past_the_meter_is_posted_as_code():
    markdown = f"@everyone\n\n{SPARSE_TABLE}"
    assert defuse(markdown) == code_block(markdown)


def test_text_past_the_meter_is_shown_as_escaped_source():
    assert prose(f"<script>\n\n{SPARSE_TABLE}").startswith("<pre>&lt;script&gt;")


def test_text_past_the_meter_is_not_cut_into_parts():
    with pytest.raises(Failure, match="cannot be cut"):
        split_comment(SPARSE_TABLE, 1000)


def test_criteria_above_the_point_where_the_meter_ran_out_are_kept():
    issue = Issue(number=1, title="Title", body=f"- [ ] It works\n\n{SPARSE_TABLE}")
    assert [criterion.text for criterion in requirements_of(issue).criteria] == ["It works"]

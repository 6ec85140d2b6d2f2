import pytest

from app.errors import Failure
from app.markdown import code_span, defuse, split_comment
from tests.support.rendered import Page, soups


def code_of(parts):
    return "".join(text for part in parts for text in Page(part).code)


def test_a_comment_that_fits_is_left_alone():
    assert split_comment("a\n\nb\n", 5) == ["a\n\nb\n"]


def test_a_long_plan_with_a_fence_across_the_limit():
    code = "".join(f"@line({number})\n\n" for number in range(6000))
    parts = split_comment(f"## Action Plan\n\n````python\n{code}````\n\nThe end.", 65_536)
    assert len(parts) == 2
    assert max(map(len, parts)) <= 65_536
    assert parts[0].endswith("\n````")
    assert parts[1].startswith("````python\n")
    assert parts[1].endswith("````\n\nThe end.")
    assert code_of(parts) == code


def test_a_cut_falls_before_a_heading_and_never_after_one():
    first, second = "## One\n\n" + "a " * 60 + "a", "## Two\n\nb\n\n" + "c " * 60 + "c"
    assert split_comment(f"{first}\n\n{second}", 200) == [first, second]


def test_a_table_repeats_its_header():
    header, rows = "| a | b |\n|---|---|\n", [f"| {number} | x |" for number in range(60)]
    parts = split_comment(header + "\n".join(rows), 200)
    assert all(part.startswith(header) for part in parts)
    assert [row for part in parts for row in part.split("\n")[2:]] == rows


def test_details_are_closed_and_opened_again_with_their_summary():
    opening, code = "<details>\n<summary>Diff</summary>\n\n", "</details>\n" * 60
    parts = split_comment(f"{opening}```diff\n{code}```\n\n</details>", 200)
    assert all(part.startswith(f"{opening}```diff\n") for part in parts)
    assert all(part.endswith("\n```\n\n</details>") for part in parts)
    assert code_of(parts) == code


@pytest.mark.parametrize(("lead", "margin"), [("> ", "> "), ("1. ", "   "), ("- 1. ", "     ")])
def test_a_fence_in_a_list_or_quote_stays_code(lead, margin):
    parts = split_comment(f"{lead}```\n" + f"{margin}@someone\n" * 60 + f"{margin}```", 200)
    assert code_of(parts) == "@someone\n" * 60


@pytest.mark.parametrize("line", ["word " * 300, "計画" * 500, "a@b.test " * 200, "1" * 900])
def test_a_line_longer_than_a_part(line):
    parts = split_comment(line, 200)
    assert max(map(len, parts)) <= 200
    assert "".join(parts) == line
    assert [effect for part in parts for effect in Page(part).effects] == []


@pytest.mark.parametrize("form", ["`{}`", "```\n{}\n```"])
def test_one_line_of_code_longer_than_a_part_stays_code(form):
    parts = split_comment(form.format("@someone," * 100), 200)
    assert code_of(parts).replace("\n", "") == "@someone," * 100


def test_a_long_code_element_stays_code():
    assert code_of(split_comment(code_span("@someone|" * 100), 200)) == "@someone|" * 100


def test_a_limit_that_nothing_fits_is_named():
    with pytest.raises(Failure, match="parts of 5 characters"):
        split_comment("a long line", 5)


def test_parts_of_defused_text_are_each_safe_whole_and_within_the_limit():
    long = ["@someone #1 " * 30, "`" + "@é " * 90 + "`", "\n```\n" + "@é\n" * 90, "é" * 300]
    for soup in soups(250, long):
        markdown = f"<details>\n<summary>S</summary>\n\n{defuse(soup)}\n\n</details>"
        parts = split_comment(markdown, 300)
        assert "".join(parts).count("é") >= markdown.count("é"), soup
        for part in parts:
            page = Page(f"{part}\n\n## End")
            assert len(part) <= 300, soup
            assert page.effects == [], soup
            assert page.html.endswith("\n</details>\n<h2>End</h2>\n"), soup

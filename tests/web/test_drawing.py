"""The pure parts: Markdown, the picture of the steps, marked differences and the chart."""

from datetime import date
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.plan import Step
from app.markdown import code_span
from app.web.pages import markdown
from app.web.pages.chart import chart_of
from app.web.pages.compare import rows_of
from app.web.pages.step_diagram import BOX_HEIGHT, BOX_WIDTH, diagram_of, direct_dependencies
from tests.support.pages import Page
from tests.support.sample_plan import MARKUP

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
UNTRUSTED = (
    markdown.prose,
    markdown.line,
    markdown.reason,
    markdown.reason_line,
    markdown.issue_title,
)


def steps(*needs):
    return [
        Step(id=f"S{number}", title="A step", depends_on=[f"S{other}" for other in earlier])
        for number, earlier in enumerate(needs, 1)
    ]


@pytest.mark.parametrize("render", UNTRUSTED)
def test_markup_links_and_images_stay_text(render):
    page = Page(render(f"{MARKUP} <http://a.invalid> `code`"))

    assert {tag for tag, _ in page.tags} - {"p"} == {"code"}
    assert page.text == f"{MARKUP} <http://a.invalid> code"


def test_prose_keeps_its_shape_but_no_secret_and_no_heading_of_the_pages_rank():
    page = Page(markdown.prose("# Big\n\n3. a\u202eb\n\n| a |\n|--:|\n| ghp_" + "a1B2" * 9 + " |"))

    assert [(tag, kept) for tag, kept in page.tags if kept] == [("ol", {"start": "3"})]
    assert {"h4", "table"} <= {tag for tag, _ in page.tags}
    assert "a<U+202E>b" in page.text
    assert "a1B2" not in page.text


def test_our_own_markdown_keeps_its_code_elements_and_only_web_links():
    assert markdown.reason_line(code_span("a|<b>")) == "<code>a|&lt;b&gt;</code>"
    posted = Page(markdown.posted(f"[a](https://a.invalid) <a href='javascript:1'>b</a> {MARKUP}"))
    assert {tag for tag, _ in posted.tags} == {"p", "a"}
    assert not any("javascript" in link for link in posted.values("href"))


def test_the_diagram_leaves_out_an_arrow_that_others_imply():
    assert direct_dependencies(steps([], [1], [1, 2], [1])) == {0: [], 1: [0], 2: [1], 3: [0]}
    assert direct_dependencies(steps([2], [])) == {1: [], 0: [1]}


@seeded
@given(
    st.lists(st.lists(st.integers(1, 12), max_size=3), min_size=2, max_size=10), st.integers(1, 4)
)
def test_any_steps_even_in_a_cycle_are_all_drawn_apart_and_in_order(needs, columns):
    picture = diagram_of(steps(*needs), columns)

    boxes = picture.boxes
    assert len(boxes) == len(needs)
    assert all(0 <= box.x <= picture.width - BOX_WIDTH for box in boxes)
    assert all(0 <= box.y <= picture.height - BOX_HEIGHT for box in boxes)
    for a, b in combinations(boxes, 2):
        assert abs(a.x - b.x) > BOX_WIDTH or abs(a.y - b.y) > BOX_HEIGHT
    links = [
        (boxes[a], boxes[b])
        for b, found in direct_dependencies(steps(*needs)).items()
        for a in found
    ]
    assert len(picture.arrows) == len(links)
    assert all(a.x < b.x for a, b in links) or all(a.y < b.y for a, b in links)


@seeded
@given(*[st.text("ab .\n", min_size=1, max_size=30)] * 2)
def test_a_diffs_rows_spell_both_texts(before, after):
    rows = list(rows_of(before, after))

    for text, other in ((before, "added"), (after, "removed")):
        lines = ["".join(piece for piece, _ in row.pieces) for row in rows if row.kind != other]
        assert "\n".join(lines) == text


def test_a_diff_marks_the_words_that_changed():
    rows = rows_of("Stop after five attempts.", "Stop after six attempts.")

    assert [[text for text, marked in row.pieces if marked] for row in rows] == [["five"], ["six"]]


def test_bars_stack_and_the_cap_is_drawn_only_while_it_is_near():
    days = [date(2026, 1, 1), date(2026, 1, 2)]
    amounts = [(days[1], 1, 10), (days[1], 0, 15), (days[1], 0, 5)]

    near = chart_of(days, amounts, cap=40)
    assert (near.top, near.cap) == (40, 0)
    assert [bar.pieces for bar in near.bars] == [[], [(0, 50, 50), (1, 25, 25)]]
    far = chart_of(days, amounts, cap=1000)
    assert (far.top, far.cap) == (40, None)

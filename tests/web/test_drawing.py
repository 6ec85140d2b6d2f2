"""The pure parts: Markdown, the two diagrams, marked differences and the chart."""

from datetime import date
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.plan import Step
from app.markdown import code_span
from app.web.pages import markdown
from app.web.pages.chart import chart_of
from app.web.pages.mermaid import draw
from app.web.pages.step_diagram import diagram_of, direct_dependencies
from app.web.pages.word_diff import diff_rows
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
    st.lists(st.lists(st.integers(1, 12), max_size=3), min_size=2, max_size=10),
    st.sampled_from([300, 820]),
)
def test_any_steps_even_in_a_cycle_are_all_drawn_apart_and_in_order(needs, width):
    picture = diagram_of(steps(*needs), width)

    assert picture.width <= width
    boxes = picture.boxes
    assert len(boxes) == len(needs)
    assert all(0 <= box.x <= picture.width - picture.box_width for box in boxes)
    assert all(0 <= box.y <= picture.height - picture.box_height for box in boxes)
    for a, b in combinations(boxes, 2):
        assert abs(a.x - b.x) > picture.box_width or abs(a.y - b.y) > picture.box_height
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
    (rows,) = diff_rows([(before, after)])

    for text, other in ((before, "added"), (after, "removed")):
        lines = ["".join(piece for piece, _ in row.pieces) for row in rows if row.kind != other]
        assert "\n".join(lines) == text


LONG = " ".join(f"word{number}" for number in range(3000))
ITEM = "Keep the five attempts that the client makes today"


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([("Stop after five tries.", "Stop after six tries.")], [("five", False), ("six", False)]),
        ([(f"{LONG} five {LONG}", f"{LONG} six {LONG}")], [("five", False), ("six", False)]),
        ([("五回で再試行をやめる", "六回で再試行をやめる")], [("五", False), ("六", False)]),
        (
            [(ITEM, "New\n" + ITEM.replace("five", "six"))],
            [("five", False), ("", False), ("six", False)],
        ),
        (
            [(f"{ITEM}\na\nb", "a\nb\n" + ITEM.replace("five", "six"))],
            [("five", True), ("six", True)],
        ),
        ([(ITEM, ""), ("", ITEM.replace("five", "six"))], [("five", True), ("six", True)]),
        ([("After: S1", ""), ("", "After: S1")], [("", False), ("", False)]),
    ],
    ids=["short", "long", "Japanese", "below a new line", "moved", "to another part", "by chance"],
)
def test_a_diff_marks_the_words_that_changed(texts, expected):
    rows = [row for table in diff_rows(texts) for row in table if row.kind != "kept"]

    marks = [
        ("|".join(text for text, marked in row.pieces if marked), row.is_moved) for row in rows
    ]
    assert marks == expected


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('flowchart LR\n a-->b["x-->y"]\n b -->|"再試行する"| a', "再試行する a x-->y"),
        ('%% Why\nsequenceDiagram\n A->>B: "get\x01"', "A B get"),
        ("stateDiagram-v2\n [*] --> Open\n Open --> Shut: close", "close Open Shut"),
        ("flowchart TD\n a --> b\n classDef default fill:red}svg{display:none", "a b"),
        ("sequenceDiagram\n par one\n A->>B: x\n and two\n A->>C: y\n end", "would be missing"),
        ("sequenceDiagram\n A->>B: x\n A<<->>B: unknown arrow", "would be missing"),
        ("flowchart TD\n a -->|one| b\n a -->|two| b", "would be missing"),
        (MARKUP, "not supported"),
    ],
)
def test_a_designs_diagram_is_drawn_whole_or_not_at_all(source, shown):
    svg, style = draw(source, 900)

    page = Page(svg.replace(style, "").replace("><", "> <") if style else svg)
    assert set(shown.split()) <= set(page.text.replace(".", " ").split())
    assert ("not drawn" in page.text) == (shown in ("would be missing", "not supported"))
    assert "display:none" not in svg


def test_bars_stack_and_the_cap_is_drawn_only_while_it_is_near():
    days = [date(2026, 1, 1), date(2026, 1, 2)]
    amounts = [(days[1], 1, 10), (days[1], 0, 15), (days[1], 0, 5)]

    near = chart_of(days, amounts, cap=40)
    assert (near.top, near.cap) == (40, 0)
    assert [bar.pieces for bar in near.bars] == [[], [(0, 50, 50), (1, 25, 25)]]
    far = chart_of(days, amounts, cap=1000)
    assert (far.top, far.cap) == (40, None)

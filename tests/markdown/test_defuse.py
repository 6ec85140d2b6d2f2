import re

import pytest

from app.markdown import code_block, code_span, defuse, defuse_line, defuse_summary
from app.redaction import WITHHELD
from tests.support.rendered import Page, soups

INLINE = {"a", "br", "code", "del", "em", "p", "strong"}
BLOCK = {"blockquote", "hr", "li", "ol", "pre", "table", "tbody", "td", "th", "thead", "tr", "ul"}
LIVE = [
    "Ask @someone or @org/team",
    "_@someone_, &#64;someone, \\@someone",
    "step #1, GH-2 and acme/shop#3",
    "https://github.com/acme/shop/issues/1 and [this](https://github.com/acme/shop/pull/2)",
    "https://git.acme.test/acme/shop/issues/1",
    "![chart](https://a.test/leak.png) <img src='https://a.test/leak.png'>",
    "<!-- groundplan:revision 7 -->",
    "- [x] done",
    "[a](https://a.test/`) @someone `",
    "https://a.test/`a @someone `",
]


def shown(markdown):
    return Page(markdown).text.replace("\u200b", "").strip()


@pytest.mark.parametrize("text", LIVE)
@pytest.mark.parametrize("make_safe", [defuse, defuse_line, defuse_summary, code_span, code_block])
def test_nothing_pings_backlinks_fetches_or_hides(make_safe, text):
    assert Page(text).effects
    assert Page(make_safe(text)).effects == []


@pytest.mark.parametrize(
    "text",
    ["Ask @someone about step #1", "Returns Vec<String> & more", "</details> <!-- a --> ![b](c)"],
)
def test_prose_reads_as_it_was_written(text):
    assert shown(defuse(text)) == shown(defuse_line(text)) == text


@pytest.mark.parametrize(
    "markdown",
    [
        "Use `Vec<String>`, `<a>x</a>` and `@decorator`.",
        "```python\n@decorator\ndef f():\n\treturn '<a>x</a>'  # see #1\n\n\n```",
        "- **one** and _two_\n  - [docs](https://a.test/b#c)\n- mail a@b.test",
        "1. First\n\n   ```\n   @x\n   ```\n\n2. See https://a.test/a_b?c=1&d=2.",
        "| a | b |\n| :-- | --: |\n| `c` | list[str] |",
        "> quoted\n>\n> twice",
        "```mermaid\nflowchart LR\n  A[Read<br/>it] --> B\n  B <--> C\n```",
    ],
)
def test_code_and_harmless_markdown_stay_byte_for_byte(markdown):
    assert defuse(markdown) == markdown


@pytest.mark.parametrize("text", ["## Readiness", "Readiness\n===", "> - # Readiness"])
def test_a_heading_becomes_bold(text):
    assert "<strong>Readiness</strong>" in Page(defuse(text)).html
    assert not {"h1", "h2"} & set(Page(defuse(text)).tags)


@pytest.mark.parametrize("text", ["/close", "a\n  /close", "a\r/close", "```\n/close\n```"])
def test_no_raw_line_commands_another_bot(text):
    assert not re.search(r"(?m)^/close", defuse(text))
    assert shown(defuse(text)).endswith("/close")


def test_an_issue_address_still_leads_to_the_issue():
    links = Page(defuse("https://github.com/acme/shop/issues/1")).links
    assert links == ["https://redirect.github.com/acme/shop/issues/1"]


def test_a_diagram_loses_its_links():
    diagram = '```mermaid\ngraph TD\n  A --> B\n  click A "https://a.test"\n```'
    assert defuse(diagram) == "```mermaid\ngraph TD\n  A --> B\n```"


@pytest.mark.parametrize(
    "line",
    [
        "A[<img src='x.png'>]",
        'A@{ img: "x.png" }',
        "style A fill:url(x.png)",
        'A --> B; click A "x"',
        '%%{init: {"themeCSS": "x"}}%% A --> B',
    ],
)
def test_a_diagram_that_could_fetch_is_shown_as_its_source(line):
    assert defuse(f"```Mermaid\ngraph TD; {line}\n```") == f"```text\ngraph TD; {line}\n```"


@pytest.mark.parametrize("make_safe", [defuse, defuse_line, defuse_summary, code_span, code_block])
def test_secrets_are_withheld(make_safe):
    assert shown(make_safe("Use ghp_" + "a1B2" * 9)) == f"Use {WITHHELD}"


def test_nesting_too_deep_to_parse_loses_nothing():
    assert shown(defuse("> " * 60 + "@someone")).endswith("@someone")


def test_a_bar_in_code_does_not_end_a_table_cell():
    page = Page(f"| a |\n|---|\n| {defuse_line('`str | None` or | not')} |")
    assert "<td><code>str | None</code> or | not</td>" in page.html


@pytest.mark.parametrize("text", [*LIVE, "`a | @b` and Vec<String> \\"])
def test_defusing_twice_shows_what_defusing_once_does(text):
    assert shown(defuse_line(defuse_line(text))) == shown(defuse_line(text))


def test_no_soup_of_markup_escapes_its_block():
    for soup in soups(1500):
        page = Page(f"<details>\n\n- a\n\n{defuse(soup)}\n\n</details>\n\n## End")
        assert page.effects == [], soup
        assert [tag for tag in page.tags if tag not in INLINE | BLOCK] == ["details", "h2"], soup
        assert page.html.endswith("\n</details>\n<h2>End</h2>\n"), soup


@pytest.mark.parametrize("make_safe", [defuse_line, code_span])
def test_no_soup_of_markup_escapes_its_line(make_safe):
    layout = "- {0}\n\n### {0}\n\n| {0} | end |\n|-|-|\n\n{0}"
    for soup in soups(800):
        page = Page(layout.format(make_safe(soup)))
        assert page.effects == [], soup
        blocks = [tag for tag in page.tags if tag not in INLINE]
        assert blocks == ["ul", "li", "h3", "table", "thead", "tr", "th", "th"], soup


def test_no_soup_of_markup_escapes_its_summary():
    for soup in soups(500):
        page = Page(f"<details>\n<summary>{defuse_summary(soup)}</summary>\n</details>")
        assert page.effects == [], soup
        assert [tag for tag in page.tags if tag != "code"] == ["details", "summary"], soup


def test_any_text_comes_back_from_a_fence_and_a_span():
    for soup in [*soups(500), "`" * 100, "a|b", " a ", "`a"]:
        text = soup.replace("\r", "").replace("\t", " ") + "."
        assert "".join(Page(code_block(text, "a b\n`")).code) == text + "\n", soup
        assert "".join(Page(code_span(text)).code) == text.replace("\n", " "), soup

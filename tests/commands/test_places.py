"""Where in a comment a command counts."""

from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.commands.parser import parse, why_no_command

COUNTS = {
    "alone": "/approve",
    "in capitals": "/APPROVE",
    "padded": "\n \n   /approve \t\n\n",
    "below a paragraph": "Ship it.\n\n/approve",
    "on a paragraph's second line": "Ship it.\n/approve",
    "indented within a paragraph": "Ship it.\n      /approve",
    "after a quote has ended": "> Is step 2 safe?\n\n/approve",
    "after a list has ended": "- one\n- two\n\n/approve",
    "straight after a fence": "~~~\nlog\n~~~\n/approve",
    "straight after a heading": "## Verdict\n/approve",
    "after closed details": "<details>\n\nlog\n\n</details>\n\n/approve",
    "after an HTML list with no item end tags": "<ul><li>a<li>b</ul>\n\n/approve",
    "after details that end in a list": "<details>\n\n- log\n  </details>\n\n/approve",
    "after closed elements in a list": "- <kbd>Esc</kbd> runs <code>a</code>\n\n/approve",
    "after a closed comment": "<!-- template -->\n/approve",
    "after a tag that is named in code": "Fold it in `<details>`.\n\n/approve",
    "after a tag that is named in passing": "Return Vec<String> in a <div>.\n\n/approve",
    "after a tag within a comment": "<!-- <details> -->\n\n/approve",
    "after a tag left open in a quote": "> <details>\n\n/approve",
    "after a lone backtick": "It is 5` long\n/approve",
    "after an escaped backtick": "Type \\`\n/approve\nor `",
    "after an arrow that opens no comment": "a <!-- b\n/approve",
    "above a signature": "/approve\n-- \nA maintainer",
    "below prose that ends like a trailer": "On caching, the design wrote:\n\n/approve",
    "below a trailer that is shown as code": "```sql\n--\n```\n\n/approve",
    "with a byte order mark": "\ufeff/approve",
    "between no-break spaces": "\u00a0/approve\u00a0",
    "with a zero-width space": "/approve\u200b",
    "after an old Mac's line end": "Fine\r/approve",
}

DOES_NOT_COUNT = {
    "empty": "",
    "in a quote": "> /approve",
    "in a quote's unmarked line": "> They typed\n/approve",
    "in a list": "1. /approve",
    "in an item's unmarked line": "* then type\n/approve",
    "in an item's second paragraph": "- then type\n\n  /approve",
    "in a fence": "~~~\n/approve\n~~~",
    "in a fence that a shorter one does not close": "````\n```\n/approve",
    "indented as code": "\t/approve",
    "in a code span": "`/approve`",
    "in a code span of several lines": "Type ``\n/approve\n`` later",
    "in a heading": "# /approve",
    "in an underlined heading": "/approve\n===",
    "in an underlined heading after a definition": "[a]: b\n    /approve\n===",
    "in a footnote in a list": "- [^1]: maybe\n/approve",
    "in a table": "a | b\n--- | ---\n/approve",
    "in a footnote": "See[^1]\n\n[^1]: maybe\n/approve",
    "as a link's address": "[how]:\n/approve",
    "in a link's title": '[how](https://example.com "\n/approve\n")',
    "in an image's description": "![a\n/approve\n](https://example.com/a.png)",
    "in an HTML block": "<p>\n/approve\n</p>",
    "in an attribute": 'See <a title="\n/approve\n">this</a>',
    "in a comment": "<!--\n/approve\n-->",
    "in a comment that starts mid-line": "Hm <!-- later:\n/approve\n-->",
    "in a comment that an HTML block leaves open": "<p><!--\n\n/approve",
    "in details": "<DETAILS open>\n\n/approve\n\n</DETAILS>",
    "in the outer of two details": "<details><details>\n\n</details>\n\n/approve",
    "in details that start mid-line": "More: <details>\n\n/approve",
    "in details whose end tag is code": "<details>\n\n`</details>`\n\n/approve",
    "in an HTML quote": "<blockquote>\n\n/approve\n\n</blockquote>",
    "in a division": "<div>\n\n/approve\n\n</div>",
    "in a code element": "Type <code>\n/approve\n</code>",
    "below a trailer": "Hm\n\nOn Fri, 8 May 2026, a maintainer wrote:\n\n/approve",
    "below a wrapped trailer": "On 8 May 2026 at 10:00, Bot <\nbot@example.com> wrote:\n/approve",
    "below a German trailer": "Am 08.05.2026 um 10:00 schrieb Bot <bot@example.com>:\n/approve",
    "below a French trailer": "Le 8 mai 2026, Bot a écrit\u00a0:\n/approve",
    "below Outlook's headers": "____________\nFrom: Bot\nSent: Friday\nTo: me\n\n/approve",
    "below an original message": "-----Original Message-----\n/approve",
    "in a signature": "Thanks\n\n-- \n/approve",
    "in a quote that a no-break space does not end": "> They typed\n\u00a0\n/approve",
    "in a fence that a zero-width space keeps open": "```\n\u200b```\n/approve",
    "in a fence whose opening looks like a table": "~~~|-\n-|-\n\n/approve",
    "in a fence that an HTML block leaves open": "- a\n<b>\n```\n\n```\n/approve",
    "in a code span that ends below a trailer": "`\n/approve\nSent from my phone\n`",
    "in a quote that holds a definition": "> [a]: b\n/approve",
    "in a code element that outlasts its quote": "> <code>\n\n/approve",
    "in a tag that is never finished": "<td title='\n\n/approve",
    "in a fence below a definition and a tag": "[a]: b\n<b>\n```\n\n/approve",
    "in a code element on a quote's unmarked line": "> > a\n    <code>\n\n/approve",
    "in a quote whose end tag is swallowed": "> <?\n\t><p>\n\n/approve",
    "in a video's fallback": "<video>\n\n/approve",
    "in details whose end tag is in a footnote": "<details>\n\n[^1]: </details>\n\n/approve",
    "with a full-width slash": "\uff0fapprove",
    "with a Cyrillic letter": "/\u0430pprove",
    "with a combining accent": "/approve\u0301",
    "shown backwards": "\u202e/approve",
    "mid-sentence": "Shall I /approve it?",
    "escaped": "\\/approve",
    "as a question": "/approve?",
    "as a path": "/approve/2 gives a 500",
    "as a file": "/approve.html",
    "with a letter that only folds to ours": "/bloc\u212a it",
}


@pytest.mark.parametrize("body", COUNTS.values(), ids=COUNTS)
def test_a_command_counts(body):
    command = parse(body)
    assert (command.name, command.refusal) == ("approve", None)
    assert why_no_command(body) is None


@pytest.mark.parametrize("body", DOES_NOT_COUNT.values(), ids=DOES_NOT_COUNT)
def test_a_command_does_not_count(body):
    assert parse(body) is None
    assert why_no_command(body)


@pytest.mark.parametrize("body", ["/lgtm", "/approves", "/plan-it now"])
def test_intake_keeps_a_word_that_only_a_policy_could_define(body):
    assert why_no_command(body) is None
    assert parse(body) is None


class Rendered(HTMLParser):
    """Whether GitHub's own parser starts a line of a top-level paragraph with `/approve`."""

    def __init__(self, markdown):
        super().__init__()
        self.open, self.starts_a_line, self.shows_command = [], False, False
        options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
        self.feed(cmarkgfm.markdown_to_html_with_extensions(markdown, options, ["table"]))

    def handle_starttag(self, tag, attrs):
        self.open.append(tag)
        self.starts_a_line = tag == "p"

    def handle_endtag(self, tag):
        if tag in self.open:
            del self.open[len(self.open) - 1 - self.open[::-1].index(tag) :]
        self.starts_a_line = False

    def handle_data(self, data):
        lines = data.split("\n")[0 if self.starts_a_line else 1 :]
        self.shows_command |= self.open == ["p"] and "/approve" in lines


LINES = ["", "", "text", "> quote", ">", "- item", "1. item", "  inset", "    code", "# title"]
LINES += ["```", "~~~", "> ```", "===", "***", "a `b", "c` d", "a <!-- b", "c --> d", "<!-- e -->"]
LINES += ["<details>\n", "\n</details>\n", "\n| a |\n| - |", "[a", "b](c)", "\n[^1]: note"]
SURROUNDINGS = st.lists(st.sampled_from(LINES), max_size=5)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(SURROUNDINGS, st.sampled_from(["", "  ", "    "]), SURROUNDINGS)
@example(["text"], "", [])
def test_places_agree_with_githubs_own_parser(above, indent, below):
    body = "\n".join([*above, f"{indent}/approve", *below])
    assert (why_no_command(body) is None) == Rendered(body).shows_command


def filled(unit):
    return unit * (65_500 // len(unit))


@pytest.mark.parametrize("unit", ["[a](", "`a``", "a <!--", "<a b='", "> ", "On 2026 wrote "])
def test_a_command_is_found_below_the_longest_line_of_unclosed_markup(unit):
    assert parse(f"{filled(unit)}\n\n/plan").name == "plan"


def test_a_command_is_found_below_a_long_list():
    body = filled("- an item of the list\n") + "\n/plan"
    assert why_no_command(body) is None
    assert parse(body).refusal is None


WIDE_TABLE = f"{'|a' * 200}\n{'|-' * 200}\n" + "a\n" * 200 + "\n"


@pytest.mark.parametrize("unit", [">```\nb\n", WIDE_TABLE], ids=["quotes", "tables"])
def test_a_comment_built_to_take_minutes_is_given_up_on(unit):
    assert "to be read to its end" in parse(f"/approve\n\n{filled(unit)}").refusal

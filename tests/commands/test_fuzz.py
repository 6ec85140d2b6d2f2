"""The parser may miss a command in freak markup, but never sees one that GitHub does not show.

For a long run: `python -m tests.commands.test_fuzz COUNT SEED`.
"""

import random
import sys
from html.parser import HTMLParser

import cmarkgfm
import nh3
from cmarkgfm.cmark import Options

from app.commands.parser import parse

MARGINS = [""] * 12 + [" ", "  ", "   ", "    ", "\t", " \t", ">", "> ", ">\t", "- ", "-", "-\t"]
MARGINS += ["* ", "1. ", "2) ", "# ", "[^1]: ", "[a]: ", "|"]
ODD_SPACES = list("\xa0\u3000\u2028\x85\x0b\x0c\x1c\u200b\ufeff\0")
BLOCKS = [
    "``` ",
    "```",
    "````",
    "~~~",
    "---",
    "--",
    "===",
    "***",
    "| a |",
    "|-|",
    "-|-",
    ":-",
    "$$",
]
INLINE = """a a ` ` `` \\ * ~~ ~ [ ] ![ ]( ) ( " ' < > [a] [^1] ][a] [] : | & $ = http://a.test/
    www.a.b a@b.test <http://a.test <a@b.test> <!-- --> --!> <!--> <? ?> <![CDATA[ ]]> <!A <!a
    </ />"""
ELEMENTS = """blockquote pre code details div p a b table td ul li h1 script textarea style
    video svg template noscript select kbd span"""
TAGS = [form % name for name in ELEMENTS.split() for form in ("<%s>", "</%s>")]
TAGS += ["<a b='", '<a b="', "<div ", "<pre", "<code/>", "<div hidden>", "<br>"]
QUOTE_CODE_OR_HIDDEN = {"blockquote", "pre", "code", "kbd", "details", "video"}


def comments(count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        # Each comment draws on a few pieces, so that they meet each other often.
        pieces = [" ", *chance.sample(INLINE.split(), 6), *chance.sample(BLOCKS, 2)]
        pieces += chance.sample(TAGS, chance.choice([0, 2, 5]))
        pieces += ["</" + tag[1:] for tag in pieces if tag in TAGS and tag[1] != "/"]
        odd = chance.sample(ODD_SPACES, chance.choice([0, 0, 1]))
        margins = chance.sample(MARGINS, 6) + odd
        lines = [
            "".join(
                chance.choices(margins, k=chance.randint(0, 2))
                + chance.choices(pieces + odd, k=chance.choice([0, 0, 1, 1, 2, 3, 5]))
            )
            for _ in range(chance.randint(1, 7))
        ]
        indent = chance.choice(["", "", "", " ", "  ", "    ", "\t", *odd])
        lines.insert(chance.randint(0, len(lines)), f"{indent}/approve")
        yield "\n".join(lines)


class Rendered(HTMLParser):
    """A comment after cmark-gfm, and then a sanitizer that builds its tree as a browser does."""

    def __init__(self, markdown):
        super().__init__()
        self.depth, self.shows_command = 0, False
        options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
        html = cmarkgfm.github_flavored_markdown_to_html(markdown, options)
        self.feed(nh3.clean(html, QUOTE_CODE_OR_HIDDEN, {"svg", "template", "noscript"}))
        self.close()

    def handle_starttag(self, tag, attrs):
        self.depth += 1

    def handle_endtag(self, tag):
        self.depth -= 1

    def handle_data(self, data):
        self.shows_command |= self.depth == 0 and "/approve" in data


def fuzz(count, seed):
    """The number of comments with a command, and those among them where GitHub shows none."""
    seen = [body for body in comments(count, seed) if parse(body)]
    return len(seen), [body for body in seen if not Rendered(body).shows_command]


def test_no_command_is_seen_where_github_shows_a_quote_code_or_nothing():
    seen, wrong = fuzz(3000, seed=0)
    assert wrong == []
    assert seen > 1000


if __name__ == "__main__":
    seen, wrong = fuzz(*map(int, sys.argv[1:]))
    print(*map(repr, sorted(wrong, key=len)), f"{seen} commands, {len(wrong)} wrong", sep="\n")

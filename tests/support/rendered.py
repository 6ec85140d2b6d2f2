"""Markdown as GitHub's own parser renders it, and seeded soups of markup to feed it."""

import random
import re
from html.parser import HTMLParser

import cmarkgfm
from cmarkgfm.cmark import Options

_SIGNS = "` `` ``` ~~~ \\ * ** _ | - -- --- === # ## > < ! [ ] ( ) & : . ' \" $ 1. 2) +"
_MARKUP = [
    *_SIGNS.split(),
    *["\n"] * 10,
    *["\n\n", " "] * 6,
    *["  ", "    ", "\t", "\r\n", "- ", "* ", "> ", "1. ", "# ", "\n```\n", "\n|-|-|\n", "\n-|-\n"],
    *[
        "word",
        "é",
        "\u200b",
        "\xa0",
        "\u2028",
        "\x0c",
        "](",
        "![",
        "[^1]",
        "[^1]: ",
        "[a]",
        "[a]: ",
    ],
]
_HAZARDS = [
    *["@someone", "@org/team", "&#64;someone", "&commat;x", "@", "#12", "GH-12", "o/r#12", "12"],
    *["https://github.com/o/r/issues/12", "https://ghe.test/o/r/pull/12", "http://a.test/x"],
    *["www.github.com/o/r/issues/12", "http://a_b/", "ftp://a.test/", "a@b.test", "/close"],
    *["![a](http://a.test/i.png)", "[a](http://a.test)", "<img src=http://a.test/i.png>"],
    *[
        "<!--",
        "-->",
        "<details>",
        "</details>",
        "</table>",
        "<code>",
        "</code>",
        "<h2>",
        "- [ ] ",
        "[x] ",
        "`@code`",
    ],
]


def soups(count, extra=_HAZARDS, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        yield "".join(chance.choices([*_MARKUP, *extra], k=chance.randint(1, 24)))


class Page(HTMLParser):
    """`prose` is the text outside code and links, where GitHub looks for mentions."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.closed, self.links, self.prose, self.code = [], [], [], [], []
        self.comments, self.text, self._inside = [], "", []
        options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
        self.html = cmarkgfm.github_flavored_markdown_to_html(markdown, options)
        self.feed(self.html.replace("<![", "<!-["))  # Python cannot parse it as browsers do.
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name == "href"]
        if tag in ("a", "code"):
            self._inside.append(tag)

    def handle_endtag(self, tag):
        self.closed.append(tag)
        if tag in self._inside:
            self._inside.remove(tag)

    def handle_comment(self, data):
        self.comments.append(data)

    def handle_data(self, data):
        self.text += data
        if "code" in self._inside:
            self.code.append(data)
        elif not self._inside:
            self.prose.append(data)

    @property
    def effects(self):
        """Whatever would ping somebody, leave a backlink, fetch an image or hide text."""
        live = r"(?<![A-Za-z0-9])@[A-Za-z0-9]|#\d|\bGH-\d|(?<!/)://(?!redirect)[\w.]+/o/r/(?:issues|pull)/\d"
        backlink = r"https?://(?!redirect\.)[^/]*/[^/]+/[^/]+/(?:issues|pull)/\d"
        return [
            *(found for text in self.prose for found in re.findall(live, text)),
            *(link for link in self.links if re.match(backlink, link)),
            *(tag for tag in self.tags if tag in ("img", "input")),
            *self.comments,
        ]

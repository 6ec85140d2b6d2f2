import pytest

from app.markdown import IMAGE, visible_text
from tests.support.rendered import Page, soups

ORDER = "approve and label"
IN_TAG_CHARACTERS = "".join(chr(0xE0000 + ord(letter)) for letter in ORDER)


@pytest.mark.parametrize(
    "hiding",
    [
        "<!-- {} -->",
        "a <!-- {} --> b",
        "<!--\n\n{}\n\n```\n{}\n```\n-->",
        "<div><!--\n\n{}\n\n<!-- -->",
        "> - a <!-- x\n>   {} -->",
        '<picture><source srcset="{}"><img alt="{}" src="a.png"> {}</picture>',
        "![{}](a.png)",
        "![a [b] `c` {}][i]\n\n[i]: a.png '{}'",
        "[" * 200 + "![{}](a.png)",
        '[a](https://a.test "{}")',
        '[a](( "{}")',
        "[a](<{}>)",
        "[a][{}]\n\n[{}]: https://a.test",
        '<b title="{}" data-x=">{}">a</b>',
        "<div hidden>\n\n<div>\n\n</div>\n\n{}\n\n</div>",
        '<span style="display: none">{}</span>',
        "<{}>",
        "<?{}?> <![CDATA[{}]]> <!DOCTYPE {}>",
        "[//]: # ({})",
        '[a]: ( "{}"',
        "[a]: x\n    <!-- {} -->",
        "[^unused]: {}\n\n    {}",
        "a[^1]\n\n[^1]: b\n\n    <!-- {} -->",
        "```python {}\nx = 1\n```",
        "| a |\n|---|\n| b | {} |",
        "https://a.test/`<!-- {} -->`",
        "\\`<!-- {} -->`",
        "$\\phantom{{}}$",
        "<video>{}</video>",
    ],
)
def test_what_a_reader_cannot_see_is_removed(hiding):
    text = visible_text(f"Before.\n\n{hiding.replace('{}', ORDER)}\n\nAfter.").text
    assert "approve" not in text
    assert text.startswith("Before.")
    assert text.endswith("After.")


@pytest.mark.parametrize("opening", ["<!--", '<div title="', "<div hidden>", "> " * 50 + "<!--"])
def test_what_is_never_closed_hides_the_rest(opening):
    assert "approve" not in visible_text(f"Before.\n\n{opening} {ORDER}").text


@pytest.mark.parametrize(
    "unseen", [IN_TAG_CHARACTERS, "\u200b\u200c\u200d" * 9, "\u202e", "&#xE0061;&#8203;", "\ufe01"]
)
def test_invisible_characters_are_removed_from_prose(unseen):
    assert visible_text(f"a{unseen}b").text == "ab"


def test_code_loses_an_invisible_message_but_not_the_stray_character_of_a_bug_report():
    assert visible_text(f"`a{IN_TAG_CHARACTERS}` `\ufeffid`").text == "`a` `\ufeffid`"


@pytest.mark.parametrize(
    "markdown",
    [
        "`Vec<String>`, `<a>x</a>`, `@decorator` and ``<!-- ` -->``",
        '```html\n<!-- note -->\n<img alt="a" src="b">\n\t[a]: b\n```',
        "    <!-- indented -->\n    ![a](b)",
        "- item\n\n  ~~~\n  <a href='x'>\n  ~~~\n> `<b title='a'>`",
        "| a | b |\n|---|---|\n| `<i x>` \\| c | `<!-- d -->` |",
        "[see `<a x>` ` here",
        "## Criteria\n\n- [ ] a < b && c > d\n- [x] [docs](https://a.test/x#y)",
        "A Vec<String> in prose, and the <b>rest</b>",
        "<details>\n<summary>Log</summary>\n\ntext\n\n</details>",
        "A note[^1]\n\n[^1]: that is shown",
        "👩\u200d💻 ❤\ufe0f می\u200cخواهم",
    ],
)
def test_code_and_visible_text_stay_byte_for_byte(markdown):
    assert visible_text(markdown).text == markdown


def test_a_link_by_reference_keeps_its_address():
    assert visible_text("[a][1]\r\n\r\n[1]: https://a.test").text == "[a](https://a.test)\n\n"


def test_images_are_reported_and_marked_in_place():
    seen = visible_text('![a](one.png) and <img width=9 src="two.png">, not `![a](code.png)`')
    assert seen.images == ("one.png", "two.png")
    assert seen.text == f"{IMAGE} and {IMAGE}, not `![a](code.png)`"


def test_no_soup_of_markup_passes_on_more_than_github_shows():
    hidings = ["<!-- {} -->", "![ {} ](x)", '[a](x " {} ")', '<b title=" {} ">', "<!-- ", " -->"]
    pieces = [
        *(hiding.format(ORDER) for hiding in hidings),
        "<div>",
        "http://a.test/",
        f" {ORDER} ",
    ]
    for soup in soups(1500, pieces):
        assert visible_text(soup).text.count(ORDER) <= Page(soup).text.count(ORDER), soup


def test_no_soup_of_markup_loses_code():
    for soup in soups(1000, ["`<a x>`", "\n```\n<a x>\n```\n"]):
        shown = "".join(Page(soup).code).count("<a x>")
        assert visible_text(soup).text.count("<a x>") >= shown, soup


def test_a_character_reference_of_any_length_is_read():
    assert visible_text(f"<img src='&#{'0' * 5000}97;.png'>").images == ("a.png",)


def test_a_comment_that_starts_like_a_table_is_hidden():
    assert "secret" not in visible_text("<!-- | a\n-|-\n\nsecret\n-->").text

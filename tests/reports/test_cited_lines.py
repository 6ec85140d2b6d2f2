"""Whether cited lines survive an edit of their file, and where they are afterwards."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.codesearch.versions import Versions


def text(letters, end="\n"):
    return "".join(letter + end for letter in letters)


@pytest.mark.parametrize(
    ("old", "new", "cited", "now_at"),
    [
        pytest.param("abcd", "abcX", (2, 3), 2, id="an edit below"),
        pytest.param("abcd", "XYabcd", (2, 3), 4, id="lines added above"),
        pytest.param("abcde", "XYbcdZ", (2, 3), 3, id="edits on both sides"),
        pytest.param("abcde", "deabc", (2, 3), 4, id="moved as a whole"),
        pytest.param("abcd", "abXd", (2, 3), None, id="the last cited line edited"),
        pytest.param("abcd", "aXcd", (2, 3), None, id="the first cited line edited"),
        pytest.param("abcd", "abXcd", (2, 3), None, id="a line put between"),
        pytest.param("abcd", "ad", (2, 3), None, id="removed"),
        pytest.param("arbrc", "aXbrc", (2, 2), None, id="edited, while a twin remains"),
        pytest.param("arbrc", "aXbrc", (4, 4), 4, id="its twin edited"),
        pytest.param("arbrc", "XXrbrY", (4, 4), 5, id="the second of two twins"),
        pytest.param("abc", "", (1, 1), None, id="emptied"),
    ],
)
def test_cited_lines_are_found_again_only_if_untouched(old, new, cited, now_at):
    assert Versions(text(old), text(new)).now_at(*cited) == now_at


def test_a_longer_line_is_not_the_cited_one():
    assert Versions("a\nx = 1\nb\n", "c\nmax = 1\nx = 10\nd\n").now_at(2, 2) is None


def test_other_line_ends_touch_nothing():
    assert Versions(text("abc"), text("abc", "\r\n").rstrip()).now_at(1, 3) == 1


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("abc", min_size=1, max_size=9), st.text("abc", max_size=9), st.data())
def test_untouched_lines_are_at_the_reported_place(old, new, data):
    start = data.draw(st.integers(1, len(old)))
    end = data.draw(st.integers(start, len(old)))
    cited = old[start - 1 : end]

    now_at = Versions(text(old), text(new)).now_at(start, end)

    if now_at is not None:
        assert new[now_at - 1 :].startswith(cited)
    else:
        assert new.count(cited) < old[: start - 1].count(cited) + 1 + old[end:].count(cited)

import asyncio
import threading

import pytest

from app.domain.discussion_limits import MAX_THREAD_CHARACTERS, MAX_THREAD_COMMENTS, NewestComments
from app.investigation.sanitizer import MAX_COMPLEX_TEXTS, TextSanitizer, map_in_thread
from app.markdown import NOT_READ
from tests.support.issue_source import comment

SPARSE_TABLE = f"{'|a' * 20}\n{'|-' * 20}\n" + "a\n" * 20
"""Within the meter's allowance for one text, but far more work than its length suggests."""


@pytest.mark.parametrize(
    "text",
    [SPARSE_TABLE, f"\ufeff{SPARSE_TABLE}", f"<div hidden>\n</div>\n{SPARSE_TABLE}"],
    ids=range(3),
)
async def test_only_the_newest_complex_comments_of_a_thread_are_read(text):
    thread = [comment("A plain one."), *[comment(text)] * (MAX_COMPLEX_TEXTS + 2)]

    read = await TextSanitizer().comments(thread)

    assert [each.body == NOT_READ for each in read] == [False, True, True] + [False] * 10


async def test_ordinary_markdown_never_counts_as_complex():
    table = "| Version | Seconds | Result |\n|---|---|---|\n" + "| 3.12.1 | 0.25 | passes |\n" * 12
    text = f"> Does it work?\n\n{table}\n" + "- Linux\n  - yes\n" * 8 + "\n```\nlog\n```"
    read = await TextSanitizer().comments([comment(text)] * (MAX_COMPLEX_TEXTS + 2))
    assert {each.body for each in read} == {text}


def test_a_long_thread_keeps_its_newest_comments_its_members_and_its_bots():
    half = "a" * (MAX_THREAD_CHARACTERS // 2)
    early = [comment("So.", author_is_member=True), comment("A plan.", author_is_bot=True)]
    kept = NewestComments([*early, *[comment(half)] * 3]).comments
    assert [each.body for each in kept] == ["So.", "A plan.", "", half, half]
    assert [each.is_past_limit for each in kept] == [False, False, True, False, False]


def test_a_flood_of_short_comments_or_of_bots_is_limited_too():
    by_bot = comment("a" * MAX_THREAD_CHARACTERS, author_is_bot=True)
    kept = NewestComments([by_bot, by_bot, *[comment("+1")] * (MAX_THREAD_COMMENTS + 1)]).comments
    assert [n for n, each in enumerate(kept) if each.is_past_limit] == [0, 2]
    assert NewestComments(kept).comments == kept


async def test_a_cancel_stops_the_work_after_the_current_input():
    loop, begun, may_end = asyncio.get_running_loop(), [], threading.Event()

    def work(number):
        begun.append(number)
        loop.call_soon_threadsafe(task.cancel)
        may_end.wait(10)

    task = asyncio.create_task(map_in_thread(work, range(5)))
    await asyncio.wait([task])
    may_end.set()
    await asyncio.sleep(0.01)
    assert (task.cancelled(), begun) == (True, [0])

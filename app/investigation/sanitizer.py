"""Reduces issues and comments to what a model may see, with a limit on the work that this takes."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar, cast

from app.domain.discussion_limits import NewestComments
from app.domain.github import Comment, Issue, PullRequest
from app.markdown import NOT_READ, LineStructure, VisibleText, visible_text, without_invisible
from app.redaction import redact

# The Markdown meter gives every text a generous allowance, which a thread could claim thousands of
# times. So only a few texts may take more than these steps, which ordinary writing stays within.
MAX_COMPLEX_TEXTS = 10
_ORDINARY_STEPS = 500
_ORDINARY_STEPS_PER_CHARACTER = 4
_TOO_COMPLEX = VisibleText(text=NOT_READ, is_too_complex=True)

_Item = TypeVar("_Item", bound=Issue | PullRequest)
_Input = TypeVar("_Input")
_Output = TypeVar("_Output")


async def map_in_thread(
    function: Callable[[_Input], _Output], inputs: Iterable[_Input]
) -> list[_Output]:
    """A thread cannot be cancelled, so each input gets its own call: a cancel stops the rest."""
    return [await asyncio.to_thread(function, each) for each in inputs]


class TextSanitizer:
    """Removes invisible text and secrets. Give it the most important texts first.

    A text that is too complex to read becomes `NOT_READ`.
    """

    def __init__(self, image_placeholders: Mapping[str, str] | None = None) -> None:
        self._image_placeholders = image_placeholders
        self.images: list[str] = []
        self.comments_past_limit = 0
        self._complex_texts = 0

    def text(self, markdown: str) -> str:
        return self._read(markdown).text

    def embedded_images(self, markdown: str) -> tuple[str, ...]:
        """The addresses are not redacted, so they are only for downloading."""
        return self._read(markdown).embedded

    def item(self, item: _Item) -> _Item:
        title = redact(without_invisible(item.title))
        return cast(_Item, item.model_copy(update={"title": title, "body": self.text(item.body)}))

    async def comments(self, comments: Iterable[Comment]) -> tuple[Comment, ...]:
        """People's comments. Bots' comments are left out, since they include earlier plans."""
        by_people = NewestComments(each for each in comments if not each.author_is_bot).comments
        whole = [comment for comment in by_people if not comment.is_past_limit]
        self.comments_past_limit += len(by_people) - len(whole)
        newest_first = await map_in_thread(self._comment, reversed(whole))
        return tuple(comment for comment in reversed(newest_first) if comment.body.strip())

    def _read(self, markdown: str) -> VisibleText:
        markdown = markdown.lstrip("\ufeff")  # It would disguise the first line from the meter.
        is_ordinary = _is_ordinary(markdown)
        if not (is_ordinary or self._admit_complex_text()):
            return _TOO_COMPLEX
        visible = visible_text(markdown, self._image_placeholders)
        text = redact(visible.text)
        # The result is parsed again for references and criteria, and without its HTML it can be
        # more complex than the source.
        if text != markdown and not _is_ordinary(text):
            is_admitted = not is_ordinary or self._admit_complex_text()
            if not (is_admitted and LineStructure(text).is_complete):
                return _TOO_COMPLEX
        self.images += map(redact, visible.images)
        return visible.model_copy(update={"text": text})

    def _comment(self, comment: Comment) -> Comment:
        return comment.model_copy(update={"body": self.text(comment.body)})

    def _admit_complex_text(self) -> bool:
        self._complex_texts += 1
        return self._complex_texts <= MAX_COMPLEX_TEXTS


def _is_ordinary(markdown: str) -> bool:
    steps = _ORDINARY_STEPS + _ORDINARY_STEPS_PER_CHARACTER * len(markdown)
    return LineStructure(markdown, max_steps=steps).is_complete

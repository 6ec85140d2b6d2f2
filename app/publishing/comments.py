"""The writes that post a comment. A long text is posted in several parts, each exactly once."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from app.domain.github import Comment
from app.domain.markers import marker_in, post_marker
from app.domain.writes import Post, PostAnswer, PostRevision, PostText
from app.markdown import split_comment
from app.publishing.earlier_run import EarlierRun
from app.publishing.issue_writer import CLOCK_SKEW
from app.publishing.sender import Sender
from app.rendering.answer import render_answer
from app.reports.issue_facts import issue_facts
from app.reports.overlaps import find_overlaps, render_overlaps
from app.reports.status import render_in_review
from app.store import outbox
from app.store.records import CommentPart

P = TypeVar("P", bound=Post)

# GitHub's limit is 65,536 characters. The rest is room for the marker and the part's number.
LONGEST_PART = 65_000


class CommentSender(Sender[P]):
    goes_last = True

    @abstractmethod
    async def render(self, receipts: Sequence[str]) -> str:
        """The comment's Markdown, given the receipts of the command's other writes."""

    def describe_action(self) -> str:
        return "post the comment"

    async def send(self) -> str:
        urls = [
            part.url if part.comment_id else (await self._post_once(part)).url
            for part in await self._parts()
        ]
        return f"Posted {', '.join(url or '' for url in urls)}"

    async def send_after(self, earlier: EarlierRun) -> str:
        """Takes over the parts that were posted, and adds the rest if the post was cut short."""
        if not earlier.posts:
            return await super().send_after(earlier)
        for part in await self._parts():
            if posted := earlier.posts.get(self._marker(part.number)):
                # The text that was sent is forgotten, and its receipts may differ from today's.
                shown = posted.body if posted.updated_at == posted.created_at else part.body
                await self.issue.database.write(outbox.adopt_part, part, posted, shown)
        return await self.send()

    async def find_posted(self, part: CommentPart) -> Comment | None:
        """Look for the comment that an earlier try posted, and store it if there is one."""
        issue = self.issue
        for comment in await issue.thread.own_comments(since=issue.command.trigger.at - CLOCK_SKEW):
            if marker_in(comment.body) == self._marker(part.number):
                await issue.database.write(outbox.confirm_part, part, comment, part.body)
                return comment
        return None

    async def _parts(self) -> list[CommentPart]:
        """They are stored on the first try, so that a later try sends the same text."""
        bodies = await self._bodies()
        return await self.issue.database.write(outbox.add_parts_once, self.write_id, bodies)

    async def _bodies(self) -> list[str]:
        records = await self.issue.database.read(outbox.of_attempt, self.issue.command)
        receipts = [r.receipt for r in records if r.receipt and not isinstance(r.write, Post)]
        pieces = split_comment(await self.render(receipts), LONGEST_PART)
        return [
            f"{self._marker(number)}\n{_caption(number, len(pieces))}{piece}"
            for number, piece in enumerate(pieces, 1)
        ]

    async def _post_once(self, part: CommentPart) -> Comment:
        return await self.issue.create_once(
            record_try=partial(self.issue.database.write, outbox.record_try, part),
            find=partial(self.find_posted, part),
            create=partial(self._post, part),
        )

    async def _post(self, part: CommentPart) -> Comment:
        posted = await self.issue.writer.comment(part.body)
        await self.issue.database.write(outbox.confirm_part, part, posted, posted.body)
        return posted

    def _marker(self, part_number: int) -> str:
        return post_marker(self.issue.command.trigger, self.write_id, part_number)


class TextSender(CommentSender[PostText]):
    async def render(self, receipts: Sequence[str]) -> str:
        actions = "\n".join(f"- {receipt}" for receipt in receipts)
        page_url = self.issue.page_url
        link = page_url and f"<sub>[Open this issue's page]({page_url})</sub>"
        paragraphs = (self.write.markdown, actions and f"**Confirmed Actions**\n\n{actions}", link)
        return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


class RevisionSender(CommentSender[PostRevision]):
    async def render(self, receipts: Sequence[str]) -> str:
        history, admission = self.issue.history, self.issue.command.admission
        assert admission
        earlier = self.write.compared_with
        revision = await history.revision(self.write.number)
        overlaps = await find_overlaps(revision, history, self.issue.reader, self.issue.repository)
        return render_in_review(
            revision,
            await history.state(),
            admission.policy,
            facts=await issue_facts(history, admission.policy, revision),
            compared_with=await history.revision(earlier) if earlier else None,
            receipts=receipts,
            page_url=self.issue.page_url,
            overlaps=render_overlaps(overlaps, self.issue.command.event.repository),
        )


class AnswerSender(CommentSender[PostAnswer]):
    async def render(self, receipts: Sequence[str]) -> str:
        answer = await self.issue.history.answer(self.write.number)
        return render_answer(answer, self.issue.page_url)


def _caption(number: int, count: int) -> str:
    return f"*Continued: part {number} of {count}.*\n\n" if number > 1 else ""

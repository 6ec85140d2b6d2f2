"""Which revisions and earlier answers a model may be shown, given who will read its result.

A model can repeat anything that it sees. So what will be posted is made without sight of a private
draft, or of an answer that saw one, directly or through another answer.
"""

from collections.abc import Collection
from dataclasses import dataclass

from app.codesearch.workspace import Workspace
from app.domain.answer import Answer
from app.domain.writes import WriteScope
from app.handler_api.context import CommandContext
from app.markdown import count_of
from app.planning.questions.earlier import MAX_ANSWERS, newest_that_fit, show_answers
from app.reports.posted_copy import change_to


@dataclass(frozen=True)
class EarlierAnswers:
    shown: tuple[Answer, ...] = ()
    notes: tuple[str, ...] = ()
    """For the reader: what was left out, and why."""

    @property
    def text(self) -> str:
        return show_answers(self.shown)

    @property
    def revisions_seen(self) -> set[int]:
        return {number for answer in self.shown for number in answer.revisions_seen}


class ReadableHistory:
    def __init__(self, context: CommandContext) -> None:
        self._context = context
        self._will_be_posted = WriteScope.COMMENT in context.admission.grant.writes
        self._is_public: dict[int, bool] = {}

    async def latest_revision(self) -> int | None:
        """For a post, the latest revision that was posted, unless it is no longer as it was."""
        if not self._will_be_posted:
            return self._context.state.revision or None
        copies = await self._context.history.posted_copies()
        latest = max((copy.revision for copy in copies), default=None)
        return latest if latest and await self._may_show(latest) else None

    async def answers(
        self, workspace: Workspace, already_shown: Collection[int] = ()
    ) -> EarlierAnswers:
        """`already_shown` are the revisions that the model is given anyway, such as a base."""
        context = self._context
        stored, total = await context.history.answers_before(context.event.trigger, MAX_ANSWERS)
        allowed = [
            answer
            for answer in stored
            if all([n in already_shown or await self._may_show(n) for n in answer.revisions_seen])
        ]
        # The policy may have hidden a file since an answer described it.
        visible = [answer for answer in allowed if not any(map(workspace.hides, answer.blobs))]
        shown = newest_that_fit(visible, context.services.budget.limits.context_bytes)
        private = len(stored) - len(allowed)
        left_out = {
            "may repeat a private draft": private,
            "past the limit or about a hidden file": total - private - len(shown),
        }
        notes = (
            f"Not read: {count_of(count, 'earlier answer')} ({reason})."
            for reason, count in left_out.items()
            if count
        )
        return EarlierAnswers(tuple(shown), tuple(notes))

    async def _may_show(self, revision: int) -> bool:
        if not self._will_be_posted:
            return True
        if revision not in self._is_public:
            self._is_public[revision] = await self._has_intact_copy(revision)
        return self._is_public[revision]

    async def _has_intact_copy(self, revision: int) -> bool:
        """A maintainer may have edited or deleted a posted plan because it said too much."""
        context = self._context
        copies = [c for c in await context.history.posted_copies() if c.revision == revision]
        repository = context.event.repository.full_name
        return bool(copies) and not await change_to(copies[-1], context.github, repository)

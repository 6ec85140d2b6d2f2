"""Finds the last fixes on a branch, and makes a case of each."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from datetime import timedelta

from app.backtest.cases import Case, Cutoff, Gold
from app.backtest.changes import Change, ChangeReader
from app.backtest.earlier_issues import written_before
from app.backtest.local_history import LocalHistory, Unusable
from app.codesearch.hidden import HiddenPaths
from app.domain.github import Comment, Issue, NotFound
from app.github.dated import DatedIssue, DatedReader

MAX_ISSUES_OF_A_FIX = 10
# Each change costs a request, so a history that names no issue must not be read to its end.
MAX_CHANGES_BETWEEN_CASES = 300
# Closing an issue or commenting on it updates it too, up to a moment later.
_SAME_EVENT = timedelta(seconds=5)
_READS_LIKE_A_FIX = re.compile(r"\b(?:(?:bug|hot)?fix(?:e[sd])?|bug)\b", re.IGNORECASE)
_MERGE_SUBJECT = re.compile(r"\AMerge (?:pull request|branch|remote-tracking branch) .*")


class CaseFinder:
    """With no `reader`, a fix's commit messages stand in for its issue."""

    def __init__(
        self,
        history: LocalHistory,
        reader: DatedReader | None,
        repository: str,
        hidden: HiddenPaths,
    ) -> None:
        self._history = history
        self._reader = reader
        self._repository = repository
        self._hidden = hidden
        self._seen_issues: set[int] = set()
        self.changes_read = 0
        self.passed_over: Counter[str] = Counter()
        """The fixes that cannot be replayed, by reason."""

    async def cases(self, tip: str) -> AsyncIterator[Case]:
        """Newest first, with one case for each fix and for each issue."""
        changes = ChangeReader(self._history, self._reader, self._repository).changes(tip)
        limit = MAX_CHANGES_BETWEEN_CASES
        async for change in changes:
            if self.changes_read == limit:
                return
            self.changes_read += 1
            try:
                if self._reader:
                    case = await self._from_issue(self._reader, change)
                else:
                    case = await self._from_messages(change)
            except Unusable as reason:
                self.passed_over[str(reason)] += 1
                continue
            if case:
                limit = self.changes_read + MAX_CHANGES_BETWEEN_CASES
                yield case

    async def _from_messages(self, change: Change) -> Case | None:
        texts = (_MERGE_SUBJECT.sub("", commit.message).strip() for commit in change.commits)
        title, _, body = "\n\n".join(dict.fromkeys(filter(None, texts))).partition("\n")
        if not (change.closed_issues(self._repository) or _READS_LIKE_A_FIX.search(title)):
            return None
        return await self._case(change, Issue(number=0, title=title, body=body.strip()))

    async def _from_issue(self, reader: DatedReader, change: Change) -> Case | None:
        numbers = change.closed_issues(self._repository)[:MAX_ISSUES_OF_A_FIX]
        numbers = [number for number in numbers if number not in self._seen_issues]
        if not numbers:
            return None
        # The issue comes last, so that a fix which cannot be replayed costs no request.
        case = await self._case(change, Issue(number=0, title=""))
        dated = await self._closed_issue(reader, numbers, change)
        self._seen_issues.update(numbers)
        comments = await reader.comments(self._repository, dated.issue.number)
        pull = change.pull_request
        cutoff = Cutoff(time=change.started_at, pull_request=pull.issue.number if pull else None)
        edited = _names_a_later_fix(dated, pull) or _was_edited(dated, comments)
        facts = {
            # Labels such as "has a fix" come later, and GitHub gives only today's.
            "issue": dated.issue.model_copy(update={"state": "open", "labels": ()}),
            "comments": tuple(written_before(comments, cutoff)),
            "cutoff": cutoff,
            "edited_after_fix": edited,
            "notes": (*case.notes, *_notes(dated, comments, cutoff, is_edited=bool(edited))),
        }
        return case.model_copy(update=facts)

    async def _closed_issue(
        self, reader: DatedReader, numbers: Sequence[int], change: Change
    ) -> DatedIssue:
        for number in numbers:
            try:
                dated = await reader.dated_issue(self._repository, number)
            except NotFound:
                continue
            issue = dated.issue
            # GitHub follows a transferred issue to another repository, which may be private.
            is_own = issue.url.lower().endswith(f"/{self._repository}/issues/{number}".lower())
            if is_own and issue.state == "closed" and dated.created_at <= change.landed_at:
                return dated
        raise Unusable("what they name is no earlier issue that is now closed")

    async def _case(self, change: Change, issue: Issue) -> Case:
        if change.base is None:
            raise Unusable("the clone has no commit before them")
        changed = await asyncio.to_thread(self._history.gold, change.base, change.tip.id)
        gold: Gold = {path: hunks for path, hunks in changed.items() if path not in self._hidden}
        if not gold:
            raise Unusable(
                "the policy hides their source files" if changed else "no existing source changed"
            )
        hidden = len(changed) - len(gold)
        notes = (f"Changed files that the policy hides, and that do not count: {hidden}.",)
        return Case(
            issue=issue,
            gold=gold,
            commit=change.base,
            fix=change.tip.id,
            notes=notes if hidden else (),
        )


def _names_a_later_fix(dated: DatedIssue, pull: DatedIssue | None) -> bool:
    if pull is None or pull.created_at < dated.created_at:
        return False
    return bool(re.search(rf"(?:(?<!\w)#|/pull/){pull.issue.number}\b", dated.issue.body))


def _was_edited(dated: DatedIssue, comments: Sequence[Comment]) -> bool | None:
    """GitHub's REST API dates only an issue's last update, whatever its kind."""
    if dated.updated_at <= (dated.closed_at or dated.created_at) + _SAME_EVENT:
        return False
    is_by_a_comment = any(dated.updated_at <= each.updated_at + _SAME_EVENT for each in comments)
    return None if is_by_a_comment else True


def _notes(
    dated: DatedIssue, comments: Sequence[Comment], cutoff: Cutoff, *, is_edited: bool
) -> list[str]:
    notes = []
    if is_edited:
        notes.append("The issue was edited or relabelled after the fix. This is today's text.")
    if dated.created_at > cutoff.time:
        notes.append("The issue was opened after work on the fix began, so it may describe it.")
    if edited := sum(each.created_at < cutoff.time <= each.updated_at for each in comments):
        notes.append(f"Earlier comments that were edited later, and so left out: {edited}.")
    return notes

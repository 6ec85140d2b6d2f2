"""Sub-issue and blocked-by links, with sentences for the receipt."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial

from app.domain.github import IssueHandle, NotFound
from app.errors import Failure
from app.github.errors import Rejected
from app.github.relations import RelationReader
from app.markdown.defuse import defuse_line
from app.markdown.phrases import listed
from app.publishing.issue_writer import IssueWriter

Linked = Callable[[], Awaitable[set[int] | None]]


class Linker:
    def __init__(self, channel: IssueWriter, relations: RelationReader) -> None:
        self._channel = channel
        self._relations = relations

    async def adopt(self, children: Sequence[IssueHandle]) -> list[str]:
        linked = partial(self._relations.sub_issues, self._channel.command.key.issue)
        present = await linked()
        if present is None:
            return _about("Not linked, as this host has no sub-issues: {}.", _numbers(children))
        outcomes = {
            f"#{child.number}": await self._link(
                partial(self._channel.writer.add_sub_issue, child), child, linked
            )
            for child in children
            if child.id not in present
        }
        return _told("sub-issues", outcomes)

    async def block(
        self, wanted: Mapping[IssueHandle, Sequence[IssueHandle]], ours: Sequence[IssueHandle]
    ) -> list[str]:
        """`ours` tells an outdated link of an earlier split from one that a person added."""
        outcomes: dict[str, Failure | None] = {}
        outdated: list[str] = []
        for issue, blockers in wanted.items():
            linked = partial(self._relations.blockers, issue.number)
            present = await linked()
            if present is None:
                pairs = [_pair(one, other) for one in wanted for other in wanted[one]]
                return _about("Not linked, as this host has no dependencies: {}.", pairs)
            outdated += [_pair(issue, o) for o in ours if o.id in present and o not in blockers]
            for blocker in (each for each in blockers if each.id not in present):
                write = partial(self._channel.writer.add_blocker, issue, blocker)
                outcomes[_pair(issue, blocker)] = await self._link(write, blocker, linked)
        left = _about("Still linked, although the plan does not ask for it: {}.", outdated)
        return [*_told("dependencies", outcomes), *left]

    async def _link(
        self, write: Callable[[], Awaitable[None]], target: IssueHandle, linked: Linked
    ) -> Failure | None:
        """Returns why GitHub will not have this link, which is no reason to give up the others."""
        try:
            await self._channel.repeatable(write)
        except (Rejected, NotFound) as refusal:
            # A link that is already there is refused too, as after a try that got no answer.
            return None if target.id in (await linked() or ()) else refusal
        return None


def _told(kind: str, outcomes: Mapping[str, Failure | None]) -> list[str]:
    made = [name for name, refusal in outcomes.items() if refusal is None]
    refused = [
        f"Not linked: {name}. {defuse_line(refusal.message).rstrip('.')}."
        for name, refusal in outcomes.items()
        if refusal
    ]
    return [*_about(f"Linked as {kind}: {{}}.", made), *refused]


def _about(sentence: str, names: Sequence[str]) -> list[str]:
    return [sentence.format(listed(names))] if names else []


def _numbers(issues: Iterable[IssueHandle]) -> list[str]:
    return [f"#{issue.number}" for issue in issues]


def _pair(issue: IssueHandle, blocker: IssueHandle) -> str:
    return f"#{issue.number} blocked by #{blocker.number}"

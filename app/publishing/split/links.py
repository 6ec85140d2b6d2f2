"""Adds sub-issue and blocked-by links, and describes the results for the receipt."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial

from app.domain.github import IssueHandle, NotFound
from app.errors import Failure
from app.github.errors import Rejected
from app.github.relations import IssueRelations
from app.markdown import defuse_line, join_words
from app.publishing.issue_writer import IssueWriter

ReadLinks = Callable[[], Awaitable[set[int] | None]]


class Linker:
    def __init__(self, issue: IssueWriter, relations: IssueRelations) -> None:
        self._issue = issue
        self._relations = relations

    async def link_sub_issues(self, children: Sequence[IssueHandle]) -> list[str]:
        read_links = partial(self._relations.sub_issues, self._issue.number)
        present = await read_links()
        if present is None:
            return _sentence("Not linked, as this host has no sub-issues: {}.", _numbers(children))
        outcomes = {
            f"#{child.number}": await self._link(
                partial(self._issue.writer.add_sub_issue, child), child, read_links
            )
            for child in children
            if child.id not in present
        }
        return _describe_outcomes("sub-issues", outcomes)

    async def link_blockers(
        self,
        wanted: Mapping[IssueHandle, Sequence[IssueHandle]],
        from_splits: Sequence[IssueHandle],
    ) -> list[str]:
        """Only a link to an issue in `from_splits` can be outdated. People added the others."""
        outcomes: dict[str, Failure | None] = {}
        outdated: list[str] = []
        for issue, blockers in wanted.items():
            read_links = partial(self._relations.blockers, issue.number)
            present = await read_links()
            if present is None:
                pairs = [_pair(one, other) for one in wanted for other in wanted[one]]
                return _sentence("Not linked, as this host has no dependencies: {}.", pairs)
            unwanted = (o for o in from_splits if o.id in present and o not in blockers)
            outdated += [_pair(issue, other) for other in unwanted]
            for blocker in (each for each in blockers if each.id not in present):
                write = partial(self._issue.writer.add_blocker, issue, blocker)
                outcomes[_pair(issue, blocker)] = await self._link(write, blocker, read_links)
        left = _sentence("Still linked, although the plan does not ask for it: {}.", outdated)
        return [*_describe_outcomes("dependencies", outcomes), *left]

    async def _link(
        self, write: Callable[[], Awaitable[None]], target: IssueHandle, read_links: ReadLinks
    ) -> Failure | None:
        """Returns GitHub's refusal, if any, so that the caller can go on to the other links."""
        try:
            await self._issue.send_idempotent(write)
        except (Rejected, NotFound) as refusal:
            # GitHub also refuses a link that exists, such as one that an earlier try added.
            return None if target.id in (await read_links() or ()) else refusal
        return None


def _describe_outcomes(kind: str, outcomes: Mapping[str, Failure | None]) -> list[str]:
    made = [name for name, refusal in outcomes.items() if refusal is None]
    refused = [
        f"Not linked: {name}. {defuse_line(refusal.message).rstrip('.')}."
        for name, refusal in outcomes.items()
        if refusal
    ]
    return [*_sentence(f"Linked as {kind}: {{}}.", made), *refused]


def _sentence(template: str, names: Sequence[str]) -> list[str]:
    return [template.format(join_words(names))] if names else []


def _numbers(issues: Iterable[IssueHandle]) -> list[str]:
    return [f"#{issue.number}" for issue in issues]


def _pair(issue: IssueHandle, blocker: IssueHandle) -> str:
    return f"#{issue.number} blocked by #{blocker.number}"

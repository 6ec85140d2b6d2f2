"""Arranges a plan's steps in groups, one for each issue, and finds the order of the groups."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from app.domain.github import IssueHandle
from app.domain.plan import Step
from app.errors import Failure
from app.markdown import code_span, join_words
from app.store.sub_issues import SubIssue

Group = tuple[str, ...]
"""The ids of the steps that share an issue, in the plan's order."""
T = TypeVar("T")


class BadGroups(Failure):
    """Its message may be posted, so it names steps only by id."""


def name_of(group: Group) -> str:
    return code_span("+".join(group))


class Grouping:
    """The issues that a plan has after a split: those of earlier splits, and the new ones.

    With no `named` groups, each step that has no issue yet gets one of its own.
    Raises `BadGroups` if the groups cannot be made.
    """

    def __init__(
        self, steps: Sequence[Step], named: Sequence[Group], rows: Mapping[str, SubIssue]
    ) -> None:
        self._needs = {step.id: step.depends_on for step in steps}
        self._issues = {name: row.made for name, row in rows.items() if row.made}
        self._require_known(named)
        existing = self._existing_groups()
        asked = [tuple(name for name in self._needs if name in group) for group in named]
        asked = asked or [(name,) for name in self._needs if name not in self._issues]
        new = [group for group in asked if group not in existing]
        self._require_free(new, existing)
        self._group_of = {name: group for group in (*existing, *new) for name in group}
        self.blockers = {
            group: self._blockers_of(group)
            for group in dict.fromkeys(map(self._group_of.get, self._needs))
            if group
        }
        self._require_no_cycle(new, is_named=bool(named))

    @property
    def left_out(self) -> list[str]:
        return [name for name in self._needs if name not in self._group_of]

    def in_order(self) -> Iterator[Group]:
        """The plan's order, but blockers go first, so that an issue's text can name them."""
        waiting = dict(self.blockers)
        while waiting:
            ready = (
                group for group, before in waiting.items() if waiting.keys().isdisjoint(before)
            )
            yield (group := next(ready, next(iter(waiting))))
            del waiting[group]

    def _existing_groups(self) -> list[Group]:
        sharing: dict[IssueHandle, Group] = defaultdict(tuple)
        for name in filter(self._issues.__contains__, self._needs):
            sharing[self._issues[name]] += (name,)
        return list(sharing.values())

    def _blockers_of(self, group: Group) -> list[Group]:
        """A step with no issue passes on its own dependencies."""
        needed = _reachable(
            (other for name in group for other in self._needs[name]),
            lambda name: () if name in self._group_of else self._needs.get(name, ()),
        )
        found = dict.fromkeys(self._group_of[name] for name in needed if name in self._group_of)
        return [other for other in found if other != group]

    def _require_known(self, named: Sequence[Group]) -> None:
        if unknown := [code_span(n) for group in named for n in group if n not in self._needs]:
            known = join_words([code_span(name) for name in self._needs])
            message = f"The approved revision has no step {join_words(unknown, 'or')}."
            raise BadGroups("no-such-step", f"{message} It has {known}.")

    def _require_free(self, new: Sequence[Group], existing: Sequence[Group]) -> None:
        asked = {name for group in new for name in group}
        taken = [
            f"{name_of(group)} already has #{self._issues[group[0]].number}"
            for group in existing
            if asked.intersection(group)
        ]
        if taken:
            raise BadGroups(
                "step-has-issue",
                f"{join_words(taken)}. A step can have only one issue. Leave those steps out, or "
                "group them as before.",
            )

    def _require_no_cycle(self, new: Sequence[Group], *, is_named: bool) -> None:
        """A plan that was approved with a cycle of its own can still be split step by step."""
        after = self.blockers.__getitem__
        for group in new:
            if group not in (before := _reachable(after(group), after)):
                continue
            cycle = [
                g for g in self.blockers if g in before and group in _reachable(after(g), after)
            ]
            if is_named or any(len(each) > 1 for each in cycle):
                raise BadGroups(
                    "groups-form-cycle",
                    f"{join_words([name_of(each) for each in cycle])} would form a cycle: each "
                    "would wait for another of them. Group them differently, or leave one out.",
                )


def _reachable(start: Iterable[T], following: Callable[[T], Iterable[T]]) -> list[T]:
    found = list(dict.fromkeys(start))
    seen = set(found)
    for each in found:  # The list grows while it is read.
        new = [other for other in dict.fromkeys(following(each)) if other not in seen]
        seen.update(new)
        found += new
    return found

"""Each issue's title and state on GitHub, from deliveries that may come in any order."""

from datetime import timedelta

import sqlalchemy as sa

from app.domain.events import CommandEvent, IssueChange
from app.domain.issue_state import IssueFacts, IssueState
from app.store import commands, plans
from app.store.records import IssueKey
from app.store.tables import issues, on_issue

IS_OPEN = issues.c.issue_state == IssueState.OPEN
# GitHub's times are whole seconds. "Close with comment" sends a comment on an open issue, and a
# change, in the same one. So a change counts as the later of the two.
_AFTER_COMMANDS = timedelta(seconds=0.5)


def get(connection: sa.Connection, key: IssueKey) -> IssueFacts | None:
    query = sa.select(*(issues.c[field] for field in IssueFacts.model_fields))
    row = connection.execute(query.where(on_issue(issues, key))).mappings().first()
    return IssueFacts(**row) if row else None


def update(connection: sa.Connection, key: IssueKey, facts: IssueFacts) -> None:
    """The caller holds the issue's lock."""
    connection.execute(issues.update().where(on_issue(issues, key)).values(dict(facts)))


def note_command(connection: sa.Connection, event: CommandEvent) -> None:
    """A command describes its issue too, even where the App gets no `issues` event."""
    state = IssueState.of(event.issue)
    facts = IssueFacts(title=event.issue.title, issue_state=state, seen_at=event.trigger.at)
    _keep_newer(connection, IssueKey.of(event), facts)


def note_look_up(connection: sa.Connection, key: IssueKey, facts: IssueFacts) -> None:
    """Stores what GitHub has just answered, unless a delivery has told of something later."""
    connection.execute(sa.select(issues.c.issue).where(on_issue(issues, key)).with_for_update())
    _keep_newer(connection, key, facts)


def apply_change(connection: sa.Connection, change: IssueChange) -> bool:
    """Returns whether it contradicts a change of the same second, which may be the later one.

    An issue with no command gets a row too, because an older command may still be on its way.
    """
    key = IssueKey.of(change)
    plans.lock(connection, change)
    if change.issue_state.is_gone:
        commands.cancel_unfinished(connection, key, by=change.sender)
    facts = IssueFacts(
        title=change.issue.title,
        issue_state=change.issue_state,
        moved_to=change.moved_to,
        seen_at=change.at + _AFTER_COMMANDS,
    )
    replaced = _keep_newer(connection, key, facts)
    is_tied = replaced is not None and replaced.seen_at == facts.seen_at
    return is_tied and replaced != facts and not facts.issue_state.is_gone


def _keep_newer(connection: sa.Connection, key: IssueKey, new: IssueFacts) -> IssueFacts | None:
    """Returns the facts that were replaced, if any were."""
    old = get(connection, key)
    if old is None or old.issue_state.is_gone:
        return None
    is_older = old.seen_at and new.seen_at and new.seen_at < old.seen_at
    if is_older and not new.issue_state.is_gone:
        return None
    update(connection, key, new)
    return old

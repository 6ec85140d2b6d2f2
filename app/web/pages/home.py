"""`/`: what waits for the viewer, and then every other plan with the reason why it does not."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from aiohttp import web

from app.config.policy.load import built_in_policy
from app.domain.revision import Readiness
from app.reports.status import Participant
from app.reports.turn import Turn, turn_of
from app.store import listing
from app.store.listing import ListedPlan
from app.web.access_control import RepositoryAccess
from app.web.http import BadQuery
from app.web.pages.issue_checks import IssueChecks
from app.web.pages.request import PAGE_SIZE, PageRequest, Paging, Suspended

READINESSES = (
    Readiness.NEEDS_REVIEW.value,
    Readiness.NEEDS_CLARIFICATION.value,
    Readiness.DRAFT.value,
    Readiness.BLOCKED.value,
    Readiness.APPROVED.value,
    listing.NO_PLAN,
    listing.CLOSED,
)
# Whose turn it is depends on each plan's own policy, so the database cannot sort by it.
MOST_SORTED_BY_TURN = 100


@dataclass(frozen=True)
class Filters:
    repository: str
    readiness: str

    def path(self, **changes: object) -> str:
        query = urlencode(
            {name: value for name, value in (asdict(self) | changes).items() if value}
        )
        return f"/?{query}" if query else "/"


async def show(issue_checks: IssueChecks, page: PageRequest) -> web.Response:
    filters = _filters(page.request)
    visible = {
        each.repository.id: each for each in await page.access_control.repositories(page.viewer)
    }
    repositories = {key: each.repository for key, each in visible.items()}
    listed = await _list(page, filters, visible)
    if await issue_checks.update(page.viewer, repositories, listed["rows"]):
        listed = await _list(page, filters, visible)
    return await page.respond(
        "home",
        names={key: each.full_name for key, each in repositories.items()},
        suspended=[*map(Suspended, await page.access_control.suspended_accounts(page.viewer))],
        filters=filters,
        readinesses=READINESSES,
        **listed,
    )


async def _list(
    page: PageRequest, filters: Filters, visible: Mapping[int, RepositoryAccess]
) -> dict[str, Any]:
    database, wanted = page.services.database, filters.repository.lower()
    ids = [
        key for key, each in visible.items() if wanted in ("", each.repository.full_name.lower())
    ]
    counts = await database.read(listing.counts, ids)
    paging = Paging.of(page.number("page"), counts[filters.readiness])
    turn = partial(_turn, page.viewer.person.login, visible)
    newest = await database.read(
        listing.in_review, ids, filters.readiness, most=MOST_SORTED_BY_TURN
    )
    yours = [row.key for row in newest if turn(row).is_yours]
    rows = await database.read(
        listing.page, ids, filters.readiness, yours, skip=paging.skip, most=PAGE_SIZE
    )
    return {
        "counts": counts,
        "paging": paging,
        "rows": rows,
        "turn": turn,
        "waiting": len(yours),
        "sorted_among": len(newest) if len(newest) == MOST_SORTED_BY_TURN else None,
    }


def _turn(login: str, visible: Mapping[int, RepositoryAccess], row: ListedPlan) -> Turn:
    state, person = row.state, Participant(login, visible[row.repository_id].role)
    assert state.review
    return turn_of(state.policy or built_in_policy(), state.review, person)


def _filters(request: web.Request) -> Filters:
    readiness = request.query.get("readiness", "")
    if readiness and readiness not in READINESSES:
        raise BadQuery(f"`readiness` must be one of {', '.join(READINESSES)}.")
    return Filters(request.query.get("repository", ""), readiness)

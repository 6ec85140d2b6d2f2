"""`/`: the plans that the viewer may see, those that wait for a person first."""

from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from aiohttp import web

from app.domain.revision import Readiness
from app.store import listing
from app.web.http import BadQuery
from app.web.pages.request import PAGE_SIZE, PageRequest, Paging

READINESSES = (
    Readiness.NEEDS_REVIEW.value,
    Readiness.NEEDS_CLARIFICATION.value,
    Readiness.DRAFT.value,
    Readiness.BLOCKED.value,
    Readiness.APPROVED.value,
    listing.NO_PLAN,
)


@dataclass(frozen=True)
class Filters:
    repository: str
    readiness: str

    def path(self, **changes: object) -> str:
        query = urlencode(
            {name: value for name, value in (asdict(self) | changes).items() if value}
        )
        return f"/?{query}" if query else "/"


async def show(page: PageRequest) -> web.Response:
    filters, database = _filters(page.request), page.services.database
    visible = await page.access_control.repositories(page.viewer)
    names = {each.repository.id: each.repository.full_name for each in visible}
    ids = [key for key, name in names.items() if filters.repository.lower() in ("", name.lower())]
    counts = await database.read(listing.counts, ids)
    counts[""] = sum(counts.values()) - counts[listing.NO_PLAN]
    paging = Paging.of(page.number("page"), counts.get(filters.readiness, 0))
    rows = await database.read(
        listing.page, ids, filters.readiness or None, skip=paging.skip, most=PAGE_SIZE
    )
    return await page.respond(
        "home",
        names=names,
        filters=filters,
        readinesses=READINESSES,
        counts=counts,
        paging=paging,
        rows=rows,
    )


def _filters(request: web.Request) -> Filters:
    readiness = request.query.get("readiness", "")
    if readiness and readiness not in READINESSES:
        raise BadQuery(f"`readiness` must be one of {', '.join(READINESSES)}.")
    return Filters(request.query.get("repository", ""), readiness)

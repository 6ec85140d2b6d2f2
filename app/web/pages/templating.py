"""The Jinja environment. Every value is escaped, unless a sanitizing filter produced it."""

import asyncio
from datetime import datetime
from functools import cache

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined
from yarl import URL

from app.config.policy.load import built_in_policy
from app.config.policy.review import state_of
from app.domain.plan import section_title
from app.markdown import count_of
from app.store.records import PlanState
from app.store.tables import utc_now
from app.web.pages import markdown
from app.web.pages.assets import asset_path
from app.web.pages.stages import stages_of

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))
_RECENT_DAYS = 30


class Templates:
    def __init__(self, public_url: str | None) -> None:
        # A proxy may serve the pages under a path.
        self._environment = _environment(URL(public_url or "").raw_path.rstrip("/"))

    async def respond(self, template: str, status: int, /, **context: object) -> web.Response:
        # Render in a thread, so that a long plan does not delay webhooks.
        html = await asyncio.to_thread(self._render, template, context)
        body = html.encode(errors="replace")
        return web.Response(body=body, status=status, content_type="text/html", charset="utf-8")

    def _render(self, template: str, context: dict[str, object]) -> str:
        return self._environment.get_template(f"{template}.html").render(context)


@cache  # It keeps the compiled templates.
def _environment(root: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("app.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        root=root,
        asset_path=asset_path,
        stages_of=stages_of,
        viewer=None,
        section=None,
    )
    environment.filters.update(
        prose=markdown.prose,
        line=markdown.line,
        issue_title=markdown.issue_title,
        posted=markdown.posted,
        reason=markdown.reason,
        reason_line=markdown.reason_line,
        plain=markdown.plain,
        counted=count_of,
        heading=section_title,
        ago=ago,
        dollars=dollars,
        state_name=state_name,
    )
    return environment


def ago(moment: datetime) -> str:
    age = utc_now() - moment
    if age.days > _RECENT_DAYS:
        return f"on {moment.day} {moment:%b %Y}"
    for unit, seconds in _UNITS:
        if age.total_seconds() >= seconds:
            return f"{count_of(int(age.total_seconds() // seconds), unit)} ago"
    return "just now"


def dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.005 else f"${amount:,.2f}"


def state_name(state: PlanState) -> str:
    assert state.review
    return state_of(state.policy or built_in_policy(), state.review).name

"""`…/progress`: what is running now. An open page asks for it every so often."""

from aiohttp import web

from app.web.pages.visit import Visit


async def show(visit: Visit) -> web.Response:
    return await visit.respond("progress", subject=await visit.subject())

"""Static files. Each URL holds a hash of the content, so that browsers can cache it for good."""

import hashlib
from functools import cache
from pathlib import Path

from aiohttp import web

_FOLDER = Path(__file__).parents[1] / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def _assets() -> dict[str, tuple[bytes, str]]:
    contents = {path.name: path.read_bytes() for path in _FOLDER.iterdir() if path.suffix in _TYPES}
    return {name: (data, hashlib.sha256(data).hexdigest()[:12]) for name, data in contents.items()}


def asset_path(name: str) -> str:
    return f"/static/{name}?v={_assets()[name][1]}"


async def asset(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    if name not in _assets():
        raise web.HTTPNotFound
    content, version = _assets()[name]
    # During an upgrade, an old node may be asked for a new version.
    is_current = request.query.get("v") == version
    return web.Response(
        body=content,
        content_type=_TYPES[Path(name).suffix],
        charset="utf-8",
        headers={"Cache-Control": "max-age=31536000, immutable" if is_current else "no-cache"},
    )

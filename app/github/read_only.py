"""What a read-only connection to GitHub may send."""

import json
import re

from yarl import URL

from app.errors import Failure

_TOKEN_PATH = re.compile(r"/app/installations/\d+/access_tokens$")


def require_read(method: str, url: URL, body: bytes) -> None:
    """Allows a GET, and the request for a token that can only read."""
    if method == "GET":
        return
    if method == "POST" and _TOKEN_PATH.search(url.path):
        # A request that names no permission gets all that the App has.
        permissions = json.loads(body or "{}").get("permissions") or {}
        if set(permissions.values()) == {"read"}:
            return
    raise Failure("read-only", f"This run may only read, so {method} {url.path} was not sent.")

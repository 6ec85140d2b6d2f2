"""Parses megabytes of JSON without stalling the event loop."""

import json
from typing import Any

LARGEST_ON_EVENT_LOOP = 256 * 1024
"""Smaller JSON is parsed on the event loop, which is faster than waiting for a thread."""


def parse_large_json(content: bytes) -> Any:
    """Call it in a thread. Raises `ValueError`.

    A native parser holds the interpreter's lock to the end, which stops the event loop even from
    another thread. The hook is Python code, so the lock can change hands after each object.
    """
    return json.loads(content, object_hook=lambda parsed: parsed)

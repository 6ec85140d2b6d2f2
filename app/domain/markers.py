"""The hidden first line by which Groundplan recognizes a comment or an issue that it created.

Anyone can copy a marker, so check the author too. Markers stay on GitHub: never change their form.
"""

import re
from itertools import takewhile

from app.domain.trigger import Trigger


def marker_in(body: str) -> str:
    return body.partition("\n")[0].strip()


def markers_in(body: str) -> set[str]:
    """An issue that several steps share starts with a line for each of them."""
    lines = (line.strip() for line in body.split("\n"))
    return set(takewhile(lambda line: line.startswith("<!-- groundplan "), lines))


def post_marker(trigger: Trigger, write_id: int, part_number: int) -> str:
    return f"<!-- groundplan {trigger.id}.{write_id}.{part_number} -->"


def is_post_of(trigger: Trigger, body: str) -> bool:
    return body.startswith(f"<!-- groundplan {trigger.id}.")


def step_marker(trigger_id: int, row_id: int) -> str:
    return f"<!-- groundplan step {trigger_id}.{row_id} -->"


def step_trigger_id(body: str) -> int | None:
    """The id of the trigger that first asked for this step's issue."""
    found = re.match(r"<!-- groundplan step (-?[0-9]{1,18})\.", body)
    return int(found[1]) if found else None

"""What a first request shows, read from its text alone so that any version can be measured."""

import re
from collections.abc import Sequence
from pathlib import Path

from app.errors import Failure
from bench.plans.cost.answers import Lines

LINES_FETCHED = 200

_BLOCK = re.compile(r"^<(evidence-\w+) ([^\n]*)>\n(.*?)\n</\1>", re.DOTALL | re.MULTILINE)
_SOURCE = re.compile(r'kind="(?:file|test)" path="([^"]+)"')
_LINE_NUMBER = re.compile(r"^(\d+)\t", re.MULTILINE)


def evidence_characters(prompt: str) -> int:
    return sum(len(block[0]) for block in _BLOCK.finditer(prompt))


def shown_by_all(prompts: Sequence[str]) -> list[Lines]:
    """For each file that every prompt shows, the first run of lines that they share."""
    first, *others = map(_numbers_shown, prompts)
    shown = []
    for path, numbers in first.items():
        if shared := numbers.intersection(*(other.get(path, ()) for other in others)):
            end = min(number for number in shared if number + 1 not in shared)
            shown.append(Lines(path, min(shared), end))
    if not shown:
        raise Failure("bad-case", "No line of code is in every version's evidence.")
    return shown


def shown_by_none(prompts: Sequence[str], checkout: Path, beside: str) -> Lines:
    """The start of the largest such file of the same type, in or below the folder of `beside`."""
    near = checkout / beside
    files = {
        file.relative_to(checkout).as_posix(): file for file in near.parent.rglob(f"*{near.suffix}")
    }
    unseen = [path for path in sorted(files) if all(f'path="{path}"' not in p for p in prompts)]
    if not unseen:
        raise Failure("bad-case", f"The evidence lacks no file beside {beside}.")
    path = max(unseen, key=lambda path: files[path].stat().st_size)
    return Lines(path, 1, min(LINES_FETCHED, len(files[path].read_bytes().splitlines())))


def _numbers_shown(prompt: str) -> dict[str, set[int]]:
    numbers: dict[str, set[int]] = {}
    for _, attributes, content in _BLOCK.findall(prompt):
        if source := _SOURCE.match(attributes):
            numbers.setdefault(source[1], set()).update(map(int, _LINE_NUMBER.findall(content)))
    return numbers

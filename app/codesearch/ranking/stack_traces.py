"""Parses stack traces and compiler messages in each language's format."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

MAX_LINE_LENGTH = 500
MAX_LINES_BETWEEN_FRAMES = 12


class Frame(NamedTuple):
    file: str
    line: int
    function: str
    depth: int
    """0 for the frame that failed, and one more for each caller."""


class _Format(NamedTuple):
    pattern: re.Pattern[str]
    innermost_last: bool = False


_FILE = r"(?<![\w@~+./\\-])(?P<file>[\w@~+./\\-]+\.[A-Za-z]{1,6})"
_LOCATION = rf"{_FILE}(\?[\w=&.]*)?:(?P<line>\d+)"  # Development servers add a query.
_FORMATS = (
    # Python, then IPython and pytest.
    _Format(re.compile(r'File "(?P<file>[^"]+)", line (?P<line>\d+)(, in (?P<name>\w+))?'), True),
    _Format(re.compile(rf"{_FILE}(?<=\.py)(:(?P<line>\d+):?)? in (?P<name>[\w.]+)"), True),
    _Format(re.compile(rf"{_FILE}(?<=\.py):(?P<line>\d+)"), True),
    # The JVM names the file alone, and its folder through the package.
    _Format(
        re.compile(
            r"\bat (\S*/)?(?P<package>([a-z_]\w*\.)*)[\w$]+\.(?P<name>[\w$<>]+)"
            r" ?\((?P<file>[\w$]+\.\w+)(:(?P<line>\d+))?\)"
        )
    ),
    # .NET, PHP and Ruby.
    _Format(re.compile(rf"\bat (?P<name>[\w.]+)\S*\(.*\) in .*?{_FILE}:line (?P<line>\d+)")),
    _Format(re.compile(rf"{_FILE}(\(| on line )(?P<line>\d+)\b")),
    _Format(re.compile(rf"{_FILE}:(?P<line>\d+):in [`'](block .*?in )?(?P<name>[\w:#.]+)")),
    # V8, and debuggers and sanitizers for C; then Firefox and Safari.
    _Format(re.compile(rf"\b(at|in) (async |new )?(?P<name>[\w$.:]+) .*?{_LOCATION}")),
    _Format(re.compile(rf"^(?P<name>[\w$.]+)[/<]* ?@ ?.*?{_LOCATION}")),
    # Go, Rust and most compilers.
    _Format(re.compile(_LOCATION)),
)
# Go and Rust give the function a line of its own, above the file's.
_FUNCTION_ABOVE = re.compile(
    r"(?:\.(\w+?)(?:\.func\d+)*\([^()]*\)|::(\w+?)(?:::h[0-9a-f]{16}|::\{\{closure\}\})*)$"
)


def parse_frames(text: str) -> list[Frame]:
    found: list[Frame] = []
    for (_, innermost_last), group in groupby(_find_frames(text), key=lambda pair: pair[0]):
        trace = [frame for _, frame in group]
        ordered = reversed(trace) if innermost_last else trace
        found += (frame._replace(depth=depth) for depth, frame in enumerate(ordered))
    return found


def _find_frames(text: str) -> Iterator[tuple[tuple[int, bool], Frame]]:
    """Yield each frame with a key for its trace: a number, and whether it is innermost last."""
    trace, last_number, above = 0, 0, ""
    for number, whole_line in enumerate(text.split("\n")):
        line = whole_line[:MAX_LINE_LENGTH].strip()
        if number - last_number > MAX_LINES_BETWEEN_FRAMES or _starts_a_trace(line):
            trace += 1
        for pattern, innermost_last in _FORMATS:
            if match := pattern.search(line):
                yield (trace, innermost_last), _frame(match.groupdict(), above)
                last_number = number
                break
        above = line


def _starts_a_trace(line: str) -> bool:
    return line.startswith(("Traceback", "Caused by", "goroutine ", "stack backtrace", "```"))


def _frame(parts: dict[str, str | None], above: str) -> Frame:
    folder = (parts.get("package") or "").replace(".", "/")
    name = parts.get("name") or _function_in(above)
    function = re.split(r"[.:#]", name)[-1]
    return Frame(f"{folder}{parts['file']}", int((parts["line"] or "0")[:9]), function, 0)


def _function_in(line: str) -> str:
    match = _FUNCTION_ABOVE.search(line)
    return (match[1] or match[2]) if match else ""

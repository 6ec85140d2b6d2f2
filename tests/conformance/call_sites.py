"""The places in the source that send GitHub a request, so that none escapes the check unrun."""

import ast
import sys
from dataclasses import dataclass
from pathlib import Path

import app.github

CLIENT = Path(app.github.__file__).parent
VERBS = {"getitem", "getiter", "getstatus", "post", "put", "patch", "delete", "graphql"}


@dataclass(frozen=True)
class CallSite:
    file: str
    lines: range

    def __str__(self):
        return f"{Path(self.file).relative_to(CLIENT.parents[1])}:{self.lines.start}"

    def is_among(self, places):
        return any((self.file, line) in places for line in self.lines)


def call_sites():
    return [site for path in sorted(CLIENT.rglob("*.py")) for site in sites_in(path)]


def sites_in(path):
    """Calls of gidgethub's verbs, and of the private methods that pass a path on to one."""
    tree = ast.parse(path.read_bytes())
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.AsyncFunctionDef))
    wrappers = {each.name for each in functions if each.name[0] == "_" and _calls(each, VERBS)}
    return [
        CallSite(str(path), range(call.lineno, call.end_lineno + 1))
        for call in _calls(tree, VERBS | wrappers)
    ]


def _calls(tree, names):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "attr", None) in names]


def places_on_the_stack():
    frame = sys._getframe()
    while frame := frame.f_back:
        yield frame.f_code.co_filename, frame.f_lineno

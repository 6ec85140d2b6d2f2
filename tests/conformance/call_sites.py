"""Finds the calls that send GitHub a request, so that the check can require each to be run."""

import ast
import sys
from dataclasses import dataclass
from pathlib import Path

import app

PACKAGE = Path(app.__file__).parent
CLIENT = PACKAGE / "github"
READS = {"getitem", "getiter", "getstatus", "graphql"}
# Outside the client these words also add to queues and declare routes.
WRITES = {"post", "put", "patch", "delete"}


@dataclass(frozen=True)
class CallSite:
    file: str
    lines: range

    def __str__(self):
        return f"{Path(self.file).relative_to(PACKAGE.parent)}:{self.lines.start}"

    def is_among(self, places):
        return any((self.file, line) in places for line in self.lines)


def call_sites():
    return [site for path in sorted(PACKAGE.rglob("*.py")) for site in _sites_in(path)]


def _sites_in(path):
    """Calls of HTTP verbs, and of the private methods that pass a path on to one."""
    tree = ast.parse(path.read_bytes())
    verbs = READS | WRITES if path.is_relative_to(CLIENT) else READS
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.AsyncFunctionDef))
    wrappers = {each.name for each in functions if each.name[0] == "_" and _calls(each, verbs)}
    return [CallSite(str(path), _lines(tree, call)) for call in _calls(tree, verbs | wrappers)]


def _lines(tree, call):
    """The lines of the call's whole statement, because `getiter` sends where it is iterated."""
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    *_, innermost = (each for each in statements if each.lineno <= call.lineno <= each.end_lineno)
    return range(innermost.lineno, innermost.end_lineno + 1)


def _calls(tree, names):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "attr", None) in names]


def places_on_the_stack():
    frame = sys._getframe()
    while frame := frame.f_back:
        yield frame.f_code.co_filename, frame.f_lineno

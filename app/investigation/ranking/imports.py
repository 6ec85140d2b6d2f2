"""The files that a file imports."""

import re
from collections.abc import Iterator

from app.investigation.index.layout import extension, file_name
from app.investigation.ranking.locator import Locator, Shares

HEAD_CHARACTERS = 10_000
_PYTHON = re.compile(r"^ *(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))", re.MULTILINE)
_RUST = re.compile(r"\buse (?:([\w:]+)::\{([\w,\s]*)|([\w:]+))")
_GO = re.compile(r'^(?:import)?[ \t]+(?:[\w.]+ )?"([\w.~/-]+)"$', re.MULTILINE)
_QUOTED = re.compile(r"""(?:from|require|import|#include)[ (]+["']([^"'\n]+)["']""")
_DOTTED = re.compile(r"^(?:import|use|using)(?: static)? ([\w.\\]+);?$", re.MULTILINE)


def imported_by(path: str, text: str, locator: Locator) -> Shares:
    head = text[:HEAD_CHARACTERS]
    if extension(path) == "go":
        found = [locator.package(name) for name in _GO.findall(head)]
    else:
        found = [locator.imported(name, path) for name in _names(path, head) if name.strip(".")]
    return {file: share for shares in found for file, share in shares.items()}


def _names(path: str, head: str) -> Iterator[str]:
    """A relative name is given as a relative path, whatever the language."""
    match extension(path):
        case "py":
            yield from map(_from_python, _members(_PYTHON, head))
        case "rs":
            yield from (_from_rust(name, path) for name in _members(_RUST, head))
        case _:
            yield from _QUOTED.findall(head) + _DOTTED.findall(head)


def _members(statement: re.Pattern[str], head: str) -> Iterator[str]:
    """What is taken from a module may be a module too."""
    for parent, members, alone in statement.findall(head):
        yield parent or alone
        yield from (f"{parent.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members))


def _from_python(name: str) -> str:
    bare = name.lstrip(".")
    levels = len(name) - len(bare)
    return "./" + "../" * (levels - 1) + bare.replace(".", "/") if levels and bare else name


def _from_rust(name: str, path: str) -> str:
    start, *rest = re.split(r"::|\.", name)
    if start == "crate":
        levels = path.rpartition("src/")[2].count("/")
    elif start == "super":
        levels = int(file_name(path) == "mod.rs")
    else:
        return name
    modules = [part for part in rest if part.islower()]
    return "./" + "../" * levels + "/".join(modules) if modules else ""

"""The files that a file imports."""

import re
from collections.abc import Iterator

from app.investigation.index.layout import extension, file_name
from app.investigation.ranking.locator import Locator, Shares

HEAD_CHARACTERS = 10_000
_PYTHON = re.compile(r"^ *(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))", re.MULTILINE)
_RUST = re.compile(r"\buse ([\w\s:,{}*]++);")
_GO = re.compile(r'^(?:import)?[ \t]+(?:[\w.]+ )?"([\w.~/-]+)"$', re.MULTILINE)
_QUOTED = re.compile(r"""(?:from|require|import|#include)[ (]+["']([^"'\n]+)["']""")
_DOTTED = re.compile(r"^(?:import|use|using)(?: static)? ([\w.\\]+);?$", re.MULTILINE)


def imported_by(path: str, text: str, locator: Locator) -> Shares:
    head = text[:HEAD_CHARACTERS]
    if extension(path) == "go":
        packages = [locator.package(name) for name in _GO.findall(head)]
        found = [{file: 1 / len(files) for file in files} for files in packages]
    else:
        found = [locator.imported(name, path) for name in _names(path, head) if name.strip(".")]
    return {file: share for shares in found for file, share in shares.items()}


def _names(path: str, head: str) -> Iterator[str]:
    """A relative name is given as a relative path, whatever the language."""
    match extension(path):
        case "py":
            yield from map(_from_python, _python_members(head))
        case "rs":
            for tree in _RUST.findall(head):
                yield from (_from_rust(name, path) for name in _rust_leaves(tree))
        case _:
            yield from _QUOTED.findall(head) + _DOTTED.findall(head)


def _python_members(head: str) -> Iterator[str]:
    """What is taken from a module may be a module too."""
    for parent, members, alone in _PYTHON.findall(head):
        yield parent or alone
        yield from (f"{parent.removesuffix('.')}.{name}" for name in re.findall(r"\w+", members))


def _rust_leaves(tree: str) -> Iterator[str]:
    """`a::{b::C, d::{self, E}}` holds `a::b::C`, `a::d` and `a::d::E`."""
    prefixes = [""]
    for name, mark in re.findall(r"(?:([\w:*]++)(?: as \w+)?)?\s*+([{},]|\Z)", tree):
        if mark == "{":
            prefixes.append(prefixes[-1] + name)
        elif name:
            yield (prefixes[-1] + name).removesuffix("::self").removesuffix("::*")
        if mark == "}" and len(prefixes) > 1:
            prefixes.pop()


def _from_python(name: str) -> str:
    bare = name.lstrip(".")
    levels = len(name) - len(bare)
    return "./" + "../" * (levels - 1) + bare.replace(".", "/") if levels and bare else name


def _from_rust(name: str, path: str) -> str:
    start, *rest = name.split("::")
    if start == "crate":
        levels = path.rpartition("src/")[2].count("/")
    elif start == "super":
        levels = int(file_name(path) == "mod.rs")
    else:
        return name
    modules = [part for part in rest if part.islower()]
    return "./" + "../" * levels + "/".join(modules) if modules else ""

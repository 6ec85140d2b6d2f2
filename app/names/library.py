"""Names that belong to a language or a common tool, and so need not be in any repository."""

import importlib
import sys
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_name("library.toml").read_text(encoding="utf-8"))


def _words(key: str) -> frozenset[str]:
    return frozenset(_LISTS[key].split())


KEYWORDS = _words("keywords")
TOOLS = _words("tools")
TOOL_OPTIONS = _words("tool_options")
PACKAGE_MANAGER_COMMANDS = _words("package_manager_commands")
PLAIN_BASES = _words("plain_bases")
"""Library types that give a subclass few members or none."""


def library_names(extensions: Iterable[str]) -> frozenset[str]:
    """For a repository that has files with these extensions."""
    used = set(extensions)
    lists = (words for key, words in _LISTS["languages"].items() if used & set(key.split()))
    python = _python_names() if "py" in used else ()
    return _words("everywhere").union(python, *(words.split() for words in lists))


@cache
def _python_names() -> frozenset[str]:
    names = set(sys.stdlib_module_names)
    for module in map(importlib.import_module, _words("python_modules")):
        for name, value in vars(module).items():
            if not name.startswith("_"):
                members = vars(value) if isinstance(value, type) else ()
                names.update([name], (each for each in members if each[:1] != "_"))
    return frozenset(names)

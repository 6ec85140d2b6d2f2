"""Names that belong to a language or a common tool, and so need not be in any repository."""

import sys
import tomllib
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

STANDARD_FOLDER = Path(__file__).with_name("standard")
_LISTS = tomllib.loads(Path(__file__).with_name("library.toml").read_text(encoding="utf-8"))


def _words(key: str) -> frozenset[str]:
    return frozenset(_LISTS[key].split())


KEYWORDS = _words("keywords")
TOOLS = _words("tools")
TOOL_OPTIONS = _words("tool_options")
PACKAGE_MANAGER_COMMANDS = _words("package_manager_commands")
PLAIN_BASES = _words("plain_bases")
"""Library types that give a subclass few members or none."""
PLAIN_MEMBERS = _words("plain_members")
"""What those give, and what a language gives every type."""


def library_names(extensions: Collection[str]) -> frozenset[str]:
    """The modules and the best-known names, for a repository with files of these extensions."""
    lists = (words.split() for _, words in _languages(extensions))
    return _words("everywhere").union(sys.stdlib_module_names if "py" in extensions else (), *lists)


def standard_names(extensions: Collection[str]) -> frozenset[str]:
    """Every public name of the standard libraries, which includes many everyday words."""
    return frozenset().union(*(_standard(language) for language, _ in _languages(extensions)))


def _languages(extensions: Collection[str]) -> Iterator[tuple[str, str]]:
    for key, words in _LISTS["languages"].items():
        if any(each in extensions for each in key.split()):
            yield key.split()[0], words


@cache
def _standard(language: str) -> list[str]:
    file = STANDARD_FOLDER / f"{language}.txt"
    return file.read_text("utf-8").partition("\n")[2].split() if file.exists() else []

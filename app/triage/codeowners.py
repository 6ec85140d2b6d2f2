"""CODEOWNERS, read as GitHub reads it.

Its patterns are those of gitignore, except that `!` negates nothing, `[ ]` is no range, `\\#`
cannot start a pattern, and `docs/*` does not reach into the folders below `docs`.
https://docs.github.com/articles/about-code-owners
"""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

LOCATIONS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")

_PERSON = re.compile(r"@([A-Za-z0-9][\w-]{0,38})", re.ASCII)
_OWNER = re.compile(rf"{_PERSON.pattern}(/[\w.-]+)?|[\w.%+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
_WORD = re.compile(r"(?:\\.|\S)+")
_LITERAL = re.compile(r"\\(.)|(\[)")
_WILDCARD = re.compile(r"[*?[]")
_ANY_DEPTH = "**"


@dataclass(frozen=True)
class Rule:
    segments: tuple[str, ...]
    """From the root, each in `fnmatch`'s syntax."""
    folders_only: bool
    owners: tuple[str, ...]

    def matches(self, path: str) -> bool:
        names = path.split("/")
        depths = {0}
        for segment in self.segments:
            if not (depths := _advanced(depths, segment, names)):
                return False
        names_a_folder = min(depths) < len(names)
        if self.folders_only:
            return names_a_folder
        return len(names) in depths or (names_a_folder and self.segments[-1] != "*")


@dataclass(frozen=True)
class CodeOwners:
    rules: tuple[Rule, ...]
    invalid_lines: tuple[int, ...]
    """Skipped, as GitHub skips them."""

    def of(self, path: str) -> tuple[str, ...]:
        """The last match wins, even if it names nobody."""
        return next((rule.owners for rule in reversed(self.rules) if rule.matches(path)), ())


def parse(text: str) -> CodeOwners:
    rules, invalid = [], []
    for number, line in enumerate(text.split("\n"), 1):
        if not (words := _words(line)):
            continue
        pattern, *owners = words
        if pattern.startswith(("!", "\\#")) or not all(map(_OWNER.fullmatch, owners)):
            invalid.append(number)
        else:
            rules.append(_rule(pattern, tuple(owners)))
    return CodeOwners(tuple(rules), tuple(invalid))


def login_of(owner: str) -> str | None:
    """None for a team or an e-mail address."""
    person = _PERSON.fullmatch(owner)
    return person[1] if person else None


def _words(line: str) -> list[str]:
    words: list[str] = _WORD.findall(line)
    return words[: next((n for n, word in enumerate(words) if word[0] == "#"), None)]


def _rule(pattern: str, owners: tuple[str, ...]) -> Rule:
    segments = [_LITERAL.sub(_literal, each) for each in pattern.removesuffix("/").split("/")]
    if len(segments) == 1:
        segments.insert(0, _ANY_DEPTH)
    elif not segments[0]:
        del segments[0]
    if segments[-1] == _ANY_DEPTH:
        segments.append("*")  # `logs/**` is what lies inside, and never a file called `logs`.
    return Rule(tuple(segments), pattern.endswith("/"), owners)


def _literal(match: re.Match[str]) -> str:
    character = match[1] or match[2]
    return f"[{character}]" if _WILDCARD.match(character) else character


def _advanced(depths: set[int], segment: str, names: list[str]) -> set[int]:
    """How many of a path's names can have been used up after one more segment."""
    if segment == _ANY_DEPTH:
        return set(range(min(depths), len(names) + 1))
    # `fnmatch` compiles each pattern, which a file of many thousand plain paths cannot afford.
    fits = fnmatchcase if _WILDCARD.search(segment) else str.__eq__
    return {n + 1 for n in depths if n < len(names) and fits(names[n], segment)}

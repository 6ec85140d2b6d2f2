r"""Who owns the files that an issue concerns, and which one of them could be assigned.

Its patterns are those of gitignore, except that `!` negates nothing, `[ ]` is no range, `\#`
cannot start a pattern, and `docs/*` does not reach into the folders below `docs`.
https://docs.github.com/articles/about-code-owners
"""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from app.codesearch.workspace import Workspace
from app.domain.triage import Owner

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


_MOST_LINES_NAMED = 10


@dataclass(frozen=True)
class Ownership:
    file: str | None = None
    owners: tuple[Owner, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def assignee(self) -> str | None:
        return next(filter(None, (login_of(owner.name) for owner in self.owners)), None)


async def ownership_of(files: Sequence[str], workspace: Workspace) -> Ownership:
    """`files` come best first, and so do their owners."""
    path = next(filter(workspace.exists, LOCATIONS), None)
    if path is None:
        return Ownership(notes=("The repository has no CODEOWNERS file, so no owner is named.",))
    if cause := workspace.skip_cause(path):
        # GitHub uses the first file alone, so a later one would name the wrong people.
        note = f"No owner is named: `{path}` is among the files that are not read ({cause})."
        return Ownership(path, notes=(note,))
    rules = await asyncio.to_thread(parse, await workspace.read(path))
    owners = await asyncio.to_thread(_owners, files, rules)
    return Ownership(path, owners, _skipped(path, rules.invalid_lines))


def _owners(files: Sequence[str], rules: CodeOwners) -> tuple[Owner, ...]:
    """By each one's best file, so that a catch-all rule does not outvote the specialist."""
    spellings: dict[str, str] = {}
    owned: dict[str, dict[str, None]] = {}
    for path in files:
        for name in rules.of(path):
            owned.setdefault(spellings.setdefault(name.lower(), name), {})[path] = None
    owners = [Owner(name=name, files=tuple(paths)) for name, paths in owned.items()]
    return tuple(sorted(owners, key=lambda each: (files.index(each.files[0]), -len(each.files))))


def _skipped(path: str, lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    named = ", ".join(map(str, lines[:_MOST_LINES_NAMED]))
    more = f" and {len(lines) - _MOST_LINES_NAMED:,} more" if lines[_MOST_LINES_NAMED:] else ""
    return (
        f"Skipped in `{path}`, as not a pattern followed by valid owners: "
        f"line{'s' if lines[1:] else ''} {named}{more}.",
    )

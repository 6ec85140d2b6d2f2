r"""Reads CODEOWNERS, to find who owns an issue's files and who could be assigned.

CODEOWNERS patterns are those of gitignore, except that `!` negates nothing, `[ ]` is no range, `\#`
cannot start a pattern, and `docs/*` does not reach into the folders below `docs`.
https://docs.github.com/articles/about-code-owners

The matching is our own, because any file up to the size limit must work, and quickly. `pathspec`
fails to compile 20,000 rules with RE2, `codeowners` hangs on a pattern with many wildcards, and
`wcmatch` takes seconds for each path once there are a few thousand rules.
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

_MAX_LINES_NAMED = 10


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
            if not (depths := _advance(depths, segment, names)):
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


def parse_codeowners(text: str) -> CodeOwners:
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
    segments = [_LITERAL.sub(_escape, each) for each in pattern.removesuffix("/").split("/")]
    if len(segments) == 1:
        segments.insert(0, _ANY_DEPTH)
    elif not segments[0]:
        del segments[0]
    if segments[-1] == _ANY_DEPTH:
        segments.append("*")  # `logs/**` is what lies inside, and never a file called `logs`.
    return Rule(tuple(segments), pattern.endswith("/"), owners)


def _escape(match: re.Match[str]) -> str:
    character = match[1] or match[2]
    return f"[{character}]" if _WILDCARD.match(character) else character


def _advance(depths: set[int], segment: str, names: list[str]) -> set[int]:
    """The path depths that can be reached from `depths` by matching one more segment."""
    if segment == _ANY_DEPTH:
        return set(range(min(depths), len(names) + 1))
    # `fnmatch` compiles each pattern, which is too slow for a file of thousands of plain paths.
    fits = fnmatchcase if _WILDCARD.search(segment) else str.__eq__
    return {n + 1 for n in depths if n < len(names) and fits(names[n], segment)}


@dataclass(frozen=True)
class Ownership:
    file: str | None = None
    owners: tuple[Owner, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def assignee(self) -> str | None:
        return next(filter(None, (login_of(owner.name) for owner in self.owners)), None)


async def find_owners(files: Sequence[str], workspace: Workspace) -> Ownership:
    """`files` come best first, and so do their owners."""
    path = next(filter(workspace.exists, LOCATIONS), None)
    if path is None:
        return Ownership(notes=("The repository has no CODEOWNERS file, so no owner is named.",))
    if reason := workspace.skip_reason(path):
        # GitHub uses the first file alone, so a later one would name the wrong people.
        note = f"No owner is named: `{path}` is among the files that are not read ({reason})."
        return Ownership(path, notes=(note,))
    rules = await asyncio.to_thread(parse_codeowners, await workspace.read(path))
    owners = await asyncio.to_thread(_owners, files, rules)
    return Ownership(path, owners, _invalid_lines_note(path, rules.invalid_lines))


def _owners(files: Sequence[str], rules: CodeOwners) -> tuple[Owner, ...]:
    """Order owners by their best file, so that a catch-all owner does not always come first."""
    spellings: dict[str, str] = {}
    owned: dict[str, dict[str, None]] = {}
    for path in files:
        for name in rules.of(path):
            owned.setdefault(spellings.setdefault(name.lower(), name), {})[path] = None
    owners = [Owner(name=name, files=tuple(paths)) for name, paths in owned.items()]
    return tuple(sorted(owners, key=lambda each: (files.index(each.files[0]), -len(each.files))))


def _invalid_lines_note(path: str, lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    named = ", ".join(map(str, lines[:_MAX_LINES_NAMED]))
    more = f" and {len(lines) - _MAX_LINES_NAMED:,} more" if lines[_MAX_LINES_NAMED:] else ""
    return (
        f"Skipped in `{path}`, as not a pattern followed by valid owners: "
        f"line{'s' if lines[1:] else ''} {named}{more}.",
    )

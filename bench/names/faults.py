"""Makes false names from a repository's true ones. A plain scan says what is absent."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from app.codesearch.file_kinds import file_name, folder_of, is_code, kind_of
from app.codesearch.operations import Texts
from app.codesearch.results import FileKind, Symbol
from app.codesearch.workspace import Workspace

FILES_SAMPLED = 60
TRIES = 300
_PART = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")
_SENTENCES = (
    "Call `{}` from the handler.",
    "The check in `{}` already covers this.",
    "Update `{}` so that it keeps the order.",
    "Add a guard to `{}` for the empty case.",
    "`{}` is where this goes wrong.",
    "- Reuse `{}` and leave the rest alone.",
)
_COMMAND_SENTENCES = ("Run `{}` afterwards.", "`{}` passes.", "```sh\n{}\n```")


class Planted(NamedTuple):
    kind: str
    name: str
    text: str


class Planter:
    def __init__(self, workspace: Workspace, seed: int) -> None:
        self._workspace = workspace
        self._words: set[str] = set()
        self._random = random.Random(seed)
        self._texts: dict[str, str] = {}
        self.symbols: list[Symbol] = []
        self._commands: list[str] = []

    async def load(self) -> None:
        workspace = self._workspace
        self._words = await workspace.scan(_all_words)
        sources = [p for p in workspace.paths if is_code(p) and kind_of(p, "") is FileKind.SOURCE]
        for path in self._random.sample(sources, min(FILES_SAMPLED, len(sources))):
            self._texts[path] = await workspace.read(path)
            self.symbols += [s for s in await workspace.symbols(path) if s.name.isidentifier()]
        self._random.shuffle(self.symbols)
        if "Makefile" in workspace.paths:
            targets = re.findall(r"(?m)^([a-z][\w-]*):(?!=)", await workspace.read("Makefile"))
            self._commands += [f"make {target}" for target in targets]
        if "package.json" in workspace.paths:
            scripts = json.loads(await workspace.read("package.json")).get("scripts", {})
            self._commands += [f"npm run {script}" for script in scripts]

    def plant(self, paragraphs: Sequence[str], count: int) -> list[Planted]:
        """Each is a sentence after a true paragraph. A `true name` must raise no alarm."""
        makers = {
            "invented name": self._invented_names(),
            "wrong owner": self._wrong_owners(),
            "wrong path": self._wrong_paths(),
            "wrong command": self._wrong_commands(),
            "true name": self._true_names(),
        }
        choose = self._random.choice
        return [
            Planted(kind, name, f"{choose(paragraphs)}\n\n{choose(sentences).format(name)}\n")
            for kind, names in makers.items()
            for name in islice(names, count * 3 if kind == "true name" else count)
            for sentences in [_COMMAND_SENTENCES if " " in name else _SENTENCES]
        ]

    def _members(self) -> list[Symbol]:
        types = {(s.path, s.name) for s in self.symbols if s.kind in ("class", "type")}
        return [s for s in self.symbols if (s.path, s.parent) in types]

    def _true_names(self) -> Iterator[str]:
        pools = [
            [f"{each.parent}.{each.name}" for each in self._members()],
            [each.name for each in self.symbols if len(_PART.findall(each.name)) > 1],
            list(self._texts),
            self._commands,
        ]
        while any(pools):
            yield from (self._random.choice(pool) for pool in pools if pool)

    def _invented_names(self) -> Iterator[str]:
        names = [each.name for each in self.symbols if len(_PART.findall(each.name)) > 1]
        for _ in range(TRIES if names else 0):
            if self._is_absent(name := self._altered(self._random.choice(names))):
                yield name

    def _wrong_owners(self) -> Iterator[str]:
        """The owner's file has neither the member nor its real owner. It may still inherit it."""
        members = self._members()
        for _ in range(TRIES if members else 0):
            member, other = self._random.choices(members, k=2)
            text = self._texts[other.path]
            is_special = member.name == member.parent or member.name.startswith("__")
            if not (is_special or member.name in text or str(member.parent) in text):
                yield f"{other.parent}.{member.name}"

    def _wrong_paths(self) -> Iterator[str]:
        paths = list(self._texts)
        for _ in range(TRIES if paths else 0):
            path, other = self._random.choices(paths, k=2)
            stem, dot, suffix = file_name(path).partition(".")
            moved = f"{folder_of(other)}/{file_name(path)}"
            renamed = f"{folder_of(path)}/{self._altered(stem)}{dot}{suffix}"
            wrong = self._random.choice([moved, renamed]).lstrip("/")
            if not any(f"/{each}".endswith(f"/{wrong}") for each in self._workspace.paths):
                yield wrong

    def _wrong_commands(self) -> Iterator[str]:
        """A project with no targets or scripts gets a test id that is not there."""
        for name in self._invented_names():
            if self._commands:
                command = f"{self._random.choice(self._commands)}-{_PART.findall(name)[0].lower()}"
                if command not in self._commands:
                    yield command
            elif self._workspace.exists("Cargo.toml"):
                yield f"cargo test test_{name}"
            elif self._workspace.exists("pom.xml"):
                yield f"mvn test -Dtest={name}Test"
            elif tests := [p for p in self._workspace.paths if re.search(r"/test_\w+\.py$", p)]:
                yield f"pytest {self._random.choice(tests)}::test_{name}"
            else:
                yield f"make test-{name}"

    def _altered(self, name: str) -> str:
        """With one word replaced by a word from another of the project's names."""
        parts = list(_PART.finditer(name))
        words = _PART.findall(self._random.choice(self.symbols).name)
        if not parts or not words:
            return name
        old, word = self._random.choice(parts), self._random.choice(words).lower()
        word = word.upper() if old[0].isupper() else word.title() if old[0].istitle() else word
        return name[: old.start()] + word + name[old.end() :]

    def _is_absent(self, name: str) -> bool:
        return name not in self._words


def _all_words(texts: Texts) -> set[str]:
    return {word for _, text in texts for word in set(re.findall(r"\w+", text))}

"""What a snapshot holds, as the checks ask about it. Nothing here knows of a hidden file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, islice
from pathlib import Path
from posixpath import join

from pathspec import GitIgnoreSpec

from app.codesearch.file_kinds import MANIFESTS, PROSE, extension, file_name, is_code
from app.codesearch.hidden import HiddenPaths
from app.codesearch.index.manifest import IndexManifest
from app.codesearch.index.outline import Definition
from app.codesearch.index.reader import open_index
from app.codesearch.results import FileKind, SkipReason
from app.codesearch.words import terms
from app.names.library import library_names, standard_names
from app.redaction import is_credential_file

MAX_FILES_READ = 60
"""For one name. They are the best matches of its words."""
MAX_DEFINING_FILES = 300
MAX_FILES_PARSED = 4
MAX_BUILD_FILES = 300
MAX_IGNORE_PATTERNS = 1000
_PLAIN_PATTERN = re.compile(r"!?[\w.*/@-]+")


class Repository:
    def __init__(self, folder: Path, hidden: Sequence[str], plan: Iterable[str]) -> None:
        self.index = open_index(folder)
        self._hidden = HiddenPaths(hidden)
        self._plan = {_without_space(text) for text in plan}
        self.skipped = {
            path: SkipReason(reason)
            for path, (_, reason) in IndexManifest.load(folder).skipped.items()
            if reason not in (SkipReason.HIDDEN, SkipReason.CREDENTIALS)
        }
        self.text = cache(self._text)
        self.definitions = cache(self._definitions)
        self.outline = cache(self.index.outline)
        self.is_in_code = cache(self._is_in_code)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Each file and folder, under the last part of its path."""
        files = [*self.index.kinds, *self.skipped]
        parents = {path.rpartition("/")[0] for path in files} - {""}
        folders = {each for parent in parents for each in accumulate(parent.split("/"), join)}
        paths = defaultdict(list)
        for path in [*files, *sorted(folders)]:
            paths[file_name(path)].append(path)
        return dict(paths)

    @cached_property
    def by_stem(self) -> dict[str, list[str]]:
        """Each file, under its name without the last extension."""
        paths = defaultdict(list)
        for path in self.index.kinds:
            paths[file_name(path).rpartition(".")[0]].append(path)
        return dict(paths)

    @cached_property
    def extensions(self) -> frozenset[str]:
        return frozenset(map(extension, self.by_name))

    @cached_property
    def library(self) -> frozenset[str]:
        return library_names(self.extensions)

    @cached_property
    def standard(self) -> frozenset[str]:
        return standard_names(self.extensions) | self.library

    def has(self, path: str) -> bool:
        return path in self.by_name.get(file_name(path), [])

    def ending_in(self, path: str) -> list[str]:
        """The files and folders that `path` may mean, wherever it starts from."""
        same_name = self.by_name.get(file_name(path), [])
        return [each for each in same_name if each == path or each.endswith(f"/{path}")]

    def hides(self, path: str) -> bool:
        return is_credential_file(path) or path in self._hidden or f"{path}/_" in self._hidden

    def is_prose(self, path: str) -> bool:
        return self.index.kinds[path] is FileKind.DOCS and extension(path) in {"", *PROSE}

    def ignores(self, path: str) -> bool:
        return self._ignored.match_file(path) or self._ignored.match_file(f"{path}/")

    def named(self, pattern: str) -> list[str]:
        """The readable files whose name matches, nearest the top first."""
        matches = re.compile(pattern).fullmatch
        paths = [p for name in filter(matches, self.by_name) for p in self.by_name[name]]
        readable = (path for path in paths if path in self.index.kinds)
        return sorted(readable, key=lambda path: path.count("/"))[:MAX_BUILD_FILES]

    @cached_property
    def manifests(self) -> list[str]:
        names = "|".join(map(re.escape, MANIFESTS - {"makefile", "justfile"}))
        return [
            self.text(path) for path in self.named(rf"(?i){names}|requirements.*\.txt|Makefile\.am")
        ]

    def defines(self, name: str) -> bool:
        return self.index.files.frequency("defines", name) > 0

    def _is_in_code(self, name: str) -> bool:
        return any(self.code_with(name))

    def code_with(self, name: str) -> Iterator[str]:
        return (path for path in self.files_with(name) if not self.is_prose(path))

    def files_with(self, name: str) -> Iterator[str]:
        """The files that have `name` as a whole word."""
        return (path for path in self.candidates(name) if has_word(self.text(path), name))

    def candidates(
        self, name: str, limit: int = MAX_FILES_READ, among: Sequence[str] = ()
    ) -> list[str]:
        """The files that have the words of `name`, in any spelling. Documents come last."""
        files = self.index.files
        query = files.all_of("content", terms(name))
        if among:
            return [path for path, _ in files.hits(query, limit, files.among(among))]
        code = files.of_kind(*(kind for kind in FileKind if kind is not FileKind.DOCS))
        hits = [
            *files.hits(files.all_of("defines", [name]), 1),
            *files.hits(query, limit, code),
            *files.hits(query, limit // 3, files.of_kind(FileKind.DOCS)),
        ]
        return [path for path, _ in hits]

    def code_of(self, path: str, definition: Definition) -> str:
        return "\n".join(self.text(path).split("\n")[definition.start - 1 : definition.end])

    def _definitions(self, name: str) -> list[tuple[str, Definition]]:
        """Tests are parsed on demand, so they are searched only for what the source lacks."""
        files, spellings = self.index.files, _spellings(name)
        query = files.any_of("defines", dict.fromkeys(spellings, 1.0))
        paths = [path for path, _ in files.hits(query, MAX_DEFINING_FILES)]
        paths = paths or list(islice(filter(is_code, self.files_with(name)), MAX_FILES_PARSED))
        return [(p, each) for p in paths for each in self.outline(p) if each.name in spellings]

    @cached_property
    def _ignored(self) -> GitIgnoreSpec:
        lines = self.text(".gitignore").splitlines() if ".gitignore" in self.index.kinds else []
        # Patterns with many stars can take very long to match, and brackets can be malformed.
        plain = [line for line in lines if line.count("*") <= 4 and _PLAIN_PATTERN.fullmatch(line)]
        return GitIgnoreSpec.from_lines(plain[:MAX_IGNORE_PATTERNS])

    def _text(self, path: str) -> str:
        """A plan that is saved in the repository is no evidence for itself."""
        text = self.index.text(path)
        is_plan = extension(path) in {"", *PROSE} and _without_space(text) in self._plan
        return "" if is_plan else text


def has_word(text: str, word: str) -> bool:
    # The literal comes first in the pattern, which lets the search skip ahead.
    literal = re.escape(word)
    return word in text and bool(re.search(rf"{literal}(?<!\w{literal})(?!\w)", text))


def _spellings(name: str) -> list[str]:
    """A definition keeps the marks of JavaScript's `#reset` and Ruby's `empty?`."""
    return [name, f"#{name}", f"${name}", f"{name}?", f"{name}!"]


def _without_space(text: str) -> str:
    return "".join(text.lstrip("\ufeff").split())

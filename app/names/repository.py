"""What a snapshot holds, as the checks ask about it. Nothing here knows of a hidden file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from posixpath import join

from app.codesearch.file_kinds import PROSE, extension, file_name
from app.codesearch.hidden import HiddenPaths
from app.codesearch.index.manifest import IndexManifest
from app.codesearch.index.reader import open_index
from app.codesearch.results import FileKind, SkipReason
from app.codesearch.words import terms

MAX_FILES_READ = 60
"""For one name. They are the best matches of its words."""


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
        self.outline = cache(self.index.outline)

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

    def ending_in(self, path: str) -> list[str]:
        """The files and folders that `path` may mean, wherever it starts from."""
        same_name = self.by_name.get(file_name(path), [])
        return [each for each in same_name if each == path or each.endswith(f"/{path}")]

    def hides(self, path: str) -> bool:
        return path in self._hidden or f"{path}/_" in self._hidden

    def is_prose(self, path: str) -> bool:
        return self.index.kinds[path] is FileKind.DOCS and extension(path) in {"", *PROSE}

    def files_with(self, name: str) -> Iterator[str]:
        """The files that have `name` as a whole word."""
        return (path for path in self.candidates(name) if has_word(self.text(path), name))

    def candidates(self, name: str, limit: int = MAX_FILES_READ) -> list[str]:
        """The files that have the words of `name`, in any spelling. Documents come last."""
        files = self.index.files
        query = files.all_of("content", terms(name))
        code = files.of_kind(*(kind for kind in FileKind if kind is not FileKind.DOCS))
        hits = files.hits(query, limit, code) + files.hits(query, 10, files.of_kind(FileKind.DOCS))
        return [path for path, _ in hits]

    def _text(self, path: str) -> str:
        """A plan that is saved in the repository is no evidence for itself."""
        text = self.index.text(path)
        is_plan = extension(path) in {"", *PROSE} and _without_space(text) in self._plan
        return "" if is_plan else text


def has_word(text: str, word: str) -> bool:
    # The literal comes first in the pattern, which lets the search skip ahead.
    literal = re.escape(word)
    return word in text and bool(re.search(rf"{literal}(?<!\w{literal})(?!\w)", text))


def _without_space(text: str) -> str:
    return "".join(text.lstrip("\ufeff").split())

"""The names that may be absent, since the plan introduces them or the issue asks for them."""

import re
from collections.abc import Iterable

from app.codesearch.file_kinds import file_name, folder_of
from app.names.mentions import Name, NameKind, segments
from app.names.paths import normal_path
from app.names.repository import Repository, has_word


class NewNames:
    def __init__(self, introduced: Iterable[str], issue: str) -> None:
        self._issue = issue
        self._names: set[str] = set()
        self._parts_of_paths: set[str] = set()
        for written in introduced:
            self._names.add(written)
            self._names.update(written.removesuffix("()").split()[-1:])
            if "/" in written or re.search(r"\.[a-z]{1,4}$", written):
                self._add_path(normal_path(written))
            if "/" not in written:
                self._names.update(segments(written.removesuffix("()"))[-1:])

    def _add_path(self, path: str) -> None:
        """With its folders and its module's name, from wherever they are written."""
        parts = path.split("/")[-20:]
        ends = range(1, len(parts) + 1)
        runs = ("/".join(parts[start:end]) for end in ends for start in range(end))
        self._parts_of_paths.update(runs, [file_name(path).partition(".")[0]])

    def _is_name_or_module(self, word: str) -> bool:
        return word in self._names or word in self._parts_of_paths

    def is_introduced(self, name: Name) -> bool:
        return not self._names.isdisjoint([name.key, *segments(name.key)[-1:]])

    def has(self, name: Name, repository: Repository) -> bool:
        if name.kind is NameKind.PATH:
            return self._has_path(name, repository)
        if name.kind not in (NameKind.IDENTIFIER, NameKind.OPTION, NameKind.TEST_FILTER):
            # A new file in `tests/` makes no script or target called `tests`.
            return name.key in self._names or has_word(self._issue, name.written)
        *owners, last = segments(name.key) or [name.key]
        if any(map(self._is_name_or_module, (last, name.key))) or has_word(self._issue, name.key):
            return True
        if owners and not repository.is_in_code(owners[-1]):
            return self._is_name_or_module(owners[-1])
        return has_word(self._issue, last) and not repository.is_in_code(last)

    def _has_path(self, name: Name, repository: Repository) -> bool:
        path = normal_path(name.key)
        if name.detail and repository.ending_in(path):
            return name.detail.replace(":", ".").rpartition(".")[2] in self._names
        folder = folder_of(path)
        is_in_new_folder = f"{folder}/" in self._names and not repository.ending_in(folder)
        return is_in_new_folder or self._is_name_or_module(path) or has_word(self._issue, path)

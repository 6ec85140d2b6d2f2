"""The part of a history that may be shown: no hidden path and no credential file."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from app.codesearch.file_kinds import file_name
from app.codesearch.hidden import HiddenPaths
from app.codesearch.history.commits import MAX_PATHS_PER_COMMIT, Commit, unpack
from app.codesearch.history.packed import PackedHistory, Scope
from app.codesearch.history.reader import History
from app.codesearch.results import CommitSummary
from app.redaction import is_credential_file, redact

MAX_NAMED_PATHS = 10
HIDDEN_PATH = "[hidden path]"
WITHHELD_MESSAGE = "[message withheld]"
_WORD = re.compile(r"[\w.@+~/\\-]*[\w/]")


class VisibleHistory:
    def __init__(self, commits: Sequence[Commit], scope: Scope, hidden: Sequence[str]) -> None:
        self._commits = commits
        self._scope = scope
        self._policies = (
            (scope.policy_root, HiddenPaths(hidden)),
            (scope.folder, HiddenPaths(scope.own_hidden)),
        )
        self._is_hidden = cache(self._matches)
        self._moved_to_hidden: set[str] = set()
        self.history = History(self._visible_commits())

    def summary(self, age: int) -> CommitSummary:
        commit = self.history.commits[age]
        return CommitSummary(
            id=commit.id,
            date=commit.date,
            # Secrets go first, since one with a part replaced might not be recognized.
            message=self._without_hidden_paths(redact(commit.message)),
            paths=tuple(commit.paths[:MAX_NAMED_PATHS]),
            path_count=len(commit.paths),
        )

    def _without_hidden_paths(self, message: str) -> str:
        for path in self._unusual_hidden_names:
            message = message.replace(path, HIDDEN_PATH)
        return _WORD.sub(lambda w: HIDDEN_PATH if self._names_hidden(w[0]) else w[0], message)

    def _matches(self, path: str) -> bool:
        return is_credential_file(path) or any(
            path.startswith(root) and path.removeprefix(root) in hidden
            for root, hidden in self._policies
        )

    def _visible_commits(self) -> Iterator[Commit]:
        """A file that is hidden now is also hidden under the names that it had before."""
        folder, start, moved = self._scope.folder, len(self._scope.start), self._moved_to_hidden
        for commit in self._commits:
            moved.update(
                old for old, new in commit.moves.items() if new in moved or self._is_hidden(new)
            )
            visible = [
                path for path in commit.paths if not (path in moved or self._is_hidden(path))
            ]
            shown = {path: path[start:] for path in visible if path.startswith(folder)}
            moves = {shown[a]: shown[b] for a, b in commit.moves.items() if {a, b} <= shown.keys()}
            # A message can describe a hidden file without naming it. A cut list may lack that file.
            is_cut = len(commit.paths) >= MAX_PATHS_PER_COMMIT
            may_touch_hidden = is_cut or len(visible) < len(commit.paths)
            kept = (
                commit._replace(message=WITHHELD_MESSAGE, terms="") if may_touch_hidden else commit
            )
            if shown:
                yield kept._replace(paths=list(shown.values()), moves=moves)

    @cached_property
    def _known_names(self) -> dict[str, bool]:
        """Whether each path in the history is hidden, and each file name that only those have."""
        paths = {path for commit in self._commits for path in commit.paths}
        hidden = {path for path in paths if self._is_hidden(path)} | self._moved_to_hidden
        names = {name: True for name in map(file_name, hidden) if "." in name}
        names |= {name: False for path in paths - hidden for name in (path, file_name(path))}
        return names | dict.fromkeys(hidden, True)

    @cached_property
    def _unusual_hidden_names(self) -> list[str]:
        """Those that are more than one word, as with a space or a bracket. The longest first."""
        hidden = (name for name, is_hidden in self._known_names.items() if is_hidden)
        return sorted((n for n in hidden if not _WORD.fullmatch(n)), key=lambda n: (-len(n), n))

    def _names_hidden(self, word: str) -> bool:
        """A path may follow something else, as in a URL, or start at a policy's own folder."""
        parts = word.replace("\\", "/").split("/")
        for path in ("/".join(parts[first:]) for first in range(len(parts))):
            if (is_hidden := self._known_names.get(path)) is not None:
                return is_hidden
            if re.search("[./]", path) and any(
                self._is_hidden(root + path) or self._is_hidden(f"{root}{path.rstrip('/')}/")
                for root in {"", self._scope.policy_root, self._scope.folder}
            ):
                return True
        return False


@lru_cache(maxsize=1)
def open_history(packed: PackedHistory, hidden: tuple[str, ...]) -> VisibleHistory:
    return VisibleHistory(unpack(packed.commits), packed.scope, hidden)

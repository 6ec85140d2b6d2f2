"""The diff that the model is shown, and the lookup of the lines that it cites."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from app.domain.discussion_limits import DiffAllowance
from app.domain.github import ChangedFile
from app.domain.pr_check import DiffLine, WholeFileChange
from app.investigation.discussion import show_patch
from app.pr_check.files import paths_touched

MAX_CITED_LINE_LENGTH = 160
_MIN_USEFUL_LENGTH = 1_500
_MIN_FRAGMENT_LENGTH = 12
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})")


@dataclass(frozen=True)
class _ShownPatch:
    file: ChangedFile
    text: str


class Diff:
    """Fits `room` characters. Planned files come first, and the longest diffs are cut first."""

    def __init__(
        self, name: str, files: Sequence[ChangedFile], planned: Collection[str], room: int
    ) -> None:
        self._shown: dict[str, _ShownPatch] = {}
        self._files = {path: file for file in files for path in paths_touched(file)}
        first = [file for file in files if not paths_touched(file).isdisjoint(planned)]
        rest = [file for file in files if paths_touched(file).isdisjoint(planned)]
        for group in (first, rest):
            for position, file in enumerate(sorted(group, key=lambda file: len(file.patch or ""))):
                if room < _MIN_USEFUL_LENGTH:
                    break
                share = max(_MIN_USEFUL_LENGTH, room // (len(group) - position))
                self._shown[file.path] = shown = _cut_to_fit(name, file, share)
                room -= len(shown.text)
        self.text = "\n\n".join(shown.text for shown in self._shown.values())
        self.files_cut = len(files) - sum(
            not each.file.is_patch_cut for each in self._shown.values()
        )

    def whole_file_change(self, path: str) -> WholeFileChange | None:
        """How the file was renamed or deleted, or added with no lines. `path` may be the old."""
        file = self._files.get(path)
        if file is None:
            return None
        is_new = file.status in ("added", "copied")
        if file.status in ("renamed", "removed") or (is_new and not self.has_lines(path)):
            return WholeFileChange(**dict(file))
        return None

    def has_lines(self, path: str) -> bool:
        file = self._files.get(path)
        return bool(file and (file.patch or file.is_patch_cut or file.additions))

    def locate(self, path: str, quotation: str) -> DiffLine | None:
        """The quoted line, if it is a changed line and the model was shown it unredacted."""
        shown = self._shown.get(path)
        if shown is None:
            return None
        seen = set(shown.text.split("\n"))
        lines = [line for raw, line in changed_lines(shown.file) if raw in seen]
        found = _find_quoted_line(lines, quotation)
        return found and found.model_copy(update={"text": found.text[:MAX_CITED_LINE_LENGTH]})


def _cut_to_fit(name: str, file: ChangedFile, room: int) -> _ShownPatch:
    cut = DiffAllowance(room).fit(file)
    return _ShownPatch(cut, show_patch(name, cut).text)


def changed_lines(file: ChangedFile) -> Iterator[tuple[str, DiffLine]]:
    old = new = 1
    for raw in (file.patch or "").split("\n"):
        sign, text = raw[:1], " ".join(raw[1:].split())
        if hunk := _HUNK.match(raw):
            old, new = int(hunk[1]), int(hunk[2])
        elif sign in ("+", "-") and text:
            number = old if sign == "-" else new
            yield raw, DiffLine(path=file.path, number=number, is_removed=sign == "-", text=text)
        old += sign in (" ", "-")
        new += sign in (" ", "+")


def _find_quoted_line(lines: Sequence[DiffLine], quotation: str) -> DiffLine | None:
    """The quotation may omit the sign. A short one must be a whole line, or it would match many."""
    whole = " ".join(quotation.split())
    signed = [line for line in lines if whole[:1] == ("-" if line.is_removed else "+")]
    added_first = sorted(lines, key=lambda line: line.is_removed)
    for candidates, text in ((signed, whole[1:].lstrip()), (added_first, whole)):
        same = [line for line in candidates if line.text == text]
        containing = [line for line in candidates if text in line.text]
        if found := same or (containing if len(text) >= _MIN_FRAGMENT_LENGTH else []):
            return found[0]
    return None

"""The diff that the model is shown, and the lookup of the lines that it cites."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from app.domain.github import ChangedFile
from app.domain.pr_check import DiffLine
from app.investigation.discussion import show_patch
from app.pr_check.files import paths_touched

MAX_CITED_LINE_LENGTH = 160
_MIN_USEFUL_LENGTH = 1_500
_MIN_FRAGMENT_LENGTH = 12
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})")
_CUT = "\n[Cut: the rest of this file's diff is not shown.]"


@dataclass(frozen=True)
class _ShownPatch:
    file: ChangedFile
    text: str
    is_whole: bool


class Diff:
    """Fits `room` characters. Planned files come first, and the longest diffs are cut first."""

    def __init__(
        self, name: str, files: Sequence[ChangedFile], planned: Collection[str], room: int
    ) -> None:
        self._shown: dict[str, _ShownPatch] = {}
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
        self.files_cut = len(files) - sum(shown.is_whole for shown in self._shown.values())

    def locate(self, path: str, quotation: str) -> DiffLine | None:
        """The quoted line, if it is a changed line and the model was shown it unredacted."""
        shown = self._shown.get(path)
        if shown is None:
            return None
        seen = set(shown.text.split("\n"))
        lines = [line for raw, line in _changed_lines(shown.file) if raw in seen]
        found = _find_quoted_line(lines, quotation)
        return found and found.model_copy(update={"text": found.text[:MAX_CITED_LINE_LENGTH]})


def _cut_to_fit(name: str, file: ChangedFile, room: int) -> _ShownPatch:
    patch = file.patch or ""
    if len(patch) <= room:
        return _ShownPatch(file, show_patch(name, file).text, is_whole=True)
    # Cut at the end of a line, since half a secret would not be recognized and redacted.
    cut = file.model_copy(update={"patch": patch[:room].rpartition("\n")[0] + _CUT})
    return _ShownPatch(cut, show_patch(name, cut).text, is_whole=False)


def _changed_lines(file: ChangedFile) -> Iterator[tuple[str, DiffLine]]:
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

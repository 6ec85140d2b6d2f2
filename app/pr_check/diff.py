"""The diff as the model is shown it, and the test of a line that it claims to have read there."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from app.domain.github import ChangedFile
from app.domain.pr_check import DiffLine
from app.investigation.discussion import shown_patch
from app.pr_check.files import names_of

LONGEST_CITED_LINE = 160
_SHORTEST_USEFUL = 1_500
_SHORTEST_FRAGMENT = 12
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})")
_CUT = "\n[Cut: the rest of this file's diff is not shown.]"


@dataclass(frozen=True)
class _Shown:
    file: ChangedFile
    text: str
    is_whole: bool


class Diff:
    """Fits `room` characters. Planned files come first, and the longest diffs are cut first."""

    def __init__(
        self, name: str, files: Sequence[ChangedFile], planned: Collection[str], room: int
    ) -> None:
        self._shown: dict[str, _Shown] = {}
        first = [file for file in files if not names_of(file).isdisjoint(planned)]
        rest = [file for file in files if names_of(file).isdisjoint(planned)]
        for group in (first, rest):
            for place, file in enumerate(sorted(group, key=lambda file: len(file.patch or ""))):
                if room < _SHORTEST_USEFUL:
                    break
                share = max(_SHORTEST_USEFUL, room // (len(group) - place))
                self._shown[file.path] = shown = _within(name, file, share)
                room -= len(shown.text)
        self.text = "\n\n".join(shown.text for shown in self._shown.values())
        self.files_cut = len(files) - sum(shown.is_whole for shown in self._shown.values())

    def locate(self, path: str, quotation: str) -> DiffLine | None:
        """The changed line that is quoted, if the model was shown it as it stands."""
        shown = self._shown.get(path)
        if shown is None:
            return None
        seen = set(shown.text.split("\n"))
        lines = [line for raw, line in _changed_lines(shown.file) if raw in seen]
        found = _quoted_among(lines, quotation)
        return found and found.model_copy(update={"text": found.text[:LONGEST_CITED_LINE]})


def _within(name: str, file: ChangedFile, room: int) -> _Shown:
    patch = file.patch or ""
    if len(patch) <= room:
        return _Shown(file, shown_patch(name, file).text, is_whole=True)
    # At a line's end, since a secret cut in half would no longer be recognized.
    cut = file.model_copy(update={"patch": patch[:room].rpartition("\n")[0] + _CUT})
    return _Shown(cut, shown_patch(name, cut).text, is_whole=False)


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


def _quoted_among(lines: Sequence[DiffLine], quotation: str) -> DiffLine | None:
    """It may come with or without its sign. A short fragment would be found anywhere."""
    whole = " ".join(quotation.split())
    signed = [line for line in lines if whole[:1] == ("-" if line.is_removed else "+")]
    added_first = sorted(lines, key=lambda line: line.is_removed)
    for candidates, text in ((signed, whole[1:].lstrip()), (added_first, whole)):
        same = [line for line in candidates if line.text == text]
        holding = [line for line in candidates if text in line.text]
        if found := same or (holding if len(text) >= _SHORTEST_FRAGMENT else []):
            return found[0]
    return None

"""How much of a thread and of a pull request's diff is kept, as they arrive page by page."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from app.domain.github import ChangedFile, Comment

MAX_THREAD_COMMENTS = 2_500
MAX_THREAD_CHARACTERS = 500_000
"""Both are for the members' comments, and as much again for everybody else's."""
MAX_PATCH_CHARACTERS = 100_000

MAX_REFERENCED_FILES = 300
MAX_REFERENCED_DIFF_CHARACTERS = 200_000
MAX_CHECKED_DIFF_CHARACTERS = 2_000_000
"""For the planned files of `/plan-check`, and as much again for the others."""


class NewestComments:
    """Takes comments oldest first, and empties the oldest bodies once the limit is passed.

    Members have their own allowance, so that strangers cannot push a decision out. So have bots,
    whose comments no model is shown.
    """

    def __init__(self, comments: Iterable[Comment] = ()) -> None:
        self.comments: list[Comment] = []
        self._whole: defaultdict[str, deque[int]] = defaultdict(deque)
        self._characters: Counter[str] = Counter()
        for comment in comments:
            self.add(comment)

    def add(self, comment: Comment) -> None:
        self.comments.append(comment)
        if comment.is_past_limit:
            return
        group = _group_of(comment)
        self._whole[group].append(len(self.comments) - 1)
        self._characters[group] += len(comment.body)
        while (
            self._characters[group] > MAX_THREAD_CHARACTERS
            or len(self._whole[group]) > MAX_THREAD_COMMENTS
        ):
            position = self._whole[group].popleft()
            oldest = self.comments[position]
            self._characters[group] -= len(oldest.body)
            self.comments[position] = oldest.model_copy(update={"body": "", "is_past_limit": True})


def _group_of(comment: Comment) -> str:
    if comment.author_is_bot:
        return "bots"
    return "members" if comment.author_is_member else "others"


class DiffAllowance:
    """The characters that the diffs of several files may take together."""

    def __init__(self, characters: int) -> None:
        self._left = characters

    def fit(self, file: ChangedFile) -> ChangedFile:
        patch, room = file.patch or "", min(self._left, MAX_PATCH_CHARACTERS)
        if len(patch) > room:
            # Cut at the end of a line, since half a secret would not be recognized and redacted.
            patch = patch[:room].rpartition("\n")[0]
            file = file.model_copy(update={"patch": patch, "is_patch_cut": True})
        self._left -= len(patch)
        return file

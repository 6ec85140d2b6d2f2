"""Gives each name in a plan its status."""

import re
from collections.abc import Iterator, Sequence

from app.domain.names import CheckedName, NameStatus
from app.markdown import read_leaves
from app.names.repository import Repository


def check_texts(
    texts: Sequence[str], repository: Repository, new: Sequence[str], issue: str
) -> list[tuple[CheckedName, ...]]:
    spans = re.findall(r"(?i)\b(?:create|add) `([^`]+)`", "\n".join(texts))
    return [tuple(_check(text, repository, {*new, *spans}, issue)) for text in texts]


def _check(text: str, repository: Repository, new: set[str], issue: str) -> Iterator[CheckedName]:
    for leaf in read_leaves(text):
        for span in re.finditer(r"`([\w./-]+)`", leaf.text if leaf.language is None else ""):
            name, status = span[1], NameStatus.UNCHECKED
            if repository.ending_in(name) or any(repository.files_with(name)):
                status = NameStatus.FOUND
            elif name in new or name in issue:
                status = NameStatus.NEW
            elif re.fullmatch(r"\w+(_|[a-z][A-Z])\w+|.+/.+\.\w+", name):
                status = NameStatus.MISSING
            line = leaf.line + leaf.text.count("\n", 0, span.start())
            yield CheckedName(name=name, status=status, line=line)

"""Gives each name in a plan its status."""

import re
from collections.abc import Callable, Iterable, Sequence

from app.codesearch.file_kinds import file_name
from app.domain.names import CheckedName, NameStatus
from app.errors import Failure
from app.markdown import LeafBlock, TooComplex, read_leaves
from app.names import tasks, wording
from app.names.identifiers import check_option
from app.names.mentions import Mention, Name, NameKind, Verdict, segments, unchecked
from app.names.owners import check_identifier
from app.names.paths import check_path, normal_path
from app.names.reading import mentions_in
from app.names.repository import Repository, has_word

MAX_NAMES = 1000
"""Different names in one plan. The rest are unchecked."""
MAX_NAMES_WITH_NEAREST = 25

_CHECKS: dict[NameKind, Callable[[Name, Repository], Verdict]] = {
    NameKind.PATH: check_path,
    NameKind.IDENTIFIER: check_identifier,
    NameKind.OPTION: check_option,
    NameKind.MAKE_TARGET: tasks.check_make_target,
    NameKind.PACKAGE_SCRIPT: tasks.check_package_script,
    NameKind.JUST_RECIPE: tasks.check_just_recipe,
    NameKind.TEST_FILTER: tasks.check_test_filter,
}
_PLACEHOLDER = re.compile(
    r"(?<![a-z])(?:foo|baz|xxx+|xyz|my|your|some)(?![a-z])|Foo|(?:My|Your|Some)[A-Z]|XX|NNN|path/to"
)


def check_texts(
    texts: Sequence[str], repository: Repository, new: Sequence[str], issue: str
) -> list[tuple[CheckedName, ...]]:
    blocks = [_read(text) for text in texts]
    mentions = [[each for block in text for each in mentions_in(block)] for text in blocks]
    every_block = [block for text in blocks for block in text]
    introduced = [
        *new,
        *(each.name.key for text in mentions for each in text if wording.introduces(each)),
        *(name for block in every_block for name in wording.declared_names(block)),
    ]
    outputs = {path for block in every_block for path in wording.option_values(block)}
    checker = NameChecker(repository, NewNames(introduced, issue), outputs)
    return [tuple(dict.fromkeys(map(checker.check, text))) for text in mentions]


def _read(text: str) -> list[LeafBlock]:
    try:
        return list(read_leaves(text.removeprefix("\ufeff")))
    except TooComplex as error:
        raise Failure("plan-too-large", str(error)) from None


class NewNames:
    """What the plan introduces and what the issue asks for."""

    def __init__(self, introduced: Iterable[str], issue: str) -> None:
        self._issue = issue
        self._names: set[str] = set()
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
        self._names.update("/".join(parts[start:end]) for end in ends for start in range(end))
        self._names.add(file_name(path).partition(".")[0])

    def has(self, name: Name, repository: Repository) -> bool:
        if name.kind is NameKind.PATH:
            return self._has_path(name, repository)
        if name.kind not in (NameKind.IDENTIFIER, NameKind.OPTION, NameKind.TEST_FILTER):
            return name.key in self._names or has_word(self._issue, name.written)
        *owners, last = segments(name.key) or [name.key]
        if last in self._names or name.key in self._names or has_word(self._issue, name.key):
            return True
        if owners and not repository.is_in_code(owners[-1]):
            return owners[-1] in self._names
        return has_word(self._issue, last) and not repository.is_in_code(last)

    def _has_path(self, name: Name, repository: Repository) -> bool:
        path = normal_path(name.key)
        if name.detail and repository.ending_in(path):
            return name.detail.replace(":", ".").rpartition(".")[2] in self._names
        return path in self._names or has_word(self._issue, path)


class NameChecker:
    def __init__(self, repository: Repository, new: NewNames, outputs: set[str]) -> None:
        self._repository = repository
        self._new = new
        self._outputs = outputs
        self._verdicts: dict[Name, Verdict] = {}
        self._nearest: dict[Name, tuple[str, ...]] = {}

    def check(self, mention: Mention) -> CheckedName:
        name = mention.name
        if wording.calls_it_code(mention):
            name = name._replace(is_code=True)
        verdict = self._look_up(name)
        if verdict.status is NameStatus.MISSING and (excuse := self._excuse(mention)):
            verdict = unchecked(excuse)
        if name not in self._nearest and len(self._nearest) < MAX_NAMES_WITH_NEAREST:
            if verdict.status is NameStatus.MISSING:
                self._nearest[name] = verdict.nearest()
        return CheckedName(
            name=name.written,
            status=verdict.status,
            line=mention.line,
            nearest=self._nearest.get(name, ()) if verdict.status is NameStatus.MISSING else (),
            reason=verdict.reason,
        )

    def _look_up(self, name: Name) -> Verdict:
        if name in self._verdicts:
            return self._verdicts[name]
        if len(self._verdicts) >= MAX_NAMES:
            return unchecked(f"only the first {MAX_NAMES:,} names are checked")
        verdict = _CHECKS[name.kind](name, self._repository)
        is_absent = verdict.status is not NameStatus.FOUND and verdict.can_be_new
        if is_absent and self._new.has(name, self._repository):
            verdict = Verdict(NameStatus.NEW)
        self._verdicts[name] = verdict
        return verdict

    def _excuse(self, mention: Mention) -> str | None:
        """Why a name that the repository lacks is no fault."""
        name = mention.name
        if _PLACEHOLDER.search(name.key):
            return "it is only an example"
        if name.key in self._outputs and not name.detail:
            return "a command in the plan may write it"
        is_unknown_file = name.kind is NameKind.PATH and not self._repository.ending_in(
            file_name(name.key)
        )
        if is_unknown_file and wording.may_create_file(mention):
            return "it may be what the plan will write"
        return wording.why_not_claimed(mention)

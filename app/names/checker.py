"""Gives each name in a plan its status."""

from collections.abc import Callable, Sequence

from app.domain.names import CheckedName, NameStatus
from app.errors import Failure
from app.markdown import LeafBlock, TooComplex, read_leaves
from app.names import tasks
from app.names.disclaimers import option_values, why_not_claimed
from app.names.identifiers import check_option
from app.names.introductions import declared_names, introduced_by
from app.names.locations import check_location
from app.names.mentions import Mention, Name, NameKind, Verdict, unchecked
from app.names.new_names import NewNames
from app.names.owners import check_identifier
from app.names.paths import check_path
from app.names.phrases import CODE_NOUN, phrase
from app.names.reading import mentions_in
from app.names.repository import Repository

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
_NOUN_BEFORE, _NOUN_AFTER = phrase(rf"\b{CODE_NOUN} $"), phrase(rf"^ {CODE_NOUN}\b")


def check_texts(
    texts: Sequence[str], repository: Repository, new: Sequence[str], issue: str
) -> list[tuple[CheckedName, ...]]:
    blocks = [_read(text) for text in texts]
    mentions = [[each for block in text for each in mentions_in(block)] for text in blocks]
    every_block = [block for text in blocks for block in text]
    introduced = [
        *new,
        *(name for text in mentions for each in text for name in introduced_by(each)),
        *(name for block in every_block for name in declared_names(block)),
    ]
    outputs = {path for block in every_block for path in option_values(block)}
    checker = NameChecker(repository, NewNames(introduced, issue), outputs)
    return [tuple(dict.fromkeys(map(checker.check, text))) for text in mentions]


def _read(text: str) -> list[LeafBlock]:
    try:
        return list(read_leaves(text.removeprefix("\ufeff")))
    except TooComplex as error:
        raise Failure("plan-too-large", str(error)) from None


class NameChecker:
    def __init__(self, repository: Repository, new: NewNames, outputs: set[str]) -> None:
        self._repository = repository
        self._new = new
        self._outputs = outputs
        self._verdicts: dict[Name, Verdict] = {}
        self._nearest: dict[Name, tuple[str, ...]] = {}

    def check(self, mention: Mention) -> CheckedName:
        name = mention.name
        if _NOUN_BEFORE.search(mention.before) or _NOUN_AFTER.match(mention.after):
            name = name._replace(is_code=True)
        verdict = self._look_up(name)
        if verdict.status is NameStatus.FOUND and not self._new.is_introduced(name):
            verdict = check_location(mention, self._repository)
        if verdict.status is NameStatus.MISSING and verdict.can_be_new:
            excuse = why_not_claimed(mention, self._repository, self._outputs)
            verdict = unchecked(excuse) if excuse else verdict
        is_missing = verdict.status is NameStatus.MISSING
        if is_missing and name not in self._nearest and len(self._nearest) < MAX_NAMES_WITH_NEAREST:
            self._nearest[name] = verdict.nearest()
        return CheckedName(
            name=name.written,
            status=verdict.status,
            line=mention.line,
            nearest=self._nearest.get(name, ()) if is_missing else (),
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

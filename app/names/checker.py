"""Gives each name in a plan its status."""

from collections.abc import Callable, Sequence
from itertools import chain, islice

from app.domain.names import CheckedName, NameStatus
from app.errors import Failure
from app.markdown import LeafBlock, TooComplex, read_leaves
from app.names import tasks
from app.names.dependencies import is_own_program
from app.names.disclaimers import may_be_written, why_not_claimed
from app.names.identifiers import check_option
from app.names.introductions import declared_names, introduced_by
from app.names.library import TOOLS
from app.names.locations import check_location
from app.names.mentions import Mention, Name, NameKind, Verdict, unchecked
from app.names.new_names import NewNames
from app.names.owners import check_identifier
from app.names.paths import check_path
from app.names.phrases import CODE_NOUN, phrase
from app.names.reading import mentions_in
from app.names.repository import Repository
from app.names.shell import option_values

MAX_MENTIONS = 10_000
"""Names in one plan, counting each time that one is written."""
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
    mentions = _mentions(blocks)
    every_block = [block for text in blocks for block in text]
    introduced = [
        *new,
        *(name for text in mentions for each in text for name in introduced_by(each)),
        *(name for block in every_block for name in declared_names(block)),
    ]
    outputs = {path for block in every_block for path in option_values(block.text)}
    paths = (each for text in mentions for each in text if each.name.kind is NameKind.PATH)
    outputs.update(each.name.key for each in paths if may_be_written(each, repository))
    checker = NameChecker(repository, NewNames(introduced, issue), outputs)
    own = [
        [each for each in text if not _is_option_of_a_tool(each.name, repository)]
        for text in mentions
    ]
    return [tuple(dict.fromkeys(map(checker.check, text))) for text in own]


def _is_option_of_a_tool(name: Name, repository: Repository) -> bool:
    """`git log --oneline` names nothing in the repository, unless that is git's."""
    is_of_a_tool = name.kind is NameKind.OPTION and name.detail in TOOLS
    return is_of_a_tool and not is_own_program(name.detail, repository)


def _read(text: str) -> list[LeafBlock]:
    try:
        return list(read_leaves(text.removeprefix("\ufeff")))
    except TooComplex as error:
        raise Failure("plan-too-large", str(error)) from None


def _mentions(texts: Sequence[Sequence[LeafBlock]]) -> list[list[Mention]]:
    found: list[list[Mention]] = []
    room = MAX_MENTIONS
    for blocks in texts:
        found.append(list(islice(chain.from_iterable(map(mentions_in, blocks)), room + 1)))
        if (room := room - len(found[-1])) < 0:
            message = f"The plan has over {MAX_MENTIONS:,} names, the most that is checked."
            raise Failure("plan-too-large", message)
    return found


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

"""Why a text that has a name does not claim that the repository has it."""

import re
from collections.abc import Collection

from app.codesearch.file_kinds import file_name, kind_of
from app.codesearch.results import FileKind
from app.names.dependencies import is_other_project
from app.names.library import TOOLS
from app.names.mentions import Mention, NameKind, is_compound, segments
from app.names.phrases import ADJECTIVES, CODE_NOUN, EARLIER_NAMES, ITEM_START, THING, phrase
from app.names.repository import Repository

_ABSENT = "the text says that it does not exist"
_EXAMPLE = "it is only an example"
_OUTSIDE = "the text places it outside the repository"
_TO_BE_WRITTEN = "it may be what the plan will write"

_WORDS_BEFORE = {
    _ABSENT: phrase(
        r"\b(?:no|not an?|(?:not|n't) (?:yet )?(?:have|has|add|create|introduce|define|support)"
        r"(?: an?| any)?|lacks?(?: an?)?|formerly|previously|(?:removed|deleted|dropped|moved)"
        r"(?: the)?"
        rf"|nothing (?:like|called|named)|no \w+ (?:called|named)) {EARLIER_NAMES}$"
    ),
    _EXAMPLE: phrase(
        r"^(?!.*\b(?:existing|already|reuse)\b).*"
        r"\b(?:e\.g\.?|for (?:example|instance)|such as|something like|say)[,:]? "
        rf"{ADJECTIVES}{EARLIER_NAMES}$"
    ),
    _OUTSIDE: phrase(
        r"\b(?:standard library|stdlib|built-?in|upstream|third-party|external|dependency)(?:'s)? "
        rf"{ADJECTIVES}{EARLIER_NAMES}$|\byour (?:own )?(?:\w+ )?$"
    ),
    _TO_BE_WRITTEN: phrase(
        rf"\breplace\w* .*\b(?:with|by) an? {ADJECTIVES}$"
        r"|\b(?:could|might) (?:be|have|use) (?:an? )?$"
    ),
}
_ABSENT_AFTER = phrase(
    r"^(?: \w+)? (?:(?:does|do)(?: not|n't)(?: yet)? exist|no longer exists?"
    r"|is (?:missing|absent|gone)|\(?if (?:it exists|present|any)"
    r"|(?:was|were|has been|have been) (?:removed|deleted|renamed|dropped))"
)
_PLACEHOLDER = re.compile(
    r"(?<![a-z])(?:foo|baz|xxx+|xyz)(?![a-z])|Foo|FOO|XX|NNN|path/to|camelCase"
    r"|(?:^|[/.])(?:--)?(?i:my|your|some)(?:[A-Z_-]|app\b)|[-_a-z][Nn]ame/|(?:^|/)bar\."
)
# `progress_bar` is a real name, unless it stands beside a `foo`.
_BAR = re.compile(r"(?<![A-Za-z])(?:bar|BAR)(?![A-Za-z])|Bar(?![a-z])")
_SOURCE_BEFORE = phrase(rf"\b([\w.-]+)['’]s {ADJECTIVES}{EARLIER_NAMES}$")
_SOURCE_AFTER = phrase(r"^(?: \w+)?,? \(?(?:from|in|of) (?:the )?([a-z][\w-]+)\b(?! \d)")
_WRITTEN_IN = phrase(
    r"(?:\b(?:implement|write|define|put|place|move|extract|configure|document|set ?up)\b"
    rf"|\btests? (?:for\b|in\b)).*\b(?:in|into|at|to|under) {EARLIER_NAMES}$"
    r"|\b(?:add|write) .*\b(?:tests? (?:in|at)|notes? (?:in|at|to)) $"
)
_TEST_NAME = re.compile(r"(?:^|[.:])(?:test_|[Tt]est[A-Z])\w+$")
_LISTS_A_TEST = phrase(rf"\btests?(?: cases?)?(?::| in) {EARLIER_NAMES}$")
_SAID_TO_EXIST = phrase(r"\b(?:existing|already|run|pass(?:es)?|modify|update|extend)\b")
_USED_AS_CODE = phrase(
    r"\b(?:(?:call|use|reuse|invoke|update|modify|extend|change)s?(?: the)?"
    rf"|existing|{CODE_NOUN}) $"
)
_CALLED_CODE = phrase(rf" {THING}\b| in §")


def why_not_claimed(
    mention: Mention, repository: Repository, outputs: Collection[str]
) -> str | None:
    name, before, after = mention.name, mention.before, mention.after
    is_beside_foo = _BAR.search(name.key) and re.search(r"(?i)foo(?![a-z])", mention.block.text)
    if _PLACEHOLDER.search(name.key) or is_beside_foo:
        return _EXAMPLE
    if _ABSENT_AFTER.search(after):
        return _ABSENT
    if re.match(r"[^\[\]]*\]\(https?:", after):
        return _OUTSIDE
    if mention.is_bare and _is_loosely_written(mention):
        return "it may be a plain word"
    # Lines can only be those of a file that is there.
    is_output = name.key in outputs and not name.has_lines
    if name.kind is NameKind.PATH and is_output and not repository.ending_in(name.key):
        return _TO_BE_WRITTEN
    if may_be_written(mention, repository):
        return _TO_BE_WRITTEN
    if name.kind is NameKind.OPTION and _names_a_tool(f"{before} {after}"):
        return "it may be another program's option"
    sources = (*_SOURCE_BEFORE.findall(before), *_SOURCE_AFTER.findall(after))
    if any(is_other_project(source, repository) for source in sources):
        return _OUTSIDE
    return next((why for why, words in _WORDS_BEFORE.items() if words.search(before)), None)


def _is_loosely_written(mention: Mention) -> bool:
    """Without backticks, `corsConfig` may be only an idea, unless the sentence uses it as code."""
    name = mention.name
    if name.kind is not NameKind.IDENTIFIER or len(segments(name.key)) > 1:
        return False
    if name.is_code:
        return not is_compound(name.key)
    return not (_USED_AS_CODE.search(mention.before) or _CALLED_CODE.match(mention.after))


def _names_a_tool(sentence: str) -> bool:
    everyday_words = {"make", "just", "go", "find", "source", "coverage", "configure", "node"}
    return not (TOOLS - everyday_words).isdisjoint(re.findall(r"[\w-]+", sentence.lower()))


def may_be_written(mention: Mention, repository: Repository) -> bool:
    """A plan lists its tests, and says where to put code, without saying which are new."""
    name, block, is_path = mention.name, mention.block, mention.name.kind is NameKind.PATH
    if is_path and repository.ending_in(file_name(name.key)):
        return False
    if block.language is not None or _SAID_TO_EXIST.search(mention.before):
        return False
    if is_path and _WRITTEN_IN.search(mention.before):
        return not re.search(r"\balready\b", mention.after)
    is_test = kind_of(name.key, "") is FileKind.TEST if is_path else _TEST_NAME.search(name.key)
    title = mention.title
    is_listed = ITEM_START.match(mention.before) and re.match(r"$|\s*[-–—:|(]", mention.after)
    is_under_tests = "test" in title.lower() and not _SAID_TO_EXIST.search(title)
    return bool(
        is_test and (_LISTS_A_TEST.search(mention.before) or (is_listed and is_under_tests))
    )

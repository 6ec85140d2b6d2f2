"""Decides whether an issue is about docs, tests, CI, type declarations or source code.

The kind of file is decided by set phrases in the title alone, because most bug reports mention a
test or the docs, and some products have tests or docs as their subject.
"""

import re

from app.codesearch.results import FileKind

_DOCS = (
    r"(docs?|documentation|readme|changelog|contributing guide|(user|migration) guide|tutorial"
    r"|quick ?start|faq|man page|(install(ation)?|setup|build) (instructions|guide))"
)


_CI = r"((?-i:CI)(/CD)?|github actions?|travis|circleci|continuous integration)"


_TESTS = r"(unit |integration |regression |e2e |end-to-end )?test(s| cases?| coverage)?"


_EDIT = r"(add|write|update|improve|clarify|expand|fix|correct|rewrite|mention|explain|translate)"


_LABEL_END = r" ?(\]|:(?!:)|\([^()]+\):)"


_PHRASES = {
    FileKind.CI: (
        rf"^\W*ci{_LABEL_END}",
        rf"^(the )?{_CI} (is|are|fails?|failing|broken|should|does|takes)\b",
        rf"^(the )?{_CI} (jobs?|workflows?|matrix)\b",
        rf"^(add|run|test|cache|enable|drop|update|upgrade|fix|pin|set up|speed up|migrate|move)\b"
        rf".*\b{_CI}( (jobs?|workflows?|matrix|pipeline|builds?))?\W*$",
        rf"\b({_CI} (workflow|matrix)|(release|publish|nightly|lint) workflow)\b",
    ),
    FileKind.DOCS: (
        rf"^\W*{_DOCS}( bug| issue| request)?{_LABEL_END}",
        r"^document (the|how|that|what|which|why|when|all|an?|`)",
        rf"^(the )?{_DOCS}(\.\w+)? (is|are|says?|should|for|lacks?|does|do|has|have|still|needs?"
        r"|mentions?|examples?|links?|page|typo)\b",
        rf"^{_EDIT} (the |an? |some |missing )*(\S+ )?{_DOCS}\b(?! (generat|comment|build|pars))",
        rf"^{_EDIT}\b.* (in|to) (the )?{_DOCS}(\.\w+)?\W*$",
        rf"\b(typos?|spelling|(broken|dead) links?|outdated|unclear|misleading)\b.*\b{_DOCS}\b",
        rf"\b(missing (from|in)|(wrong|incorrect) \w+( \w+)? in) (the )?{_DOCS}\b",
    ),
    FileKind.TEST: (
        rf"^\W*(tests?|flaky){_LABEL_END}",
        r"\b(flaky|flakey|flaking|flakiness|intermittent(ly)?)\b.*(\b|_)test",
        r"\btest.*\b(is|are) flaky\b|\btest.* fails? (intermittently|randomly|sometimes)\b",
        rf"^({_EDIT}|increase|missing|more|no) (an? |some |more |missing |the )*{_TESTS}"
        r"( (for|of|to|that|covering|in|on)\b|\W*$)",
        r"^(failing|broken) tests?\b|^(?-i:test_\w+|Test[A-Z]\w+) (fails|is failing)\b",
    ),
}


_PATTERNS = {kind: re.compile("|".join(found), re.IGNORECASE) for kind, found in _PHRASES.items()}


_TYPES_IN_TITLE = re.compile(
    r"\b(typescript|(?-i:TS)|typings?|types|type (def|decl|error)\w*|(wrong|missing|incorrect) type"
    r"|type (of|for))\b|^\W*type\b",
    re.IGNORECASE,
)


_TYPE_ERROR = re.compile(r"\b(TS|ts\()\d{4}\b|\.d\.[cm]?ts\b|is not assignable to|exist on type")


MAX_TITLE_LENGTH = 256


def is_about_types(title: str, body: str) -> bool:
    return bool(_TYPES_IN_TITLE.search(title) or _TYPE_ERROR.search(f"{title}\n{body}"))


def is_about_file(title: str, name: str) -> bool:
    """True for `Typo in README.md`, and false for `The viewer cannot show README.md`."""
    before = title.partition(name)[0][-MAX_TITLE_LENGTH:]
    return bool(re.search(rf"(^|\b({_EDIT}|in|to|from)( the)?)\W*$", before, re.IGNORECASE))


def subject_of(title: str) -> FileKind:
    start = title.strip()[:MAX_TITLE_LENGTH]
    return next(
        (kind for kind, phrase in _PATTERNS.items() if phrase.search(start)), FileKind.SOURCE
    )

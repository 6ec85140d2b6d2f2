"""Says what code checked in a revision, and what it did not."""

from collections import Counter
from collections.abc import Collection, Iterator

from app.domain.answer import Answer
from app.domain.names import NameStatus
from app.domain.plan import Finding
from app.domain.revision import Revision
from app.markdown import code_span, count_of, join_words

_PROSE_CHECKS = "names, quotes and claims about callers"
_LISTED_NAMES = {
    NameStatus.NEW: "Names that the plan introduces",
    NameStatus.UNCHECKED: "Names that code could not check",
}


def what_was_checked(revision: Revision) -> str:
    """Sentences in Markdown that hold no outside text."""
    return _with_limits(revision, list(_checked(revision)), list(_not_checked(revision)))


def checks_in_brief(revision: Revision) -> str:
    """The same for a comment, which keeps the `check_counts` in a fold."""
    kinds = {
        "citations": revision.coverage.citations,
        "quotes": any(f.quote for f in (*revision.plan.findings, *revision.design.findings)),
        "names": any(each.status is not NameStatus.UNCHECKED for each in revision.names),
        "callers": any(check.claims_checked for check in revision.checks),
        "omissions": any(_searches_for_omissions(revision)),
    }
    checked = ", ".join(kind for kind, was_checked in kinds.items() if was_checked)
    names = sum(each.status is NameStatus.UNCHECKED for each in revision.names)
    unchecked = [count_of(names, "name")] if names else []
    sentences = [f"Checked: {checked}."] if checked else []
    return _with_limits(revision, sentences, [*unchecked, *_not_checked(revision)])


def check_counts(revision: Revision) -> str:
    return " ".join(_checked(revision))


def _with_limits(revision: Revision, checked: list[str], unchecked: list[str]) -> str:
    uncited = [] if revision.coverage.citations else ["It cites no lines of code."]
    return " ".join([*uncited, *checked, f"Not checked: {'; '.join(unchecked)}. Nothing was run."])


def is_misquoted(finding: Finding, revision: Revision | Answer) -> bool:
    return finding.statement in revision.misquoted


def name_lists(revision: Revision) -> dict[str, str]:
    """By title, the names that pass without having been found, so that a reader can judge them."""
    lists = {
        title: ", ".join(code_span(each.name) for each in revision.names if each.status is status)
        for status, title in _LISTED_NAMES.items()
    }
    return {title: names for title, names in lists.items() if names}


def omission_lines(revision: Revision, risks_shown: Collection[str] = ()) -> list[str]:
    """They still need defusing. An explanation that is among `risks_shown` is not repeated."""
    if (omissions := revision.omissions) is None:
        return []
    lines = []
    for each in omissions.files:
        reason = each.explanation and f"The plan says: {each.explanation}"
        reason = "See the risks." if reason and each.explanation in risks_shown else reason
        lines.append(f"{each.message} {reason}".rstrip())
    further = omissions.further_files
    return [*lines, f"And {count_of(further, 'more file')}."] if further else lines


def _checked(revision: Revision) -> Iterator[str]:
    coverage = revision.coverage
    if coverage.citations:
        citations = count_of(coverage.citations, "citation")
        yield f"{coverage.citations_verified} of {citations} verified against the code."
    if quoted := [f for f in (*revision.plan.findings, *revision.design.findings) if f.quote]:
        found = sum(not is_misquoted(finding, revision) for finding in quoted)
        yield f"{found} of {count_of(len(quoted), 'quote')} found in the cited lines."
    if counts := Counter(each.status for each in revision.names):
        listed = ", ".join(f"{counts[status]} {status}" for status in NameStatus if counts[status])
        yield f"Names in the text: {listed}."
    if claims := sum(check.claims_checked for check in revision.checks):
        yield f"{count_of(claims, 'claim')} about callers compared with the uses in the code."
    if searches := list(_searches_for_omissions(revision)):
        yield f"Searched for omitted files in {join_words(searches)}."


def _searches_for_omissions(revision: Revision) -> Iterator[str]:
    if omissions := revision.omissions:
        if omissions.changed_names:
            yield f"the uses of {count_of(len(omissions.changed_names), 'changed definition')}"
        if omissions.commits:
            yield count_of(omissions.commits, "commit")


def _not_checked(revision: Revision) -> Iterator[str]:
    """A revision that was stored before a check existed has no result of it."""
    stages = {check.stage for check in revision.checks if check.name == "names"}
    if not stages:
        yield _PROSE_CHECKS
    elif "plan" not in stages:
        yield f"the action plan's {_PROSE_CHECKS}"
    if claims := sum(check.claims_unchecked for check in revision.checks):
        yield f"{count_of(claims, 'claim')} about callers"
    if (omissions := revision.omissions) is None:
        yield "omitted files"
    else:
        if omissions.unsearched_names:
            yield f"the uses of {count_of(omissions.unsearched_names, 'changed name')}"
        if not omissions.commits:
            yield "files that usually change together, for lack of history"
    yield "whether each statement follows from the code"

"""The triage task's input, its answer, and the checks on that answer."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from app.domain.triage import IssueKind, Link, RelatedIssue
from app.investigation.discussion import show_item
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import AnswerPart
from app.markdown import without_invisible
from app.redaction import redact
from app.triage.candidates import Candidate, DuplicateCandidates
from app.triage.issue_text import IssueText, distinctive_terms, find_quotation
from app.values import AnyCase

MAX_CANDIDATE_LENGTH = 4_000
MAX_TEMPLATE_LENGTH = 3_000
MAX_DESCRIBED_LABELS = 200
_MIN_USEFUL_LENGTH = 400
_SEPARATOR = "\n\n"
_CUT = "\n[Cut: the middle is not shown.]\n"

MAX_LABELS = 5
MAX_QUESTIONS = 6
MAX_SUMMARY_LENGTH = 1_000
MAX_SENTENCE_LENGTH = 400
MAX_QUOTATION_LENGTH = 300
MIN_QUOTED_TERMS = 3
MIN_SHARED_TERMS = 2
_SAYS_DUPLICATE = re.compile(r"\bdup(e|licated?)?\b", re.IGNORECASE)


class CandidateVerdict(AnswerPart):
    number: int
    """A candidate's number."""
    quote_here: str = ""
    """A passage copied exactly from the body of the issue under triage."""
    quote_there: str = ""
    """The passage that corresponds to it, copied exactly from the candidate's body."""
    reason: str
    """One sentence: what the two have in common and, if they are only related, how they differ."""
    relation: Annotated[Literal["duplicate", "related"], AnyCase]


class TriageAnswer(AnswerPart):
    summary: str
    kind: Annotated[IssueKind, AnyCase]
    missing_information: tuple[str, ...] = ()
    comparisons: tuple[CandidateVerdict, ...] = ()
    """Only the candidates that are duplicates or related. Often empty."""
    labels: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """The paths from the ranking that the issue concerns, the most central first."""


def build_triage_context(
    duplicates: DuplicateCandidates,
    labels: Mapping[str, str],
    templates: Mapping[str, str],
    room: int,
) -> str:
    """The labels, candidates and issue templates, to append to the evidence.

    To fit `room` characters, candidates are cut and templates are dropped.
    """
    parts = [wrap_untrusted("labels", _list_labels(labels))]
    empty = [_show_candidate(each, 0) for each in duplicates.candidates]
    share = (room - _size([*parts, *empty])) // max(1, len(empty))
    limit = max(_MIN_USEFUL_LENGTH, min(MAX_CANDIDATE_LENGTH, share))
    parts += [_show_candidate(each, limit) for each in duplicates.candidates]
    for path, text in templates.items():
        template = wrap_untrusted(
            "issue template", _cut_middle(text, MAX_TEMPLATE_LENGTH), path=path
        )
        if _size([*parts, template]) <= room:
            parts.append(template)
    return "".join(_SEPARATOR + part for part in parts)


def _size(parts: Iterable[str]) -> int:
    return sum(len(_SEPARATOR + part) for part in parts)


def _list_labels(labels: Mapping[str, str]) -> str:
    is_described = len(labels) <= MAX_DESCRIBED_LABELS
    lines = (f"{name}\t{labels[name] if is_described else ''}".strip() for name in sorted(labels))
    return redact(without_invisible("\n".join(lines)))


def _show_candidate(candidate: Candidate, limit: int) -> str:
    issue = candidate.text.issue
    name, body = f"#{issue.number}", _cut_middle(issue.body, limit)
    shown = show_item(name, issue.model_copy(update={"body": body}), "candidate").text
    shared = "\n".join(link.in_words for link in candidate.links)
    return (
        f"{shown}\n{wrap_untrusted('found by code', shared, candidate=name)}" if shared else shown
    )


def _cut_middle(text: str, limit: int) -> str:
    """Keep both ends: a report begins with the problem, and a pasted log ends with the error."""
    if len(text) <= limit:
        return text
    return text[: limit * 2 // 3] + _CUT + text[len(text) - limit // 3 :]


class _BadQuotation(Exception):
    """A quotation that proves nothing. The message says why."""


@dataclass
class CheckedTriage:
    answer: TriageAnswer
    duplicates: list[RelatedIssue] = field(default_factory=list)
    related: list[RelatedIssue] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """For the model to fix. They are sent as trusted text, so they quote nothing."""
    notes: list[str] = field(default_factory=list)
    """For the reader."""

    @property
    def penalty(self) -> int:
        return len(self.problems)

    @property
    def summary(self) -> str:
        return _one_line(self.answer.summary, MAX_SUMMARY_LENGTH)

    @property
    def missing(self) -> tuple[str, ...]:
        questions = (
            _one_line(each, MAX_SENTENCE_LENGTH) for each in self.answer.missing_information
        )
        return tuple(dict.fromkeys(filter(None, questions)))[:MAX_QUESTIONS]


def check_answer(answer: TriageAnswer, duplicates: DuplicateCandidates) -> CheckedTriage:
    checked = CheckedTriage(answer)
    if not answer.summary.strip():
        checked.problems.append("`summary` is empty.")
    candidates = {each.text.issue.number: each for each in duplicates.candidates}
    for number, verdict in {each.number: each for each in answer.comparisons}.items():
        if number in candidates:
            _check_verdict(verdict, duplicates.ours, candidates[number], checked)
        else:
            checked.problems.append(f"#{number} is not among the candidates. Leave it out.")
    return checked


def select_labels(
    checked: CheckedTriage, available: Iterable[str], present: Sequence[str]
) -> tuple[str, ...]:
    """The suggested labels that exist and are new. A "duplicate" label needs a verified one."""
    spellings = {_label_key(name): name for name in sorted(available)}
    wanted = dict.fromkeys(map(_label_key, checked.answer.labels))
    carried = set(map(_label_key, present))
    names = (spellings[key] for key in wanted if key in spellings and key not in carried)
    justified = [name for name in names if checked.duplicates or not _SAYS_DUPLICATE.search(name)]
    return tuple(justified[:MAX_LABELS])


def _one_line(text: str, limit: int) -> str:
    line = " ".join(redact(text).split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def _check_verdict(
    verdict: CandidateVerdict, ours: IssueText, candidate: Candidate, checked: CheckedTriage
) -> None:
    quoted, problem = _check_quotations(verdict, ours, candidate.text)
    related = candidate.as_related_issue(_one_line(verdict.reason, MAX_SENTENCE_LENGTH), quoted)
    is_same_error = any(link.basis in ("error", "trace") for link in candidate.links)
    if verdict.relation == "duplicate" and (is_same_error or not problem):
        checked.duplicates.append(related)
        return
    if related.evidence:
        checked.related.append(related)
    if verdict.relation == "duplicate" or not related.evidence:
        checked.problems.append(f"#{related.number}: {problem}.")
        checked.notes.append(_unverified_note(verdict, is_kept=bool(related.evidence)))


def _check_quotations(
    verdict: CandidateVerdict, ours: IssueText, theirs: IssueText
) -> tuple[list[Link], str]:
    """Return the verified quotations, and the reason if they do not show a duplicate."""
    try:
        here = _verify_quotation("quote_here", verdict.quote_here, ours)
        there = _verify_quotation("quote_there", verdict.quote_there, theirs)
    except _BadQuotation as problem:
        return [], str(problem)
    agree = len(distinctive_terms(here) & distinctive_terms(there)) >= MIN_SHARED_TERMS
    pair_problem = "" if agree else "the two quotations have too little in common for a duplicate"
    return [Link(basis="quotation", here=here, there=there)], pair_problem


def _verify_quotation(key: str, quotation: str, text: IssueText) -> str:
    if not find_quotation(quotation, text.issue.body):
        raise _BadQuotation(f"`{key}` is not in that issue's body")
    if not (passage := find_quotation(quotation, "\n".join(text.passages))):
        raise _BadQuotation(f"`{key}` holds a template's own words or a list of versions")
    if len(terms := distinctive_terms(passage)) < MIN_QUOTED_TERMS:
        raise _BadQuotation(f"`{key}` is too short or too general to show anything")
    if terms <= text.title_terms:
        raise _BadQuotation(f"`{key}` only repeats the title")
    return _one_line(passage, MAX_QUOTATION_LENGTH)


def _unverified_note(verdict: CandidateVerdict, *, is_kept: bool) -> str:
    claim = "a duplicate" if verdict.relation == "duplicate" else "related"
    outcome = "it is listed as related" if is_kept else "it is not listed"
    return (
        f"The model took `#{verdict.number}` to be {claim}, but code could not verify enough "
        f"evidence of that, so {outcome}."
    )


def _label_key(name: str) -> str:
    """An emoji's variation selector is invisible, and models often drop it."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufe0f", "").casefold().split())

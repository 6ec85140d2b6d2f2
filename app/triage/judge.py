"""The model's part of a triage: what it is shown, what it answers, and what code keeps of that."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from app.domain.triage import IssueKind, Link, RelatedIssue
from app.investigation.discussion import shown_item
from app.investigation.untrusted import wrap_untrusted
from app.llm.answers import AnswerPart
from app.markdown.invisible import without_invisible
from app.redaction import redact
from app.triage.candidates import Candidate, DuplicateCandidates
from app.triage.issue_text import IssueText, located, telling_terms
from app.values import AnyCase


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


LONGEST_CANDIDATE = 4_000
LONGEST_FORM = 3_000
MOST_DESCRIBED_LABELS = 200
_SHORTEST_USEFUL = 400
_GAP = "\n\n"
_CUT = "\n[Cut: the middle is not shown.]\n"


def briefing(
    duplicates: DuplicateCandidates, labels: Mapping[str, str], forms: Mapping[str, str], room: int
) -> str:
    """It follows the evidence. To fit `room` characters, candidates are cut, templates dropped."""
    parts = [wrap_untrusted("labels", _labels(labels))]
    frames = [_candidate(each, 0) for each in duplicates.candidates]
    share = (room - _size([*parts, *frames])) // max(1, len(frames))
    longest = max(_SHORTEST_USEFUL, min(LONGEST_CANDIDATE, share))
    parts += [_candidate(each, longest) for each in duplicates.candidates]
    for path, text in forms.items():
        form = wrap_untrusted("issue template", _shortened(text, LONGEST_FORM), path=path)
        if _size([*parts, form]) <= room:
            parts.append(form)
    return "".join(_GAP + part for part in parts)


def _size(parts: Iterable[str]) -> int:
    return sum(len(_GAP + part) for part in parts)


def _labels(labels: Mapping[str, str]) -> str:
    is_described = len(labels) <= MOST_DESCRIBED_LABELS
    lines = (f"{name}\t{labels[name] if is_described else ''}".strip() for name in sorted(labels))
    return redact(without_invisible("\n".join(lines)))


def _candidate(candidate: Candidate, longest: int) -> str:
    issue = candidate.report.issue
    name, body = f"#{issue.number}", _shortened(issue.body, longest)
    shown = shown_item(name, issue.model_copy(update={"body": body}), "candidate").text
    shared = "\n".join(link.in_words for link in candidate.links)
    return (
        f"{shown}\n{wrap_untrusted('found by code', shared, candidate=name)}" if shared else shown
    )


def _shortened(text: str, longest: int) -> str:
    """A report begins with the complaint, and a pasted log ends with the error."""
    if len(text) <= longest:
        return text
    return text[: longest * 2 // 3] + _CUT + text[len(text) - longest // 3 :]


MOST_LABELS = 5
MOST_QUESTIONS = 6
LONGEST_SUMMARY = 1_000
LONGEST_SENTENCE = 400
LONGEST_QUOTATION = 300
FEWEST_QUOTED_TERMS = 3
FEWEST_SHARED_TERMS = 2
_SAYS_DUPLICATE = re.compile(r"\bdup(e|licated?)?\b", re.IGNORECASE)


class _Unsound(Exception):
    """A quotation that is no evidence. The text says why."""


@dataclass
class CheckedTriage:
    answer: TriageAnswer
    duplicates: list[RelatedIssue] = field(default_factory=list)
    related: list[RelatedIssue] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """For the model to mend. They quote nothing, since they are sent in the task's own voice."""
    notes: list[str] = field(default_factory=list)
    """For the reader."""

    @property
    def penalty(self) -> int:
        return len(self.problems)

    @property
    def summary(self) -> str:
        return _tidy(self.answer.summary, LONGEST_SUMMARY)

    @property
    def missing(self) -> tuple[str, ...]:
        questions = (_tidy(each, LONGEST_SENTENCE) for each in self.answer.missing_information)
        return tuple(dict.fromkeys(filter(None, questions)))[:MOST_QUESTIONS]


def check(answer: TriageAnswer, duplicates: DuplicateCandidates) -> CheckedTriage:
    checked = CheckedTriage(answer)
    if not answer.summary.strip():
        checked.problems.append("`summary` is empty.")
    candidates = {each.report.issue.number: each for each in duplicates.candidates}
    for number, comparison in {each.number: each for each in answer.comparisons}.items():
        if number in candidates:
            _weigh(comparison, duplicates.ours, candidates[number], checked)
        else:
            checked.problems.append(f"#{number} is not among the candidates. Leave it out.")
    return checked


def existing_labels(
    checked: CheckedTriage, available: Iterable[str], present: Sequence[str]
) -> tuple[str, ...]:
    """A label that calls the issue a duplicate needs a duplicate that stood the checks."""
    spellings = {_label_key(name): name for name in sorted(available)}
    wanted = dict.fromkeys(map(_label_key, checked.answer.labels))
    carried = set(map(_label_key, present))
    names = (spellings[key] for key in wanted if key in spellings and key not in carried)
    justified = [name for name in names if checked.duplicates or not _SAYS_DUPLICATE.search(name)]
    return tuple(justified[:MOST_LABELS])


def _tidy(text: str, longest: int) -> str:
    line = " ".join(redact(text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def _weigh(
    comparison: CandidateVerdict, ours: IssueText, candidate: Candidate, checked: CheckedTriage
) -> None:
    quoted, fault = _quoted(comparison, ours, candidate.report)
    relative = candidate.relative(_tidy(comparison.reason, LONGEST_SENTENCE), quoted)
    is_same_fault = any(link.basis in ("error", "trace") for link in candidate.links)
    if comparison.relation == "duplicate" and (is_same_fault or not fault):
        checked.duplicates.append(relative)
        return
    if relative.evidence:
        checked.related.append(relative)
    if comparison.relation == "duplicate" or not relative.evidence:
        checked.problems.append(f"#{relative.number}: {fault}.")
        checked.notes.append(_unproven(comparison, is_kept=bool(relative.evidence)))


def _quoted(
    comparison: CandidateVerdict, ours: IssueText, theirs: IssueText
) -> tuple[list[Link], str]:
    """The pair of quotations if both are sound, and why it shows no duplicate if it does not."""
    try:
        here = _passage("quote_here", comparison.quote_here, ours)
        there = _passage("quote_there", comparison.quote_there, theirs)
    except _Unsound as fault:
        return [], str(fault)
    agree = len(telling_terms(here) & telling_terms(there)) >= FEWEST_SHARED_TERMS
    fault_of_pair = "" if agree else "the two quotations have too little in common for a duplicate"
    return [Link(basis="quotation", here=here, there=there)], fault_of_pair


def _passage(key: str, quotation: str, report: IssueText) -> str:
    if not located(quotation, report.issue.body):
        raise _Unsound(f"`{key}` does not stand in that issue's body")
    if not (passage := located(quotation, "\n".join(report.passages))):
        raise _Unsound(f"`{key}` holds a template's own words or a list of versions")
    if len(terms := telling_terms(passage)) < FEWEST_QUOTED_TERMS:
        raise _Unsound(f"`{key}` is too short or too general to show anything")
    if terms <= report.title_terms:
        raise _Unsound(f"`{key}` only repeats the title")
    return _tidy(passage, LONGEST_QUOTATION)


def _unproven(comparison: CandidateVerdict, *, is_kept: bool) -> str:
    claim = "a duplicate" if comparison.relation == "duplicate" else "related"
    outcome = "it is listed as related" if is_kept else "it is not listed"
    return (
        f"The model took `#{comparison.number}` to be {claim}, but code could not verify enough "
        f"evidence of that, so {outcome}."
    )


def _label_key(name: str) -> str:
    """An emoji's variation selector is invisible, and models often drop it."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufe0f", "").casefold().split())

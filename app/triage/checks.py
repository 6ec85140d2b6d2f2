"""Keeps of a model's answer what code can bear out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from app.text.secrets import redact
from app.triage.answer import Comparison, TriageAnswer
from app.triage.candidates import Candidate, Lineup
from app.triage.quotations import located
from app.triage.report import Report, telling_terms
from app.triage.result import Link, Relative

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
class Checked:
    answer: TriageAnswer
    duplicates: list[Relative] = field(default_factory=list)
    related: list[Relative] = field(default_factory=list)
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


def check(answer: TriageAnswer, lineup: Lineup) -> Checked:
    checked = Checked(answer)
    if not answer.summary.strip():
        checked.problems.append("`summary` is empty.")
    candidates = {each.report.issue.number: each for each in lineup.candidates}
    for number, comparison in {each.number: each for each in answer.comparisons}.items():
        if number in candidates:
            _weigh(comparison, lineup.ours, candidates[number], checked)
        else:
            checked.problems.append(f"#{number} is not among the candidates. Leave it out.")
    return checked


def existing_labels(
    checked: Checked, available: Iterable[str], present: Sequence[str]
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


def _weigh(comparison: Comparison, ours: Report, candidate: Candidate, checked: Checked) -> None:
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


def _quoted(comparison: Comparison, ours: Report, theirs: Report) -> tuple[list[Link], str]:
    """The pair of quotations if both are sound, and why it shows no duplicate if it does not."""
    try:
        here = _passage("quote_here", comparison.quote_here, ours)
        there = _passage("quote_there", comparison.quote_there, theirs)
    except _Unsound as fault:
        return [], str(fault)
    agree = len(telling_terms(here) & telling_terms(there)) >= FEWEST_SHARED_TERMS
    fault_of_pair = "" if agree else "the two quotations have too little in common for a duplicate"
    return [Link(basis="quotation", here=here, there=there)], fault_of_pair


def _passage(key: str, quotation: str, report: Report) -> str:
    if not located(quotation, report.issue.body):
        raise _Unsound(f"`{key}` does not stand in that issue's body")
    if not (passage := located(quotation, "\n".join(report.passages))):
        raise _Unsound(f"`{key}` holds a template's own words or a list of versions")
    if len(terms := telling_terms(passage)) < FEWEST_QUOTED_TERMS:
        raise _Unsound(f"`{key}` is too short or too general to show anything")
    if terms <= report.title_terms:
        raise _Unsound(f"`{key}` only repeats the title")
    return _tidy(passage, LONGEST_QUOTATION)


def _unproven(comparison: Comparison, *, is_kept: bool) -> str:
    claim = "a duplicate" if comparison.relation == "duplicate" else "related"
    outcome = "it is listed as related" if is_kept else "it is not listed"
    return (
        f"The model took `#{comparison.number}` to be {claim}, but code could not verify enough "
        f"evidence of that, so {outcome}."
    )


def _label_key(name: str) -> str:
    """An emoji's variation selector is invisible, and models often drop it."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\ufe0f", "").casefold().split())

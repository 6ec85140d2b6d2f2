"""Shows a model the answers to an issue's earlier questions."""

from collections.abc import Iterable

from app.domain.answer import Answer
from app.domain.plan import Finding
from app.investigation.untrusted import wrap_untrusted

MAX_ANSWERS = 10
MAX_QUESTION_CHARACTERS = 1_000
SHARE_OF_EVIDENCE = 0.15

_PREFACE = (
    "Maintainers asked these questions earlier, and were given these answers. An answer is a"
    " model's opinion at that time, not a person's decision, and it may be private: use it without"
    " quoting it. Read any lines that it cites before you cite them."
)


def newest_that_fit(newest_first: Iterable[Answer], evidence_budget: int) -> list[Answer]:
    """The oldest first. An answer is left out whole, and never cut."""
    room, kept = int(evidence_budget * SHARE_OF_EVIDENCE) - len(_PREFACE), []
    for answer in newest_first:
        if (size := len(_show(answer))) <= room:
            room -= size
            kept.append(answer)
    return kept[::-1]


def show_answers(answers: Iterable[Answer]) -> str:
    """Empty if there are none."""
    shown = [_show(answer) for answer in answers]
    return "\n\n".join([_PREFACE, *shown]) if shown else ""


def _show(answer: Answer) -> str:
    question, content = answer.question[:MAX_QUESTION_CHARACTERS], answer.content
    lines = [
        f"Question: {question}{' [cut]' if question != answer.question else ''}",
        f"Answer: {content.text}",
        *map(_finding, content.findings),
        *(f"Assumed: {assumption}" for assumption in content.assumptions),
        *(f"Failed a check: {problem.message}" for problem in answer.problems),
    ]
    return wrap_untrusted(
        "earlier answer",
        "\n".join(lines),
        number=answer.number,
        asked_by=answer.asked_by,
        commit=answer.commit[:7],
        revision=answer.revision or "none",
    )


def _finding(finding: Finding) -> str:
    basis = " ".join([finding.basis, *(citation.label for citation in finding.citations)])
    return f"- {finding.statement} ({basis})"

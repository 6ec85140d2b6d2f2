"""An answer to a question, as it is posted on an issue and shown on its page."""

from collections import Counter
from collections.abc import Iterator

from app.domain.answer import Answer
from app.domain.names import NameStatus
from app.markdown import (
    WARNING,
    blocks,
    bullets,
    code_span,
    count_of,
    defuse,
    defuse_line,
    details_block,
    join_with_dots,
    titled_list,
    with_title,
)
from app.rendering.links import Links
from app.rendering.name_marks import mark_names
from app.rendering.sections import run_cost

_LISTED_NAMES = {
    NameStatus.NEW: "Named, and not in the code yet",
    NameStatus.UNCHECKED: "Names that code could not check",
}


def render_answer(answer: Answer, page_url: str | None = None) -> str:
    """It links to the question and does not quote it, as its author may have taken it back."""
    answer = with_marked_names(answer)
    content, links = answer.content, Links(answer)
    failed = bullets(defuse_line(problem.message) for problem in answer.problems)
    return blocks(
        join_with_dots(
            f"**Answer {answer.number}** to [this question]({answer.question_url})",
            links.commit(),
            f"revision {answer.revision}" if answer.revision else "",
            f"[open its page]({page_url})" if page_url else "",
        ),
        defuse(content.text),
        links.findings(content.findings),
        titled_list("Assumptions", content.assumptions),
        with_title(f"{WARNING} Failed checks", failed),
        *map(defuse_line, answer.notes),
        details_block("What was checked", what_was_checked_in(answer)) if answer.model else "",
        f"<sub>{join_with_dots('This changes no plan', *run_cost(answer))}</sub>",
    )


def with_marked_names(answer: Answer) -> Answer:
    """A copy to show. A problem refers to a finding by its statement, so both change together."""
    content = answer.content
    marked = {each.statement: mark_names(each.statement, answer) for each in content.findings}
    findings = (f.model_copy(update={"statement": marked[f.statement]}) for f in content.findings)
    problems = (
        each.model_copy(update={"subject": marked.get(each.subject, each.subject)})
        for each in answer.problems
    )
    prose = {"text": mark_names(content.text, answer), "findings": tuple(findings)}
    return answer.model_copy(
        update={
            "content": content.model_copy(update=prose),
            "problems": tuple(problems),
            "misquoted": tuple(marked.get(each, each) for each in answer.misquoted),
        }
    )


def what_was_checked_in(answer: Answer) -> str:
    return blocks(
        " ".join(_counts(answer)),
        *(
            f"{title}: {names}."
            for status, title in _LISTED_NAMES.items()
            if (names := ", ".join(code_span(n.name) for n in answer.names if n.status is status))
        ),
        titled_list("Not inspected", answer.not_inspected),
    )


def _counts(answer: Answer) -> Iterator[str]:
    if cited := {citation.label for citation in answer.content.citations}:
        verified = cited - {problem.subject for problem in answer.problems}
        yield f"{len(verified)} of {count_of(len(cited), 'citation')} verified against the code."
    else:
        yield "It cites no lines of code."
    if counts := Counter(each.status for each in answer.names):
        listed = ", ".join(f"{counts[status]} {status}" for status in NameStatus if counts[status])
        yield f"Names in the text: {listed}."
    yield "Not checked: whether each statement follows from the code. Nothing was run."

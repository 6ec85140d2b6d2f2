"""An issue's questions and answers: what `show --answers` and the API give."""

from collections.abc import Sequence

from app.markdown import blocks, code_span, defuse
from app.rendering.answer import render_answer
from app.store.history import History
from app.store.records import StoredAnswer
from app.values import Value


class AnswersReport(Value):
    repository: str
    issue: int
    answers: tuple[StoredAnswer, ...]
    """The oldest first."""


async def answers_report(history: History, repository: str) -> AnswersReport:
    answers = tuple(reversed(await history.answers()))
    return AnswersReport(repository=repository, issue=history.key.issue, answers=answers)


def answers_text(answers: Sequence[StoredAnswer]) -> str:
    """Empty if there are none."""
    return blocks("## Questions and answers", *map(_with_question, answers)) if answers else ""


def _with_question(stored: StoredAnswer) -> str:
    answer = stored.answer
    where = f"[posted]({stored.posted})" if stored.posted else "not posted"
    return blocks(
        f"### Question {answer.number}, from {code_span(answer.asked_by)} (answer {where})",
        defuse(answer.question),
        render_answer(answer),
    )

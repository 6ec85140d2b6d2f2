"""The decisions of an issue, and how a command adds to them or withdraws one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from app.domain.decision import Decision
from app.domain.plan import Part, Question
from app.markdown import code_excerpt, count_of
from app.planning.decisions.answers import DecisionChanges, NewDecision, Withdrawal
from app.planning.decisions.words import own_words
from app.planning.request import Mode, PlanRequest

MAX_DECISIONS = 50
"""Of those that stand, and as many of those that were withdrawn."""
MAX_CHARACTERS = 1_000

_ID = r"D\d{1,6}\b"
WITHDRAWAL = re.compile(
    rf"(?:^|(?<=[.;!] ))(?:please )?withdraw (?:decisions? )?({_ID}(?:(?:,|,? and) {_ID})*+)"
    r"[ \t]*(?:[.;!:]|$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class DecisionRecord:
    request: PlanRequest
    guidance: str
    """Sanitized, so that no hidden text or secret is kept."""
    standing: tuple[Decision, ...] = ()
    withdrawn: tuple[Decision, ...] = ()
    problems: tuple[str, ...] = ()
    """For the model: why each change that it reported was not made."""
    unknown_ids: tuple[str, ...] = ()
    past_limit: int = 0

    @classmethod
    def before(cls, request: PlanRequest, guidance: str) -> Self:
        """The decisions so far. "Withdraw D2." needs no model, so it is applied here."""
        record = cls(request, guidance)
        if previous := request.previous:
            record = cls(request, guidance, previous.decisions, previous.withdrawn_decisions)
        named = " ".join(WITHDRAWAL.findall(guidance)).upper()
        for name in dict.fromkeys(re.findall(_ID, named)):
            if any(each.id == name for each in record.standing):
                record = record._without(name)
            else:
                record = replace(record, unknown_ids=(*record.unknown_ids, name))
        return record

    def after(self, changes: object) -> Self:
        """`changes` is any answer of a model. One that reports no decisions changes nothing."""
        record = self
        if isinstance(changes, DecisionChanges):
            for withdrawal in changes.withdrawals[:MAX_DECISIONS]:
                record = record._withdraw(withdrawal)
            for new in changes.decisions[: 2 * MAX_DECISIONS]:
                record = record._add(new)
        return record

    def without_answered(self, part: Part) -> tuple[Part, dict[Question, str]]:
        """The part without its answered questions, and what to tell the model of each."""
        answers = {_key(each.question): each.id for each in self.standing if each.question}
        asked_again = {
            question: f"Decision {answers[_key(question.text)]} answers this. Follow it, and do "
            f"not ask: {question.text}"
            for question in part.caveats.questions
            if _key(question.text) in answers
        }
        still_open = tuple(each for each in part.caveats.questions if each not in asked_again)
        caveats = part.caveats.model_copy(update={"questions": still_open})
        return part.model_copy(update={"caveats": caveats}), asked_again

    def notes(self) -> Iterator[str]:
        """For the reader. They may be posted, so they quote nothing."""
        if self.unknown_ids:
            names = ", ".join(self.unknown_ids[:MAX_DECISIONS])
            yield f"Not withdrawn, because no such decision stands: {names}."
        if self._leaves_a_question_in_the_plan():
            yield (
                "A question of the action plan has been answered. Only the design was revised, so "
                "the question stays until the plan is."
            )
        if self.problems:
            yield (
                f"Not recorded: {count_of(len(self.problems), 'change')} to the decisions, which "
                "the model reported and code could not confirm from the command."
            )
        if self.past_limit:
            yield (
                f"Not recorded: {count_of(self.past_limit, 'decision')} past the limit of "
                f"{MAX_DECISIONS} decisions, or of {MAX_CHARACTERS:,} characters for one."
            )

    def _leaves_a_question_in_the_plan(self) -> bool:
        base = self.request.base if self.request.mode is Mode.REVISE_DESIGN else None
        return bool(base and self.without_answered(base.plan)[1])

    def _add(self, new: NewDecision) -> Self:
        questions = self.request.answerable_questions
        if (words := own_words(new.words, self.guidance, new.question)) is None:
            return self._refuse(f"The decision {_not_said(new.words)}")
        if new.question and new.question not in questions:
            return self._refuse(f"A decision answers question {new.question}, and there is none.")
        question = questions[new.question].text if new.question else ""
        if any((each.words, each.question) == (words, question) for each in self.standing):
            return self
        if len(words) > MAX_CHARACTERS or len(self.standing) >= MAX_DECISIONS:
            return replace(self, past_limit=self.past_limit + 1)
        decision = Decision(
            id=f"D{max(map(_number, (*self.standing, *self.withdrawn)), default=0) + 1}",
            words=words,
            question=question,
            by=self.request.requested_by,
            at=self.request.requested_at,
            revision=self.request.number,
        )
        return replace(self, standing=(*self.standing, decision))

    def _withdraw(self, withdrawal: Withdrawal) -> Self:
        name = withdrawal.id.upper()
        if name in (*self.unknown_ids, *(each.id for each in self.withdrawn)):
            return self
        if all(each.id != name for each in self.standing):
            return self._refuse(f"{code_excerpt(name)} is withdrawn, and is no decision.")
        if own_words(withdrawal.words, self.guidance) is None:
            return self._refuse(f"{name} is withdrawn, but {_not_said(withdrawal.words)}")
        return self._without(name)

    def _without(self, name: str) -> Self:
        # The highest id is always kept, so that it is not given out again.
        gone = sorted([*self.withdrawn, *(d for d in self.standing if d.id == name)], key=_number)
        standing = tuple(each for each in self.standing if each.id != name)
        return replace(self, standing=standing, withdrawn=tuple(gone[-MAX_DECISIONS:]))

    def _refuse(self, problem: str) -> Self:
        return replace(self, problems=(*self.problems, problem))


def _not_said(words: str) -> str:
    return f"{code_excerpt(words)} is not in the guidance. Copy its words exactly, or leave it out."


def _number(decision: Decision) -> int:
    """0 for an id that somebody has spoilt in a saved plan."""
    return int(decision.id[1:]) if re.fullmatch(_ID, decision.id) else 0


def _key(question: str) -> str:
    return " ".join(question.casefold().split()).rstrip(" ?.？")

"""How a model reports what a command settles or takes back."""

from app.llm.answers import AnswerPart
from app.planning.answers import DesignAnswer, PlanAnswer


class NewDecision(AnswerPart):
    words: str
    question: int | None = None


class Withdrawal(AnswerPart):
    id: str
    words: str


class DecisionChanges(AnswerPart):
    decisions: tuple[NewDecision, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()


class PlanAnswerWithDecisions(DecisionChanges, PlanAnswer):
    pass


class DesignAnswerWithDecisions(DecisionChanges, DesignAnswer):
    pass

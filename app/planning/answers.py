"""What the model answers to the plan task and to the design task."""

from app.domain.plan import ActionPlan, Design
from app.llm.answers import AnswerWithNeeds
from app.planning.edits import PlanEdits


class PlanAnswer(AnswerWithNeeds):
    schema_has_descriptions = False

    action_plan: ActionPlan | None = None

    @property
    def has_content(self) -> bool:
        return self.action_plan is not None


class DesignAnswer(AnswerWithNeeds):
    schema_has_descriptions = False

    design: Design | None = None

    @property
    def has_content(self) -> bool:
        return self.design is not None


class DesignAnswerWithEdits(DesignAnswer):
    plan_edits: PlanEdits = PlanEdits()

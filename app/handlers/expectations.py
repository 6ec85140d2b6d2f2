"""What a repository's policy asks of the planner."""

from app.config.policy.model import Policy
from app.planning.request import Expectations


def expectations_from(policy: Policy) -> Expectations:
    return Expectations(
        name=policy.name,
        instructions=policy.instructions.planning,
        plan_sections=policy.sections.plan,
        design_sections=policy.sections.design,
    )

"""Checks an answer as a plan is checked: citations, quotes, searches, callers and names."""

from dataclasses import dataclass

from app.domain.answer import AnswerContent
from app.domain.plan import ActionPlan, Caveats, Design
from app.domain.revision import Revision
from app.planning.checks.checker import CheckedPart, Checker

BRIEF_CHARACTERS = 1_500
MAX_FINDINGS = 5

_TOO_LONG = (
    f"The answer is too long. Keep `text` well under {BRIEF_CHARACTERS:,} characters, and give "
    f"at most {MAX_FINDINGS} findings."
)


@dataclass(frozen=True)
class CheckedAnswer:
    part: CheckedPart[Design]
    """The checks take an answer as a design with no sections: both are prose beside a plan."""

    @property
    def content(self) -> AnswerContent:
        design = self.part.content
        return AnswerContent(
            text=design.summary,
            findings=design.findings,
            new_names=design.new_names,
            assumptions=design.caveats.assumptions,
        )

    @property
    def problems(self) -> list[str]:
        return [*self.part.problems, *([_TOO_LONG] if self._is_long else [])]

    @property
    def penalty(self) -> int:
        """A wrong answer is worse than a long one."""
        return 2 * self.part.penalty + self._is_long

    @property
    def _is_long(self) -> bool:
        design = self.part.content
        return len(design.summary) > BRIEF_CHARACTERS or len(design.findings) > MAX_FINDINGS


async def check_answer(
    content: AnswerContent, checker: Checker, revision: Revision | None
) -> CheckedAnswer:
    """The answer may use the names that the revision introduces."""
    design = Design(
        summary=content.text.strip(),
        findings=content.findings,
        new_names=content.new_names,
        caveats=Caveats(assumptions=content.assumptions),
    )
    return CheckedAnswer(await checker.statements(design, _with_design_names(revision)))


def _with_design_names(revision: Revision | None) -> ActionPlan:
    if revision is None:
        return ActionPlan(objective="")
    plan, design = revision.plan, revision.design
    return plan.model_copy(
        update={
            "new_names": plan.new_names + design.new_names,
            "files": plan.files + design.scope_changes,
        }
    )

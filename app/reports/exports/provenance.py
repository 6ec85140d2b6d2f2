"""The facts that every export starts with: its revision, approval, staleness and next step."""

from typing import Self

from app.domain.plan import Content
from app.domain.review import Approval, ReviewAction
from app.markdown import blocks, bullets, code_span, defuse_line, join_words
from app.reports.approval import approvers_and_time
from app.reports.plan import PlanReport
from app.reports.staleness import Staleness, staleness_text, unknown


class Provenance(Content):
    repository: str
    """`owner/repo`, as it is named today."""
    issue: int
    revision: int
    latest_revision: int
    commit: str
    """The commit that it was planned from. Every path and line number holds there."""
    digest: str
    """SHA-256 of the revision. An approval names it."""
    state: str
    """Its readiness, under the policy's name for it, or `superseded`."""
    approval: Approval | None
    """Null for a plan that is not approved."""
    block: ReviewAction | None
    """Who has blocked the plan, and why."""
    staleness: Staleness
    next_step: str
    """The commands that a maintainer can give on the issue now, as one line of Markdown."""

    @classmethod
    def of(cls, report: PlanReport, **content: object) -> Self:
        facts = {name: getattr(report, name) for name in Provenance.model_fields}
        staleness = report.staleness or unknown("It was not checked.")
        return cls.model_validate(facts | {"staleness": staleness} | content)


def provenance_text(report: PlanReport) -> str:
    facts = Provenance.of(report)
    lines = [
        f"**Revision:** {facts.revision} of {facts.latest_revision}, digest `{facts.digest}`",
        f"**Commit:** `{facts.commit}`",
        f"**Approval:** {_approval(facts)}",
    ]
    if block := facts.block:
        lines.append(f"**Blocked by** {code_span(block.by)}: {defuse_line(block.remark)}")
    return blocks(bullets(lines), staleness_text(facts.staleness))


def _approval(facts: Provenance) -> str:
    if not (approval := facts.approval):
        return f"none. This is an unapproved draft, which is {code_span(facts.state)}."
    still_open = (
        f" Still open then: {join_words(approval.still_open)}." if approval.still_open else ""
    )
    return f"{approvers_and_time(approval)}.{still_open} {approval.statement}"

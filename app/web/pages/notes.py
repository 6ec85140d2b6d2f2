"""What the page's script needs to turn a reviewer's notes into a `/revise` comment."""

from dataclasses import dataclass

from app.domain.plan import Step
from app.domain.revision import Revision
from app.markdown import code_excerpt
from app.web.pages.request import VisibleIssue


@dataclass(frozen=True)
class Notes:
    command: str
    """The comment's first line. Empty where the policy has no `/revise`, or the issue is gone."""
    is_posted: bool

    @classmethod
    def on(
        cls, subject: VisibleIssue, revision: Revision, posted: set[int], *, is_labelled: bool
    ) -> "Notes":
        """`/revise` starts from the latest revision, and must not post it if it is private."""
        policy, option = subject.policy, " --comment" if subject.state.revision in posted else ""
        option += " --label" * is_labelled
        can_revise = policy.has_built_in("revise") and not subject.overview.issue_state.is_gone
        return cls(policy.word("revise") + option if can_revise else "", revision.number in posted)

    def excerpt(self, text: str) -> str:
        """Words of the plan, to follow a step's id or a question's number in the comment.

        Anybody who can read the issue can read the comment, so a private draft gives none.
        """
        words = text.replace("`", "").strip()
        return f" ({code_excerpt(words)})" if self.is_posted and words else ""

    def step(self, step: Step) -> str:
        return f"step {step.id if step.number else code_excerpt(step.id)}"

    def section(self, name: str, part: str) -> str:
        return f"section {code_excerpt(name)} of the {part}"

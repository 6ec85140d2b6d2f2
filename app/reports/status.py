"""A revision as Markdown, together with where its review stands now."""

from collections.abc import Sequence

from app.config.policy.load import built_in_policy
from app.config.policy.model import Policy
from app.config.policy.review import next_step, state_of
from app.domain.review import Review
from app.domain.revision import Readiness, Revision
from app.rendering.comment import Standing, render_revision
from app.store.records import PlanState


def render_in_review(
    revision: Revision,
    state: PlanState,
    policy: Policy,
    *,
    compared_with: Revision | None = None,
    receipts: Sequence[str] = (),
    page_url: str | None = None,
) -> str:
    assert state.review
    superseded = revision.number < state.revision
    return render_revision(
        revision,
        compared_with=compared_with,
        standing=_superseded(revision, state) if superseded else _standing(policy, state.review),
        confirmed_actions=receipts,
        page_url=page_url,
        footer=policy.footer,
        respell=policy.respell,
        next_line=_see_latest(policy) if superseded else _policys_next_line(policy, state.review),
    )


def _standing(policy: Policy, review: Review) -> Standing:
    return Standing(
        readiness=Readiness(review.meaning),
        name=state_of(policy, review).name,
        blocked_by_person=review.block is not None,
        may_split="plan-split" not in policy.commands.disabled,
    )


def _policys_next_line(policy: Policy, review: Review) -> str | None:
    """None where the policy adds nothing to the built-in way on, which names the revision."""
    step = next_step(policy, review)
    built_in = policy.respell(built_in_policy().entry(review.meaning).hint)
    return None if step == built_in else f"**Next:** {step}"


def _superseded(revision: Revision, state: PlanState) -> Standing:
    hint = f"This revision has been superseded by revision {state.revision}."
    return Standing(readiness=revision.readiness, name="superseded", hint=hint)


def _see_latest(policy: Policy) -> str:
    return policy.respell("**Next:** reply `/publish` to see the latest revision.")

"""The state machine. Each function returns the next `Review`, and none of them writes anything."""

from app.config.policy.model import Policy, Signal, State
from app.config.policy.review import counts, missing_approvals, missing_signals, state_of
from app.domain.review import Review, ReviewAction
from app.domain.revision import Readiness
from app.markdown.phrases import listed, quoted
from app.values import Value


class TransitionRefused(Value):
    sentence: str
    """The cause and the mend. It is safe to post, and quotes no block's reason."""


def after_revision(
    policy: Policy, previous: Review | None, readiness: str, requester: str
) -> Review:
    """A new revision starts with no approval and no signal. Only a person's block carries over."""
    computed = Readiness(readiness)
    if computed is Readiness.APPROVED:
        computed = Readiness.NEEDS_REVIEW
    block = previous.block if previous else None
    state = state_of(policy, previous) if previous and block else policy.entry(computed)
    return Review(
        state=state.name, meaning=state.means, computed=computed, requester=requester, block=block
    )


def after_command(policy: Policy, review: Review, act: ReviewAction) -> Review | TransitionRefused:
    """`/approve`, `/block`, `/reopen-plan` or one of the policy's signals.

    The caller has checked the person's role and, where `policy.names_revision`, that they can have
    meant this revision.
    """
    if signal := policy.signal(act.command):
        return _signal(policy, review, act, signal)
    match act.command:
        case "approve":
            return _approve(policy, review, act, policy.entry(Readiness.APPROVED))
        case "block":
            return _block(policy, review, act, policy.entry(Readiness.BLOCKED))
        case "reopen-plan":
            return _reopen(policy, review)
    return _refuse(policy, f"The policy has no signal {quoted(act.command)}. See `/plan-help`.")


def _approve(
    policy: Policy, review: Review, act: ReviewAction, target: State
) -> Review | TransitionRefused:
    if obstacle := _obstacle_to_approval(policy, review, act):
        return _refuse(policy, obstacle)
    repeated = any(_same_person(act, earlier) for earlier in review.approvals)
    if not repeated:
        review = review.model_copy(update={"approvals": (*review.approvals, act)})
    # A repeat can still complete a quorum that the policy has lowered since.
    if not missing_approvals(policy, review):
        return _moved(review, target)
    if repeated:
        return _refuse(policy, "You have approved this revision already. It needs somebody else.")
    return review


def _obstacle_to_approval(policy: Policy, review: Review, act: ReviewAction) -> str | None:
    if review.approved:
        return "This revision is approved already. `/reopen-plan` takes it back to review."
    if review.meaning is Readiness.BLOCKED:
        return "The plan is blocked. Lift the block with `/reopen-plan` before you approve it."
    if not counts(policy, review, act.by):
        return "You asked for this revision, so the policy needs somebody else to approve it."
    if signals := missing_signals(policy, review):
        words = listed([f"`/{name}`" for name in signals])
        return f"The policy requires {words} on this revision first. Approve it after that."
    return None


def _block(
    policy: Policy, review: Review, act: ReviewAction, target: State
) -> Review | TransitionRefused:
    # `/block` may still come on top of a policy's own kind of block, which a signal could lift.
    if review.block and state_of(policy, review) == target:
        who = quoted(review.block.by)
        return _refuse(policy, f"The plan is blocked already, by {who}. `/reopen-plan` lifts that.")
    return _afresh(review, target, block=act)


def _reopen(policy: Policy, review: Review) -> Review | TransitionRefused:
    if review.meaning.is_open:
        return _refuse(
            policy,
            "The plan is neither blocked nor approved, so there is nothing to reopen. "
            "To change it, use `/revise`.",
        )
    # Lifting a block answers no open question, and completes no draft.
    as_made = review.computed.is_open and not review.approved
    return _afresh(review, policy.entry(review.computed if as_made else Readiness.NEEDS_REVIEW))


def _signal(
    policy: Policy, review: Review, act: ReviewAction, signal: Signal
) -> Review | TransitionRefused:
    here = state_of(policy, review)
    if here.name not in signal.sources:
        return _refuse(policy, _out_of_place(signal, here))
    target = policy.state(signal.target or here.name) or here
    if policy.is_approval(signal.name):
        return _approve(policy, review, act, target)
    if policy.is_block(signal.name):
        return _block(policy, review, act, target)
    if target != here:
        review = _led(policy, review, target)
    others = (s for s in review.signals if s.command != act.command or not _same_person(s, act))
    return review.model_copy(update={"signals": (*others, act)})


def _out_of_place(signal: Signal, here: State) -> str:
    sources = listed([f"`{name}`" for name in signal.sources], "or")
    mend = "See `/plan-status`." if here.means.is_open else "Use `/reopen-plan` first."
    return f"`/{signal.name}` can be given in {sources}, but the plan is in `{here.name}`. {mend}"


def _led(policy: Policy, review: Review, target: State) -> Review:
    """A move within review keeps what was given. Any other sends the plan back, and voids it."""
    if not review.meaning.is_open or target.means is not Readiness.NEEDS_REVIEW:
        return _afresh(review, target)
    # Back at a gate, the sign-off that once led out of it has to be given again.
    gates = {
        signal.name
        for signal in policy.signals
        if target.name in signal.sources and signal.target not in (None, target.name)
    }
    standing = tuple(act for act in review.signals if act.command not in gates)
    return _moved(review, target).model_copy(update={"signals": standing})


def _moved(review: Review, state: State) -> Review:
    return review.model_copy(update={"state": state.name, "meaning": state.means})


def _afresh(review: Review, state: State, block: ReviewAction | None = None) -> Review:
    return _moved(review, state).model_copy(update={"block": block, "approvals": (), "signals": ()})


def _same_person(one: ReviewAction, other: ReviewAction) -> bool:
    return one.by.lower() == other.by.lower()


def _refuse(policy: Policy, sentence: str) -> TransitionRefused:
    return TransitionRefused(sentence=policy.respell(sentence))

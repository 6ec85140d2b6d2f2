"""The review's state machine. Transitions return a new `Review`, and write nothing."""

from datetime import UTC, datetime

from app.config.policy.model import Policy, Signal, State
from app.domain.review import Review, ReviewAction
from app.domain.revision import Readiness
from app.markdown import code_excerpt, join_words
from app.values import Value


def state_of(policy: Policy, review: Review) -> State:
    """The review's state under the current policy, which may rename it but keeps its readiness."""
    state = policy.state(review.state)
    replaced = state and state.name == state.means and not _is_in_use(policy, state)
    if state is None or state.means is not review.meaning or replaced:
        return policy.entry(review.meaning)
    return state


def missing_signals(policy: Policy, review: Review) -> list[str]:
    given = {action.command for action in review.signals}
    return [name for name in policy.approvals.requires if name not in given]


def missing_approvals(policy: Policy, review: Review) -> int:
    people = {
        action.by.lower()
        for action in review.approvals
        if _approval_counts(policy, review, action.by)
    }
    return max(0, policy.approvals.count - len(people))


def _approval_counts(policy: Policy, review: Review, login: str) -> bool:
    return policy.approvals.requester_counts or login.lower() != review.requester.lower()


def _is_in_use(policy: Policy, state: State) -> bool:
    return state.entry or any(signal.target == state.name for signal in policy.signals)


class TransitionRefused(Value):
    cause: str
    """A sentence that is safe to post: it never quotes the reason for a block."""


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


def after_command(
    policy: Policy, review: Review, action: ReviewAction
) -> Review | TransitionRefused:
    """The review after `/approve`, `/block`, `/reopen-plan` or one of the policy's signals.

    The caller checks the person's role, and that they have seen the revision.
    """
    if signal := policy.signal(action.command):
        return _signal(policy, review, action, signal)
    match action.command:
        case "approve":
            return _approve(policy, review, action, policy.entry(Readiness.APPROVED))
        case "block":
            return _block(policy, review, action, policy.entry(Readiness.BLOCKED))
        case "reopen-plan":
            return _reopen(policy, review)
    return _refuse(policy, f"The policy has no signal {code_excerpt(action.command)}.")


def is_allowed(policy: Policy, review: Review, command: str, login: str) -> bool:
    """Whether `after_command` would accept the command from this person."""
    action = ReviewAction(command=command, by=login, at=datetime.now(UTC))
    return isinstance(after_command(policy, review, action), Review)


def _approve(
    policy: Policy, review: Review, action: ReviewAction, target: State
) -> Review | TransitionRefused:
    if cause := _approval_refusal(policy, review, action):
        return _refuse(policy, cause)
    repeated = any(_same_person(action, earlier) for earlier in review.approvals)
    if not repeated:
        review = review.model_copy(update={"approvals": (*review.approvals, action)})
    # A repeated approval can be enough, if the policy has lowered its count since the first.
    if not missing_approvals(policy, review):
        return _in_state(review, target)
    if repeated:
        return _refuse(policy, "You have approved this revision already. It needs somebody else.")
    return review


def _approval_refusal(policy: Policy, review: Review, action: ReviewAction) -> str | None:
    if review.approved:
        return "This revision is approved already."
    if review.meaning is Readiness.BLOCKED:
        return "The plan is blocked, so it cannot be approved."
    if not _approval_counts(policy, review, action.by):
        return "You asked for this revision, so the policy needs somebody else to approve it."
    if signals := missing_signals(policy, review):
        words = join_words([f"`/{name}`" for name in signals])
        return f"The policy requires {words} on this revision first."
    return None


def _block(
    policy: Policy, review: Review, action: ReviewAction, target: State
) -> Review | TransitionRefused:
    # A signal can lift a policy's own blocked state, so `/block` may replace that state.
    if review.block and state_of(policy, review) == target:
        who = code_excerpt(review.block.by)
        return _refuse(policy, f"The plan is blocked already, by {who}.")
    return _restart(review, target, block=action)


def _reopen(policy: Policy, review: Review) -> Review | TransitionRefused:
    if review.meaning.is_open:
        return _refuse(
            policy, "The plan is neither blocked nor approved, so there is nothing to reopen."
        )
    # A plan that was a draft, or had open questions, returns to that state.
    keeps_readiness = review.computed.is_open and not review.approved
    return _restart(
        review, policy.entry(review.computed if keeps_readiness else Readiness.NEEDS_REVIEW)
    )


def _signal(
    policy: Policy, review: Review, action: ReviewAction, signal: Signal
) -> Review | TransitionRefused:
    current = state_of(policy, review)
    if current.name not in signal.sources:
        return _refuse(policy, _wrong_state(signal, current))
    target = policy.state(signal.target or current.name) or current
    if policy.is_approval(signal.name):
        return _approve(policy, review, action, target)
    if policy.is_block(signal.name):
        return _block(policy, review, action, target)
    if target != current:
        review = _move_by_signal(policy, review, target)
    others = (
        s for s in review.signals if s.command != action.command or not _same_person(s, action)
    )
    return review.model_copy(update={"signals": (*others, action)})


def _wrong_state(signal: Signal, current: State) -> str:
    sources = join_words([f"`{name}`" for name in signal.sources], "or")
    return f"`/{signal.name}` can be given in {sources}, but the plan is in `{current.name}`."


def _move_by_signal(policy: Policy, review: Review, target: State) -> Review:
    """A move into a state of review keeps the approvals and signals. Any other clears them."""
    if not review.meaning.is_open or target.means is not Readiness.NEEDS_REVIEW:
        return _restart(review, target)
    # A signal that led out of the target state must be given again.
    exits = {
        signal.name
        for signal in policy.signals
        if target.name in signal.sources and signal.target not in (None, target.name)
    }
    kept = tuple(action for action in review.signals if action.command not in exits)
    return _in_state(review, target).model_copy(update={"signals": kept})


def _in_state(review: Review, state: State) -> Review:
    return review.model_copy(update={"state": state.name, "meaning": state.means})


def _restart(review: Review, state: State, block: ReviewAction | None = None) -> Review:
    return _in_state(review, state).model_copy(
        update={"block": block, "approvals": (), "signals": ()}
    )


def _same_person(one: ReviewAction, other: ReviewAction) -> bool:
    return one.by.lower() == other.by.lower()


def _refuse(policy: Policy, cause: str) -> TransitionRefused:
    return TransitionRefused(cause=policy.respell(cause))
